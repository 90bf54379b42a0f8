/** One path for full feeds and deltas: write the rows, look at the watermarks again, finish. */
import { isDeepStrictEqual } from 'node:util';
import type { Feed } from '../../feeds/feed.ts';
import type { RejectsFile } from '../../feeds/own/rejects-file.ts';
import type { Coverage, Watermarks } from '../../model/delisting.ts';
import { keyOf } from '../../model/keys.ts';
import type { Usage } from '../../stores/store.ts';
import type { FeedDescription, FeedEntry, ShardCounts } from '../feed-log.ts';
import type { ImportServices } from '../services.ts';
import type { ImportOptions, ImportReport } from '../types.ts';
import { startMeter } from '../usage.ts';
import { type Ending, finishFeed, NO_ENDING } from './finish-feed.ts';
import { missingUpdates } from './missing-updates.ts';
import { RowTally } from './row-tally.ts';
import { nameOf, type Shard, siblingsOf } from './shard.ts';
import { sweep } from './sweep.ts';
import { writeRows } from './write-rows.ts';

export interface ImportJob {
  feed: Feed;
  description: FeedDescription;
  shard: Shard;
  rejects: RejectsFile | null;
}

export async function importFeed(
  services: ImportServices,
  job: ImportJob,
  options: ImportOptions,
): Promise<ImportReport> {
  const used = startMeter(services.store);
  const { entry, run } = await services.feeds.begin(job.description);
  const marks = await services.sources.watermarks(keyOf(entry.source));
  const tally = new RowTally(options.onRejected, job.rejects);
  const state: Run = { ...job, entry, marks, tally, used };
  const covers = await writeRows(services, state, options);
  const { delisted, guard, waitingFor } =
    run === 'repeated' ? NO_ENDING : await endRun(services, state, covers, options);
  const { rows, created, updated, unchanged, rejected, ...findings } = tally.report();
  return {
    rows,
    created,
    updated,
    unchanged,
    rejected,
    delisted,
    held: guard !== null,
    guard,
    feed: entry.feed,
    source: entry.source,
    asOf: new Date(entry.time).toISOString(),
    full: entry.full,
    run,
    waitingFor,
    missingUpdates: job.feed.header.full === undefined ? [] : await missingUpdates(services.feeds, entry),
    usage: used(),
    dryRun: options.dryRun ?? false,
    files: job.feed.files,
    rejectsFiles: job.rejects?.paths ?? [],
    ...findings,
  };
}

export interface Run extends ImportJob {
  entry: FeedEntry;
  marks: Watermarks;
  tally: RowTally;
  used: () => Usage | null;
}

async function endRun(services: ImportServices, run: Run, covers: Coverage, options: ImportOptions): Promise<Ending> {
  const { entry, shard, tally } = run;
  options.onProgress?.({ phase: 'delisting', rows: tally.rows, fraction: 1 });
  // A full feed that finished meanwhile may have swept before these rows landed. It raises and then scans; this run
  // writes and then reads; so at least one of the two sees the other.
  const source = keyOf(entry.source);
  const marks = await services.sources.watermarks(source);
  if (!isDeepStrictEqual(marks, run.marks)) await sweep(services, { source, marks, signal: options.signal });
  await services.store.recover();

  const counts: ShardCounts = [...tally.rowCounts, run.used()?.requests ?? 0];
  const siblings = siblingsOf(shard).map(nameOf);
  const { shards, state } = await services.feeds.amend(entry, (held) => {
    const done = { [nameOf(shard)]: counts, ...held.shards };
    // Shards of an earlier run with another count would be counted twice.
    const isComplete = siblings.every((name) => name in done);
    return {
      covers,
      shards: isComplete ? Object.fromEntries(Object.entries(done).filter(([name]) => siblings.includes(name))) : done,
    };
  });
  if (state === 'finished') return NO_ENDING;
  const waitingFor = siblings.filter((name) => !(name in shards));
  return waitingFor.length > 0
    ? { ...NO_ENDING, waitingFor }
    : finishFeed(services, entry, covers, options, tally.samples);
}
