/** What the store keeps about each feed for good. The runs that it refers to are removed when the feed expires. */
import type { Edition } from '../../feeds/feed.ts';
import type { Layout } from '../../feeds/layouts/layout.ts';
import { keyOf } from '../../model/keys.ts';
import { REPORT } from '../../model/merging/delisting.ts';
import { type FeedOrder, stampOf } from '../../model/merging/stamps.ts';
import type { Coverage, Origin } from '../../model/rows/entry.ts';
import type { ImportCounts } from '../../model/schemas/index.ts';
import type { RunRef } from '../runs/pages.ts';
import type { LayoutRef } from './source-record.ts';
import type { Task } from './task-record.ts';

const FILE_NAMES_KEPT = 20;
const FILE_NAME_LENGTH = 200;

/** What every kind of record in the journal has. */
export interface Numbered {
  /** Its number. */
  feed: number;
  source: string;
  /** Who imported the feed or changed the source, and when. Formats 1 and 2 did not record who. */
  by?: string | undefined;
  startedAt: string;
  /** The keep time counts from here. It begins again when a feed is let in, undone or brought back. */
  keptSince: number;
}

export interface FeedRecord extends Numbered, FeedOrder {
  kind: 'feed';
  /** A hash of its source, given time, kind, content and reading options. It tells that an import is a repeat. */
  identity: string;
  /** The identity that it would have had without answers, if that is another. The same files are known by it too. */
  bareIdentity?: string | undefined;
  /** The same hash without kind and options, which all readings of one dated file share. An undated feed has none. */
  content?: string | undefined;
  /** Of an undated feed: the time to give it instead, should the clock that dated it prove to have been far ahead. */
  fallbackTime?: number | undefined;
  files: string[];
  columns: FeedColumns;
  /** The counts of its report before it goes in. Only `rows` and `rejected` are always known by then. */
  expected: ImportCounts;
  /** Its entries, what reading it has found, and its rejected rows. Feeds of format 1 lack them. */
  entries?: RunRef | undefined;
  report?: RunRef | undefined;
  rejects?: RunRef | undefined;
  /** The task that writes it into the items. A feed that is held has none yet. */
  intake?: Task | undefined;
  /** The task that takes it out again. */
  undo?: Task | undefined;
  /** The feed that was the same file, read in another way. This feed's intake undoes that one. */
  replaces?: number | undefined;
  /** It is the mended rejects of another feed, and so a delta whatever its source sends. */
  isRejects?: true | undefined;
  /** Nobody imported it: Partline made it from the kept feed that it replaces. */
  isRestated?: true | undefined;
  /** The layouts that it saves and pins for its source, each with those that it has taken the place of. */
  saves?: { layout: Layout; displaced: LayoutRef[] } | undefined;
  pins?: FeedRecord['saves'];
  /** Of a feed that was held: a hash of the options in effect. The same command may be read by another pin later. */
  readAs?: string | undefined;
  /** It was held for questions, and its files have come again as another feed. */
  isSuperseded?: true;
  /** Of a dated feed while it is held: its reading options, which it may have to save when it is let in. */
  layout?: Layout | undefined;
  /** It began under format 1, so its rows are in its source's base and cannot be taken out. */
  isInherited?: true;
  bmecat?: BmecatRecord | undefined;
}

/** What a BMEcat feed needs in order to be read again when a catalog that it depends on comes late. */
export interface BmecatRecord {
  digest: string;
  contentDigest: string;
  size: number;
  edition?: Edition | undefined;
  /** Where the names of groups are kept: a catalog's own, or those that an update was read with. */
  groups?: string | undefined;
  /** It is an update that names groups by their ids. */
  needsGroups?: boolean;
  /** Format 2 kept the feed's `isRestated` here. */
  isRestated?: boolean;
}

/** The kinds of column that a feed has. Full feeds of one source that agree in them are a *series*. */
export interface FeedColumns extends Coverage {
  others: string;
  /** It has stock columns, and none for a price, a status or links. */
  isReport?: boolean | undefined;
  /** Some price has a first day. This does not make it another series. */
  hasDatedPrices?: true | undefined;
}

/** It has gone in or is going in, is not undone, and has entries to read. */
export function isLive(record: FeedRecord): boolean {
  return isIn(record) && record.entries !== undefined;
}

export function isIn({ intake, undo }: FeedRecord): boolean {
  return intake !== undefined && undo === undefined;
}

/** Whether its kind tells what its source sends. Rejected rows and BMEcat files have theirs whatever that is. */
export function showsWhatIsSent(record: FeedRecord): boolean {
  return isIn(record) && !record.isRejects && !record.bmecat;
}

export function isAllRejected({ expected }: FeedRecord): boolean {
  return expected.rows > 0 && expected.rejected === expected.rows;
}

export function originOf(record: FeedRecord): Origin {
  const { source, full, columns } = record;
  const { lists, stock, warehouse, isReport } = columns;
  const scope = isReport ? REPORT : warehouse === undefined ? '' : `:${warehouse}`;
  return { source: keyOf(source), feed: stampOf(record), lists: full && lists, stock: full && stock, warehouse, scope };
}

export function newestOf<Feed extends FeedOrder>(feeds: readonly Feed[]): Feed | undefined {
  return feeds.length === 0 ? undefined : feeds.reduce((a, b) => (stampOf(b) > stampOf(a) ? b : a));
}

export function namesToKeep(files: readonly string[]): string[] {
  return files.slice(0, FILE_NAMES_KEPT).map((name) => name.slice(-FILE_NAME_LENGTH));
}
