import type { FileReading, ReadingOptions } from '../feeds/feed.ts';
import type { Order, OrderLine } from '../feeds/order.ts';
import type { FieldChange } from '../model/facts.ts';
import type { Link } from '../model/links.ts';
import type { ListedProduct, Product, State } from '../model/product.ts';
import type { Place, Status } from '../model/row.ts';
import type { StockLine } from '../model/supply/ledger.ts';
import type { Plan, ShortLine } from '../model/supply/plan.ts';
import type { Facet, Usage } from '../stores/store.ts';

export type { Facet, FieldChange, Plan, ShortLine, StockLine, Usage };

export interface Cancellable {
  signal?: AbortSignal;
}

export interface Watched extends Cancellable {
  onProgress?: (progress: ImportProgress) => void;
}

export interface ImportOptions extends ReadingOptions, Watched {
  /** The feed is all that its source carries. It needs a `source`. */
  full?: boolean;
  /** Import a feed that the guard would hold. */
  force?: boolean;
  source?: string;
  /** The feed's time: a date, or ISO 8601 text, which is UTC unless it says otherwise. */
  asOf?: Date | string;
  /** Give the report that the import would, and write nothing. */
  dryRun?: boolean;
  /** A file for the rejected rows and their causes, which can be mended and imported. */
  rejects?: string;
  /** `i/n`: write only this share of the SKUs. The feed is finished by whichever shard ends last. */
  shard?: string;
  /** Called for every rejected row; the report keeps only the first ones. */
  onRejected?: (rejection: Rejection) => void;
}

export interface ImportProgress {
  /** `sorting` and `checking` change nothing, and only a large feed reports them. `rows` writes. */
  phase: 'sorting' | 'checking' | 'rows';
  rows: number;
  /** The share of the phase that is done, from 0 to 1. */
  fraction: number;
}

export interface Rejection extends Place {
  sku: string | null;
  cause: string;
}

export type NoticeKind = 'contradiction' | 'spelling' | 'self-link' | 'link-replaced';

/** Something that went in, but that a person may want to look at. */
export interface Notice extends Place {
  kind: NoticeKind;
  sku: string;
  message: string;
}

export interface SampleChange {
  /** `linked` is for a number that is no product. */
  kind: 'created' | 'updated' | 'linked' | 'delisted' | 'removed';
  sku: string;
  fields: FieldChange[];
}

/** One thing that a feed changed in what the catalog shows. */
export interface Change extends FieldChange {
  sku: string;
}

export interface PastChange extends Change {
  feed: number;
  source: string;
  asOf: string;
  /** It came from undoing that feed. */
  undo: boolean;
}

export interface ImportCounts {
  /** The sum of the next five. */
  rows: number;
  created: number;
  updated: number;
  unchanged: number;
  /** Rows that changed nothing because a newer feed says otherwise. */
  outranked: number;
  rejected: number;
  /** Products that the source has now dropped. */
  delisted: number;
  /** Items that were written to the store. */
  written: number;
}

/** One way in which a feed would do so much harm that it is more likely wrong than meant. */
export interface Objection {
  kind: 'drop' | 'stock' | 'links' | 'price';
  /** For `stock`. */
  warehouse: string | null;
  affected: number;
  /** The products that it could have affected in this way. */
  total: number;
  /** The first five. */
  examples: Change[];
  /** Such as "drop 93 of the source's 100 products". It follows "The feed would". */
  message: string;
}

export interface FeedHeading {
  feed: number;
  source: string;
  asOf: string;
  full: boolean;
}

/** In a dry run, and for a held feed, the counts and `changes` say what would happen. */
export interface ImportReport extends ImportCounts, FeedHeading {
  held: boolean;
  /** Why the guard holds the feed. `affected` and `total` are those of the first reason. */
  guard: { affected: number; total: number; reasons: Objection[] } | null;
  /** `continued`: the feed was begun before. `repeated`: it was finished before, and nothing changed. */
  run: 'first' | 'continued' | 'repeated';
  /** The feed that was the same file, read in another way, and that this one undoes. */
  replaces: number | null;
  /** The newer feeds that rows lost to: the ten that outranked most. */
  outrankedBy: (FeedHeading & { rows: number })[];
  /** The shards, as `i/n`, that the feed still waits for. */
  waitingFor: string[];
  /** After a BMEcat file: the ranges of `prev_version` that the source still lacks since its newest full catalog. */
  missingUpdates: { from: number; to: number }[];
  /** What the import asked of a store that is billed by use; otherwise `null`. */
  usage: Usage | null;
  files: readonly FileReading[];
  /** One link as it was understood: `new` replaces `old`. */
  sampleLink: { old: string; new: string } | null;
  dryRun: boolean;
  /** The first five of each kind. */
  changes: SampleChange[];
  /** What `rejects` wrote: one file, and one more for each file of the feed that has other columns. */
  rejectsFiles: string[];
  /** The first 100. */
  rejections: Rejection[];
  /** The first 100 of each kind. */
  notices: Notice[];
  noticeCounts: Partial<Record<NoticeKind, number>>;
}

/**
 * `held`, `superseded` and `expired` feeds never went in: the last two were held until another full feed took their
 * place, or until the keep time was over. An `undoing` one is finished by `finish`, `undo` or the next import.
 */
export const FEED_STATES = ['unfinished', 'finished', 'held', 'superseded', 'expired', 'undoing', 'undone'] as const;
export type FeedState = (typeof FEED_STATES)[number];

/** An unfinished feed counts the rows that are in so far. One that never went in counts what it would have done. */
export interface FeedSummary extends ImportCounts, FeedHeading {
  state: FeedState;
  files: string[];
  startedAt: string;
  finishedAt: string | null;
  /** When it will no longer be possible to undo it; `null` where it is not. */
  undoUntil: string | null;
  /** 0 on a store that is not billed by use. */
  requests: number;
}

export interface FeedsOptions {
  source?: string;
  /** Only the newest so many. */
  limit?: number;
}

export interface FeedOptions extends Cancellable {
  /** A file to write its rejected rows to. */
  rejects?: string;
}

/** `options` and `report` are `null` once the feed is no longer kept. */
export interface FeedDetails extends FeedSummary {
  options: ReadingOptions | null;
  report: ImportReport | null;
}

export interface UndoOptions extends Watched {
  /** Give the report that the undo would, and write nothing. */
  dryRun?: boolean;
}

export interface UndoReport extends FeedHeading {
  /** `undone`, except after a dry run. */
  state: FeedState;
  dryRun: boolean;
  /** Products that only this feed had made. */
  removed: number;
  /** Other SKUs that now show something else. */
  updated: number;
  /** Items that were written to the store. */
  written: number;
  /** The first five of each kind. */
  changes: SampleChange[];
}

export interface Settings {
  /** How long after its import a feed can be undone, and its changes and rejects read: `14d`, `2w`, `36h`. */
  keep: string;
}

export interface MigrationProgress {
  /** `reading` gathers what each source has said; `checking` brings the indexes in line. */
  phase: 'reading' | 'checking';
  /** SKUs that have been read so far. */
  skus: number;
}

export interface Dated extends Cancellable {
  /** The day that links are taken for, in UTC. Today unless given. Stock and statuses are always today's. */
  at?: Date | string;
}

export interface ResolveOptions extends Dated {
  /** Add a plan for so many. */
  quantity?: number;
  /** Only the stock there counts. */
  warehouse?: string;
}

/** A line of an order. */
export interface Ask {
  sku: string;
  quantity?: number | undefined;
}

/** The parts of a `Plan` are there where a quantity was asked for. */
export interface Resolution extends Partial<Plan> {
  quantity?: number;
  /** As the catalog spells it, or as asked where it is unknown. */
  sku: string;
  state: State;
  product: Product | null;
  predecessors: string[];
  successors: string[];
  current: string[];
  latest: string[];
  /** Stock above zero, of this number and of all that follow it. */
  available: StockLine[];
  /** The SKUs on the way from this one to `current`, oldest first. */
  via: string[];
  /** The members of each loop that links lead into. */
  loops: string[][];
  /** What to order for one, where kits or quantities make that more than one of `current`. */
  kit: ShortLine[] | null;
  /** For an unknown number: known ones that differ only in punctuation or leading zeros. */
  suggestions: string[];
}

export interface OrderOptions extends ReadingOptions, ResolveOptions {}

export interface ResolvedOrder extends Omit<Order, 'lines'> {
  /** A line has a `fault` or a `resolution`. */
  lines: (OrderLine & { resolution: Resolution | null })[];
}

export interface FamilyMember {
  sku: string;
  state: State;
  /** It is active, and no active product is later. */
  isCurrent: boolean;
  name: string | null;
  stock: Record<string, number>;
}

export interface FamilyLink extends Pick<Link, 'quantity' | 'kind' | 'twoWay' | 'from' | 'until'> {
  old: string;
  new: string;
}

/** One thing that one feed said about a SKU. */
export interface Provenance {
  /** `sku`, a field's name, `successors`, `stock:<warehouse>` or `attribute:<name>`. */
  field: string;
  /** `null` states "empty". */
  value: string | null;
  /** False where another source's newer statement hides it. */
  shown: boolean;
  source: string;
  feed: number;
  asOf: string;
}

export interface Details extends Resolution {
  /** Every SKU that links connect to this one, oldest first; those links; and the ones still to come. */
  family: { members: FamilyMember[]; links: FamilyLink[]; upcoming: FamilyLink[] };
  provenance: Provenance[];
  /** Sources whose newest full feed no longer lists the product. */
  droppedBy: string[];
}

export interface ListOptions extends Cancellable {
  category?: string;
  type?: string;
  /** Keeps products with stock above zero there. */
  warehouse?: string;
  status?: Status;
  /** Archived products instead of the others. */
  archived?: boolean;
  sort?: 'sku' | 'name';
  /** 50 unless given. */
  limit?: number;
  /** The cursor of the page before. */
  after?: string;
}

export interface SearchOptions {
  /** 10 unless given. */
  limit?: number;
}

/** Each sorted by key. */
export interface Facets {
  categories: Facet[];
  types: Facet[];
  warehouses: Facet[];
}

export interface Page {
  products: ListedProduct[];
  /** `null` on the last page. */
  cursor: string | null;
}

export const PROBLEM_KINDS = ['loop', 'dead-end', 'missing-successor', 'hub', 'mixed-kinds', 'disagreement'] as const;
export type ProblemKind = (typeof PROBLEM_KINDS)[number];

export interface Problem {
  kind: ProblemKind;
  sku: string;
  /** The other SKUs involved. */
  related: string[];
  message: string;
}

export interface Stats {
  /** Active and discontinued ones. */
  products: number;
  active: number;
  discontinued: number;
  archived: number;
  mentioned: number;
  links: number;
  categories: number;
  types: number;
  warehouses: number;
  sources: number;
  feeds: number;
  /** Only on a store that is billed by use. */
  cost?: Cost;
}

export interface StatsOptions {
  /** For a gigabyte and month. 0.045 unless given. */
  storagePrice?: number;
  /** For 10,000 requests. 0.00036 unless given. */
  requestPrice?: number;
}

/** An estimate for one month, in the currency of the prices, from measured counts. Lookups are not in it. */
export interface Cost extends Required<StatsOptions> {
  entities: number;
  bytes: number;
  /** Made by the imports of the last 30 days. */
  importRequests: number;
  storage: number;
  imports: number;
  monthly: number;
}

export interface CheckOptions extends Cancellable {
  repair?: boolean;
}

export interface Damage {
  /** The SKU's key. */
  sku: string;
  message: string;
  repaired: boolean;
}

export interface CheckReport {
  /** No damage is left. */
  ok: boolean;
  checked: number;
  damaged: number;
  repaired: number;
  /** The first 100. */
  damage: Damage[];
  /** Feeds to run again. They are no damage. */
  unfinishedFeeds: number[];
}

export interface CopyOptions extends Cancellable {
  onProgress?: (progress: { products: number }) => void;
}

export interface CopyReport {
  /** The other store, without secrets. */
  to: string;
  products: number;
  feeds: number;
  sequences: number;
}

export interface ExportOptions extends Dated {
  /** Include archived products too. */
  archived?: boolean;
}

export interface ArchiveOptions extends Cancellable {
  /** Take products whose newest row is from a feed before this time. */
  before?: Date | string;
  /** The same, as an age: `365d`, `52w` or `1y`. */
  olderThan?: string;
  /** Another store, which the catalog then remembers. */
  to?: string;
  dryRun?: boolean;
}

export interface ArchiveReport {
  archived: number;
  before: string;
  dryRun: boolean;
  /** The first 10. */
  sample: string[];
}

export interface RestoreReport {
  restored: string[];
  notArchived: string[];
}
