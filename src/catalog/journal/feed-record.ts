/** What the store keeps about each feed and each source, for good. Their runs go when they expire. */
import { createHash } from 'node:crypto';
import type { Edition } from '../../feeds/feed.ts';
import type { SavedLayout } from '../../feeds/saved-options.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import { REPORT } from '../../model/merging/delisting.ts';
import { type FeedOrder, type Stamp, stampOf } from '../../model/merging/stamps.ts';
import type { Coverage, Origin } from '../../model/rows/entry.ts';
import type { FeedError, FeedHeading, ImportCounts } from '../../model/schemas/index.ts';
import { groupBy } from '../../stores/group-by.ts';
import type { RunRef } from '../runs/pages.ts';

const FILE_NAMES_KEPT = 20;
const FILE_NAME_LENGTH = 200;

export interface FeedRecord extends FeedOrder {
  source: string;
  /** A hash of its source, given time, kind, content and reading options. */
  identity: string;
  /** For a dated feed, the same without its kind and options. */
  content?: string | undefined;
  files: string[];
  startedAt: string;
  /** The keep time counts from its import, its release or its undo. */
  keptSince: number;
  columns: FeedColumns;
  /** What it would do, until it goes in. Only `rows` and `rejected` are always known. */
  expected: ImportCounts;
  /** Its entries, the first part of its report, and its rejected rows. Feeds of format 1 lack them. */
  entries?: RunRef | undefined;
  report?: RunRef | undefined;
  rejects?: RunRef | undefined;
  /** Missing while it is held. */
  intake?: Task | undefined;
  undo?: Task | undefined;
  /** The feed that was the same file, read in another way. This feed's intake undoes it. */
  replaces?: number | undefined;
  /** It began under format 1, so its rows are in its source's base and cannot be taken out. */
  isInherited?: true;
  /** It is no feed, but takes a feed's number so that it is ordered, finished and expired like one. */
  act?: SourceChange | undefined;
  bmecat?: BmecatRecord | undefined;
  /** It is only the line of an import that failed. */
  error?: FeedError | undefined;
}

/** What a BMEcat feed needs in order to be read again when another comes late. */
export interface BmecatRecord {
  digest: string;
  contentDigest: string;
  size: number;
  edition?: Edition | undefined;
  /** Where the names of groups are kept: a catalog's own, or those that an update was read with. */
  groups?: string | undefined;
  /** It is an update that names groups by their ids. */
  needsGroups?: boolean;
  /** It was made from a kept feed, so no importer has its file in hand. */
  isRestated?: boolean;
}

/** A change to a whole source. A removal takes the source's base along, since that names some of its keys. */
export type SourceChange = { kind: 'rank' } | { kind: 'removal'; base: SourceRecord['base'] };

/** The kinds of column that a feed has. Full feeds of one source that agree in them are a *series*. */
export interface FeedColumns extends Coverage {
  others: string;
  /** It has stock columns, and none for a price, a status or links. */
  isReport?: boolean | undefined;
}

/** Writing a feed into the catalog, or taking it out. It depends on nothing but runs, so any process can do it. */
export interface Task {
  /** Its place in the order of all tasks. */
  step: number;
  /** The feed before it in its series, and whether rows that are the same as there may be skipped. */
  previous?: number | undefined;
  skips?: boolean | undefined;
  /** No other feed of its source was in. */
  isFirst?: boolean | undefined;
  /** The heads that were not older than it; for a task that undoes or ranks, all. */
  heads?: number[] | undefined;
  /** One for each shard, from when it has written something. */
  shares: (ShardResult | null)[];
  /** Both are set once every share is done. */
  counts?: TaskCounts | undefined;
  finishedAt?: string | undefined;
}

export interface ShardResult {
  counts: TaskCounts;
  /** Set once it is done. */
  outcomes?: RunRef | undefined;
  /** Its rows that were not rejected, where it was done from the file. */
  soundRows?: number | undefined;
}

export interface TaskCounts {
  /** Rows. Those of none of these kinds are unchanged. */
  created: number;
  updated: number;
  outranked: number;
  refused: number;
  /** SKUs. */
  delisted: number;
  removed: number;
  changed: number;
  written: number;
  /** Values of other sources. */
  overruled: number;
  requests: number;
}

export const NO_COUNTS: Readonly<TaskCounts> = {
  created: 0,
  updated: 0,
  outranked: 0,
  refused: 0,
  delisted: 0,
  removed: 0,
  changed: 0,
  written: 0,
  overruled: 0,
  requests: 0,
};

/** An amendment cannot take a field away, so it sets `null`. */
export interface SourceRecord {
  source: Key;
  /** As it was last spelled, and when it became known; `null` once it is removed. */
  known?: { name: string; since: number } | null;
  lastFeed: number;
  /** Some feed of it has gone in, and is not undone. */
  isIn?: boolean;
  expected?: { every: string; since: number } | null;
  /** Newest first. */
  saved?: SavedLayout[] | null;
  /** Its contributions as far as they come from expired feeds, and the newest stamp among those. */
  base?: { accounts: RunRef; newest: Stamp } | null | undefined;
}

/** A task is named by its feed's number: the negative stands for the undo. */
export function taskIn(record: FeedRecord, task: number): Task {
  return (task > 0 ? record.intake : record.undo) as Task;
}

/** It has gone in, or is going in, and is not undone. */
export function isLive(record: FeedRecord): boolean {
  return record.intake !== undefined && record.undo === undefined && record.entries !== undefined;
}

export function originOf(record: FeedRecord): Origin {
  const { source, full, columns } = record;
  const { lists, stock, warehouse, isReport } = columns;
  const scope = isReport ? REPORT : warehouse === undefined ? '' : `:${warehouse}`;
  return { source: keyOf(source), feed: stampOf(record), lists: full && lists, stock: full && stock, warehouse, scope };
}

export function seriesOf({ source, columns }: FeedRecord): string {
  const where = columns.warehouse === undefined ? '' : ` ${hashOf(columns.warehouse).slice(0, 16)}`;
  return seriesPrefix(source, columns) + columns.others + where;
}

export function newestOf<Feed extends FeedOrder>(feeds: readonly Feed[]): Feed | undefined {
  return feeds.length === 0 ? undefined : feeds.reduce((a, b) => (stampOf(b) > stampOf(a) ? b : a));
}

/** The newest live feed of each series, by the series' name. */
export function headsAmong(records: readonly FeedRecord[]): Map<string, FeedRecord> {
  const series = groupBy(
    records.filter((record) => record.full && isLive(record)),
    seriesOf,
  );
  return new Map([...series].map(([name, feeds]) => [name, newestOf(feeds) as FeedRecord]));
}

/** Shared by the series of a source that cover the same. */
export function seriesPrefix(source: string, { lists, stock }: Coverage): string {
  return `${sourceName(source).slice(0, 16)} ${Number(lists)}${Number(stock)} `;
}

export function runsOf({ entries, report, rejects, intake, undo, act }: Partial<FeedRecord>): RunRef[] {
  const outcomes = [intake, undo].flatMap((task) => task?.shares.map((share) => share?.outcomes) ?? []);
  const base = act?.kind === 'removal' ? act.base?.accounts : undefined;
  return [entries, report, rejects, base, ...outcomes].filter((run) => run !== undefined);
}

/** For what takes a feed's number without having rows: an act, or a failed import. */
export function emptyRecord(source: string, now = new Date()): Omit<FeedRecord, 'feed'> {
  return {
    source,
    time: 0,
    full: false,
    counter: null,
    identity: '',
    files: [],
    startedAt: now.toISOString(),
    keptSince: now.getTime(),
    columns: { lists: false, stock: false, others: '' },
    expected: importCounts({ rows: 0, rejected: 0 }, NO_COUNTS),
  };
}

/** An undo that has nothing to write of its own. */
export function doneAt(step: number, finishedAt = new Date().toISOString()): Task {
  return { step, shares: [], counts: NO_COUNTS, finishedAt };
}

export function headingOf({ feed, source, time, full }: FeedRecord): FeedHeading {
  return { feed, source, asOf: new Date(time).toISOString(), full };
}

export function sumOf(shares: Task['shares']): TaskCounts {
  const sum = { ...NO_COUNTS };
  for (const share of shares) {
    for (const name of Object.keys(sum) as (keyof TaskCounts)[]) sum[name] += share?.counts[name] ?? 0;
  }
  return sum;
}

/** `staged` are the rows that were read, and those of them that were rejected then. */
export function importCounts(staged: { rows: number; rejected: number }, counts: TaskCounts): ImportCounts {
  const { created, updated, outranked, refused, delisted, written } = counts;
  const rejected = staged.rejected + refused;
  const unchanged = staged.rows - created - updated - outranked - rejected;
  return { rows: staged.rows, created, updated, unchanged, outranked, rejected, delisted, written };
}

/** Rows that are known to be in. Until a share is done, those are only the ones that it has changed or lost. */
export function countsSoFar({ rejected }: ImportCounts, { shares }: Task): ImportCounts {
  const rowsIn = ({ soundRows, counts }: ShardResult): number =>
    soundRows ?? counts.created + counts.updated + counts.outranked + counts.refused;
  const rows = shares.reduce((sum, share) => sum + (share ? rowsIn(share) : 0), rejected);
  return importCounts({ rows, rejected }, sumOf(shares));
}

export function countsIn(report: ImportCounts): ImportCounts {
  const { rows, created, updated, unchanged, outranked, rejected, delisted, written } = report;
  return { rows, created, updated, unchanged, outranked, rejected, delisted, written };
}

export function namesToKeep(files: readonly string[]): string[] {
  return files.slice(0, FILE_NAMES_KEPT).map((name) => name.slice(-FILE_NAME_LENGTH));
}

export function feedName(feed: number): string {
  return String(feed).padStart(16, '0');
}

export function sourceName(source: string): string {
  return hashOf(keyOf(source));
}

export function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
