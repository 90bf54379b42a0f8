/** Reads a feed into all that its import needs, and keeps that in the store when it is to be registered. */

import type { Feed } from '../../feeds/feed.ts';
import type { RejectsFile } from '../../feeds/own/rejects-file.ts';
import type { ImportOptions, ImportReport } from '../../model/schemas/index.ts';
import type { RecordStore } from '../../stores/store.ts';
import type { FeedDescription, FeedRuns, NewFeed } from '../journal/register.ts';
import { importCounts, NO_COUNTS } from '../journal/task-record.ts';
import { storeRun } from '../runs/pages.ts';
import type { Services } from '../services.ts';
import { SIZES } from '../sizes.ts';
import { ChangedKeys } from '../tasks/changed-keys.ts';
import { type ReadFindings, storeReport } from '../tasks/stored-report.ts';
import type { Tally } from '../tasks/tally.ts';
import { describeFeed, type OpenedFeed } from './describe-feed.ts';
import { Rejections } from './rejections.ts';
import { positionedRows, type Staged, stage } from './stage.ts';

/** A feed that has been read, by this importer or by the first shard. */
export interface KnownFeed extends OpenedFeed {
  time: number;
  rejections: Rejections;
  findings: ReadFindings;
  changedKeys?: ChangedKeys;
}

export interface ReadFeed extends KnownFeed {
  staged: Staged;
  newFeed: NewFeed;
  /** Reports the phases before the writing. A small feed has none. */
  onEarlyProgress: ImportOptions['onProgress'];
}

/** Go on with the `feed` of the result: where the rows raised questions, it is read as they propose. */
export async function readFeed(
  { store, headers }: Services,
  given: OpenedFeed,
  description: FeedDescription,
  { rejectsFile, asks }: { rejectsFile: RejectsFile | null; asks: boolean },
  ofSource: Pick<ReadFindings, 'similarSources' | 'savedOptions'>,
): Promise<ReadFeed> {
  const { scratch, options } = given;
  const time = description.time ?? Date.now();
  const onEarlyProgress = given.feed.size < SIZES.largeFeedBytes ? undefined : options.onProgress;
  const rules = { full: description.full, copiesChains: store.usesChainCopies, headers };
  const newRejections = (feed: Feed): Rejections => new Rejections({ ...given, feed }, description.source, rejectsFile);
  const staged = await stage({ ...given, ...rules, time, asks, newRejections, onProgress: onEarlyProgress });
  const { feed, files, rejections, rows, soundRows, sampleLink, notices, columns } = staged;
  const findings = {
    rows,
    soundRows,
    rejected: rejections.count,
    files,
    sampleLink,
    rejections: rejections.first,
    ...notices.report(),
    ...ofSource,
  };
  const pin = rows > rejections.count ? feed.pin(files) : null;
  const newFeed = { ...describeFeed(feed, options), columns, pin, expected: importCounts(findings, NO_COUNTS) };
  return {
    ...given,
    feed,
    time,
    staged,
    changedKeys: new ChangedKeys(scratch),
    newFeed,
    rejections,
    findings,
    onEarlyProgress,
  };
}

export async function storeFeed(
  { store, headers }: Services,
  read: ReadFeed,
  held: ImportReport | null,
  now: number,
): Promise<FeedRuns> {
  const { feed, staged, rejections, findings, scratch } = read;
  const rejectsFileCount = rejections.fileCount;
  await headers.save();
  const keep = async (to: RecordStore): Promise<FeedRuns> => ({
    entries: await storeRun(to, staged.entries, now),
    rejects: rejections.count === 0 ? undefined : await storeRun(to, await rejections.run.end(), now),
    report: await storeReport(
      to,
      { options: feed.options, findings, rejectsFileCount, held: held ?? undefined },
      scratch,
      now,
    ),
  });
  return feed.size < SIZES.largeFeedBytes ? keep(store) : store.inBulk(keep);
}

/** Reports the rows that were too large for their item. The run does not have their cells, so the file is read again. */
export async function tellRefused({ feed, time, rejections }: KnownFeed, { refused }: Tally): Promise<void> {
  if (refused.size === 0) return;
  for await (const { rows, first } of positionedRows(feed, time)) {
    for (const [at, row] of rows.entries()) {
      const cause = refused.get(first + at)?.cause;
      if (cause !== undefined) rejections.tell(row, { cause });
    }
    await rejections.flush();
  }
}
