/** Reads a feed into all that its import needs, and keeps that in the store when it is to be registered. */
import type { Feed } from '../../feeds/feed.ts';
import type { RejectsFile } from '../../feeds/own/rejects-file.ts';
import type { ImportOptions, ImportReport } from '../../model/schemas/index.ts';
import type { RecordStore } from '../../stores/store.ts';
import { type FeedRecord, importCounts, NO_COUNTS } from '../journal/feed-record.ts';
import type { Arrival } from '../journal/register.ts';
import { keepRun } from '../runs/pages.ts';
import type { Scratch } from '../runs/scratch.ts';
import type { Services } from '../services.ts';
import type { FeedDescription } from './describe-feed.ts';
import { Rejections } from './rejections.ts';
import type { Shard } from './shard.ts';
import { Shortlist } from './shortlist.ts';
import { positionedRows, type Staged, stage } from './stage.ts';
import { type Findings, keepReport } from './stored-report.ts';
import type { Tally } from './tally.ts';

/** A smaller feed is read and checked too quickly for that to be reported. */
const LARGE_FEED_BYTES = 1_000_000;

export type Runs = Pick<FeedRecord, 'entries' | 'report' | 'rejects'>;

export interface ReadFeed {
  feed: Feed;
  time: number;
  shard: Shard;
  staged: Staged;
  shortlist: Shortlist;
  arrival: Arrival;
  rejections: Rejections;
  findings: Findings;
  scratch: Scratch;
  options: ImportOptions;
  /** For the phases before the writing. */
  onEarlyProgress: ImportOptions['onProgress'];
}

export async function readFeed(
  { store, headers }: Services,
  given: Pick<ReadFeed, 'feed' | 'shard' | 'scratch' | 'options'>,
  description: FeedDescription,
  file: RejectsFile | null,
  ofSource: Pick<Findings, 'similarSources' | 'savedOptions'>,
): Promise<ReadFeed> {
  const { feed, scratch, options } = given;
  const time = description.time ?? Date.now();
  const rejections = new Rejections(feed, description.source, scratch, file, options);
  const onEarlyProgress = feed.size < LARGE_FEED_BYTES ? undefined : options.onProgress;
  const rules = { full: description.full, copiesChains: store.usesChainCopies, headers };
  const staged = await stage({ ...given, ...rules, time, rejections, onProgress: onEarlyProgress });
  const { rows, sampleLink, notices, columns } = staged;
  const { count: rejected, first } = rejections.all;
  const findings = {
    rows,
    rejected,
    files: feed.files,
    sampleLink,
    rejections: first,
    ...notices.report(),
    ...ofSource,
  };
  const arrival = { ...description, columns, expected: importCounts(findings, NO_COUNTS) };
  return { ...given, time, staged, shortlist: new Shortlist(scratch), arrival, rejections, findings, onEarlyProgress };
}

export async function keepFeed({ store, headers }: Services, read: ReadFeed, held: ImportReport | null): Promise<Runs> {
  const { feed, staged, rejections, findings, scratch } = read;
  const rejectsFileCount = rejections.all.format.sheetCount;
  await headers.save();
  const keep = async (to: RecordStore): Promise<Runs> => ({
    entries: await keepRun(to, staged.entries),
    rejects: rejections.all.count === 0 ? undefined : await keepRun(to, await rejections.run.end()),
    report: await keepReport(
      to,
      { options: feed.options, findings, rejectsFileCount, held: held ?? undefined },
      scratch,
    ),
  });
  return feed.size < LARGE_FEED_BYTES ? keep(store) : store.inBulk(keep);
}

export function findingsOf({ findings, staged, rejections }: ReadFeed, isPart: boolean): Findings {
  if (!isPart) return findings;
  return { ...findings, rows: staged.shardRows, rejected: rejections.ours.count, rejections: rejections.ours.first };
}

/** A run does not keep rows as they came, so those that did not fit their item are fetched from the file. */
export async function tellRefused({ feed, time, rejections }: ReadFeed, { refused }: Tally): Promise<void> {
  if (refused.size === 0) return;
  for await (const { rows, first } of positionedRows(feed, time)) {
    for (const [at, row] of rows.entries()) {
      const cause = refused.get(first + at)?.cause;
      if (cause !== undefined) rejections.tell(row, { cause });
    }
    await rejections.flush();
  }
}
