/** A feed's report, from what was found when it was read and from a tally of what it did. */
import type { ImportReport, ReadingOptions } from '../../model/schemas/index.ts';
import type { RecordStore } from '../../stores/store.ts';
import type { Verdict } from '../import/guard.ts';
import type { Staged } from '../import/stage.ts';
import { type FeedRecord, headingOf, importCounts } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { openRun, type RunRef, storeRun } from '../runs/pages.ts';
import { RunWriter } from '../runs/run.ts';
import type { Scratch } from '../runs/scratch.ts';
import { REPORTED } from './notices.ts';
import type { Shard } from './shard.ts';
import { NO_READING, type Reading, type Tally } from './tally.ts';

const OUTRANKERS_NAMED = 10;

/** What reading a feed has found. */
export type ReadSummary = Pick<
  ImportReport,
  | 'rows'
  | 'rejected'
  | 'files'
  | 'sampleLink'
  | 'rejections'
  | 'notices'
  | 'noticeCounts'
  | 'similarSources'
  | 'savedOptions'
> &
  Pick<Staged, 'soundRows'>;

export interface StoredReport {
  options: ReadingOptions;
  findings: ReadSummary;
  rejectsFileCount: number;
  /** The whole report of a feed that was held. */
  held?: ImportReport | undefined;
}

export async function storeReport(store: RecordStore, report: StoredReport, scratch: Scratch): Promise<RunRef> {
  const draft = new RunWriter(scratch);
  draft.add('', JSON.stringify(report));
  return storeRun(store, await draft.end());
}

export async function loadReport(store: RecordStore, ref: RunRef): Promise<StoredReport> {
  const [pair] = await (await openRun(store, ref)).chunk(0);
  return JSON.parse(pair?.text ?? '');
}

export function readingIn({ rows, files, notices, noticeCounts }: ReadSummary): Reading {
  return { rows, files: files.map(({ file }) => file), notices, noticeCounts };
}

/** Rejected rows count for the first shard, which alone is sure to read them. */
export function summaryOfShard(findings: ReadSummary, { index, count }: Shard): ReadSummary {
  if (count === 1) return findings;
  const part = index === 0 ? findings : { ...findings, rejected: 0, rejections: [] };
  return { ...part, rows: (findings.soundRows[index] as number) + part.rejected };
}

/** An undo or an act has no rows, nor has a feed that format 1 held. */
export async function readingOf(store: RecordStore, record: FeedRecord | null): Promise<Reading> {
  return record?.report ? readingIn((await loadReport(store, record.report)).findings) : NO_READING;
}

/** With a `guard`, the tally is of what the feed would do. */
export async function reportOf(
  view: JournalView,
  record: FeedRecord,
  findings: ReadSummary,
  tally: Tally,
  guard: Verdict | null = null,
): Promise<ImportReport> {
  const outrankers = tally.outrankers().slice(0, OUTRANKERS_NAMED);
  return {
    ...importCounts(findings, guard ? { ...tally.counts, delisted: 0, written: 0 } : tally.counts),
    held: guard !== null,
    guard: guard && { ...guard, delisted: tally.counts.delisted },
    ...headingOf(record),
    run: 'first',
    replaces: record.replaces ?? null,
    outrankedBy: await Promise.all(
      outrankers.map(async ([feed, rows]) => ({ ...headingOf(await view.requireFeed(feed)), rows })),
    ),
    corrected: tally.corrected(),
    overruled: tally.counts.overruled,
    similarSources: findings.similarSources,
    savedOptions: findings.savedOptions,
    waitingFor: [],
    missingUpdates: [],
    usage: null,
    dryRun: false,
    files: findings.files,
    rejectsFiles: [],
    sampleLink: findings.sampleLink,
    changes: tally.samples(),
    rejections: [...findings.rejections, ...tally.refused.values()].slice(0, REPORTED),
    ...tally.notices.report(),
  };
}
