/**
 * All that Partline asks of a database. A store keeps items and small records, each under optimistic locking, and
 * whatever indexes its scans need. It knows no rule of the catalog, so every rule is written once.
 *
 * A write whose outcome is unknown may be reported as lost: callers read again, and merging twice is harmless.
 * A failed read is an error, never "absent".
 */

import type { Item } from '../model/items/item.ts';
import type { Key } from '../model/keys.ts';
import type { Facet, ListedProduct, State, Status, Usage } from '../model/schemas/index.ts';
import type { Tag, TagRange } from '../model/search/tags.ts';

/** The version of what stores keep. A store with a newer one is refused. */
export const FORMAT_VERSION = 2;

export interface Store extends ItemStore, ArchiveStore, RecordStore, SequenceStore {
  /** Where the store is, without secrets. */
  readonly location: string;
  /** A URL that opens it again from anywhere; `null` where that would hold a secret, or use the machine's login. */
  readonly address: string | null;
  /** Only on a store that is billed by use. */
  readonly meter?: Meter;
  /** `null` where there is no catalog. Throws where there is something else, or a newer format. Changes nothing. */
  format(): Promise<number | null>;
  /** Whether there is a catalog, of any known format. */
  exists(): Promise<boolean>;
  /**
   * Safe to repeat, and to run from several processes at once. An older store keeps its format, since it may be the
   * archive of a catalog that an older release still runs.
   */
  create(): Promise<void>;
  /** Raises an older store's format to `FORMAT_VERSION`, so that older releases refuse it. As safe as `create`. */
  upgrade(): Promise<void>;
  /**
   * For many writes in a row. A store whose commits are slow may gather those made through `bulk` into a few, so
   * they are safe only once this has returned. Nothing that was read or reserved through `bulk` may outlive it,
   * and puts that run at once must not share a key.
   */
  inBulk<T>(work: (bulk: Store) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export interface Meter {
  /** Since the store was opened. */
  usage(): Usage;
  /** Measured by reading everything. */
  size(): Promise<{ entities: number; bytes: number }>;
}

export interface Contended {
  /** Waits before another try at a lost race. The first retry is attempt 1. */
  backOff(attempt: number): Promise<void>;
}

/** How a store is written fastest. */
export interface Pace {
  /** The writes of one put. */
  readonly writes: number;
  /** The puts that run at once. */
  readonly atOnce: number;
}

export interface ItemStore extends Contended {
  readonly pace: Pace;
  /** Whether `follow` is quicker where items hold a copy of their chain. */
  readonly usesChainCopies: boolean;
  /** Those that exist, in any order. */
  get(keys: readonly Key[]): Promise<Item[]>;
  /** Compare-and-swap, item by item. The writes are sorted by key. Returns the keys of those that lost. */
  put(writes: readonly Write[]): Promise<Key[]>;
  /**
   * The items of the keys and of all that their links lead to, whatever the links' days. `both` adds all that lead
   * to the keys. It may return other items too, and the same item more than once.
   */
  follow(keys: readonly Key[], direction: 'forward' | 'both'): Promise<Item[]>;
  /** Every item, in key order, in pages that are not empty. Items written meanwhile may or may not be among them. */
  scan(filter?: ScanFilter): AsyncIterable<Item[]>;
  /** Up to `limit` active and discontinued products. */
  list(query: ListQuery): Promise<ListedProduct[]>;
  /** For each range, its tags in order, or the first `limit` of them. */
  findTags(ranges: readonly TagRange[], limit?: number): Promise<Tag[][]>;
  totals(): Promise<Totals>;
  /** Each warehouse that a product has a figure for, even 0, in one of its spellings; by key. It reads all stock. */
  warehouses(): Promise<string[]>;
  /** For each source, how many products its list has. */
  countOffers(): Promise<Map<Key, number>>;
  /** Finishes what a dead writer left half done, so that lists are right. */
  recover(): Promise<void>;
  /** Compares everything that is derived from items with the items, and reports, or mends, what differs. */
  audit(repair: boolean): AsyncIterable<Finding[]>;
}

export interface Write {
  /** Where there is a `previous`, its revision is higher, by any amount. Its id may differ, or be gone. */
  readonly item: Item;
  /** The encoded facts. */
  readonly text: string;
  /** What the store must still hold; `null` where it must hold nothing. */
  readonly previous: Item | null;
}

export interface ScanFilter {
  /** Only the stubs of archived products. */
  archived?: boolean;
  /** Only later keys. */
  after?: Key | undefined;
}

export interface ListQuery {
  category?: Key | undefined;
  type?: Key | undefined;
  /** Stock above zero there. */
  warehouse?: Key | undefined;
  /** One of the product's offers is this source's. */
  source?: Key | undefined;
  status?: Status | undefined;
  /** `name`: by `nameKeyOf`, then by key. */
  sort: 'sku' | 'name';
  /** The last product of the page before. */
  after?: ListPosition | undefined;
  limit: number;
}

export interface ListPosition {
  key: Key;
  nameKey: Key;
}

export interface Totals {
  /** `mentioned` counts the SKUs at either end of a link that are no products. */
  states: Record<Exclude<State, 'unknown'>, number>;
  links: number;
  /** Each sorted by key. */
  categories: Facet[];
  types: Facet[];
  warehouses: Facet[];
}

export interface Finding {
  key: Key;
  message: string;
  repaired: boolean;
}

export interface ArchivedCopy {
  /** A key, behind at most 20 more ASCII characters. */
  key: string;
  revision: number;
  text: string;
}

/** Copies of archived products, this catalog's or another's. */
export interface ArchiveStore {
  /** Those that exist, in any order. */
  getCopies(keys: readonly string[]): Promise<ArchivedCopy[]>;
  /** Keeps each unless the stored one has the same revision or a later one. All are safe when it returns. */
  putCopies(copies: readonly ArchivedCopy[]): Promise<void>;
}

export type RecordKind = 'catalog' | 'feed' | 'run' | 'source' | 'page' | 'header';

export interface StoredRecord {
  /** Up to 100 ASCII letters and digits. */
  name: string;
  /** Starts at 1. */
  revision: number;
  /** Up to 300,000 characters of JSON, or of ASCII without NUL. */
  text: string;
}

export interface RecordRange {
  /** The first name that counts. It is spelled like a name, and need not be one that exists. */
  from?: string | undefined;
  limit?: number | undefined;
}

export interface RecordStore extends Contended {
  getRecord(kind: RecordKind, name: string): Promise<StoredRecord | null>;
  /** Succeeds only where the stored revision is one lower, or 1 is the first. */
  putRecord(kind: RecordKind, record: StoredRecord): Promise<boolean>;
  /** By name. */
  listRecords(kind: RecordKind, range?: RecordRange): Promise<StoredRecord[]>;
  /** In the same order, without fetching any text. */
  listRecordNames(kind: RecordKind): Promise<string[]>;
  /** Only for records that never change. Missing ones are fine. A failure may leave any of them. */
  deleteRecords(kind: RecordKind, names: readonly string[]): Promise<void>;
}

export interface SequenceStore extends Contended {
  /** The first number that nobody has reserved; `null` for a new sequence. */
  getSequence(name: string): Promise<number | null>;
  /** Compare-and-swap, in a transaction of its own. True only where this very call is known to have made the change. */
  advanceSequence(name: string, from: number | null, to: number): Promise<boolean>;
  listSequences(): Promise<{ name: string; next: number }[]>;
}
