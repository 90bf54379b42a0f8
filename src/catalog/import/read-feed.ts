/** Reads a feed into all that its import needs, and keeps that in the store when it is to be registered. */
import type { ImportOptions, ImportReport } from '../../model/schemas/index.ts';
import type { RecordStore } from '../../stores/store.ts';
import { type FeedRecord, importCounts, NO_COUNTS } from '../journal/feed-record.ts';
import type { Arrival } from '../journal/register.ts';
import { keepRun } from '../runs/pages.ts';
import type { Services } from '../services.ts';
import type { FeedDescription, OpenedFeed } from './describe-feed.ts';
import type { Rejections } from './rejections.ts';
import { Shortlist } from './shortlist.ts';
import { positionedRows, type Staged, stage } from './stage.ts';
import { type Findings, keepReport } from './stored-report.ts';
import type { Tally } from './tally.ts';

/** A smaller feed is read and checked too quickly for that to be reported. */
const LARGE_FEED_BYTES = 1_000_000;

export type Runs = Pick<FeedRecord, 'entries' | 'report' | 'rejects'>;

/** A feed that this importer has read, or another shard. */
export interface KnownFeed extends OpenedFeed {
  time: number;
  rejections: Rejections;
  findings: Findings;
  shortlist?: Shortlist;
}

export interface ReadFeed extends KnownFeed {
  staged: Staged;
  arrival: Arrival;
  /** For the phases before the writing. */
  onEarlyProgress: ImportOptions['onProgress'];
}

export async function readFeed(
  { store, headers }: Services,
  given: OpenedFeed,
  description: FeedDescription,
  rejections: Rejections,
  ofSource: Pick<Findings, 'similarSources' | 'savedOptions'>,
): Promise<ReadFeed> {
  const { feed, scratch, options } = given;
  const time = description.time ?? Date.now();
  const onEarlyProgress = feed.size < LARGE_FEED_BYTES ? undefined : options.onProgress;
  const rules = { full: description.full, copiesChains: store.usesChainCopies, headers };
  const staged = await stage({ ...given, ...rules, time, rejections, onProgress: onEarlyProgress });
  const { rows, soundRows, sampleLink, notices, columns } = staged;
  const findings = {
    rows,
    soundRows,
    rejected: rejections.count,
    files: feed.files,
    sampleLink,
    rejections: rejections.first,
    ...notices.report(),
    ...ofSource,
  };
  const arrival = { ...description, columns, expected: importCounts(findings, NO_COUNTS) };
  return { ...given, time, staged, shortlist: new Shortlist(scratch), arrival, rejections, findings, onEarlyProgress };
}

export async function keepFeed({ store, headers }: Services, read: ReadFeed, held: ImportReport | null): Promise<Runs> {
  const { feed, staged, rejections, findings, scratch } = read;
  const rejectsFileCount = rejections.fileCount;
  await headers.save();
  const keep = async (to: RecordStore): Promise<Runs> => ({
    entries: await keepRun(to, staged.entries),
    rejects: rejections.count === 0 ? undefined : await keepRun(to, await rejections.run.end()),
    report: await keepReport(
      to,
      { options: feed.options, findings, rejectsFileCount, held: held ?? undefined },
      scratch,
    ),
  });
  return feed.size < LARGE_FEED_BYTES ? keep(store) : store.inBulk(keep);
}

/** A run does not keep rows as they came, so those that did not fit their item are fetched from the file. */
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
