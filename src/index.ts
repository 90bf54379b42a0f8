import { Catalog } from './catalog/catalog.ts';
import type { MigrationProgress } from './catalog/types.ts';
import { openStore } from './open-store.ts';

export type { Catalog } from './catalog/catalog.ts';
export { readProfile } from './catalog/import/profile.ts';
export { orderToCsv } from './catalog/read/order.ts';
export type * from './catalog/types.ts';
export { FEED_STATES, PROBLEM_KINDS } from './catalog/types.ts';
export { ROLES as MAPPABLE_FIELDS } from './feeds/columns/header-names.ts';
export type { FeedFile, FeedRecord, FileReading, ReadingOptions } from './feeds/feed.ts';
export { CHAIN_ORDERS, FORMATS } from './feeds/feed.ts';
export type { SequenceOptions } from './ids/block-allocator.ts';
export type { Ids, Sequence } from './ids/ids.ts';
export { type ErrorCode, PartlineError } from './model/errors.ts';
export { LIMITS } from './model/limits.ts';
export type { ChainAnswers, ListedProduct, Product, State, StatedLink } from './model/product.ts';
export type { Status } from './model/row.ts';

export interface OpenOptions {
  /** The whole URL of the store that the catalog archives to. `PARTLINE_ARCHIVE` unless given. */
  archive?: string;
  /** Called while a store of an older format is migrated. */
  onMigration?: (progress: MigrationProgress) => void;
}

/**
 * Opens the catalog at a URL: the path of a SQLite file, `:memory:`, `postgres://…`, `mysql://…` or `azure-table:…`.
 * Opening creates nothing. The first import does, and until then reading fails with `STORE_MISSING`.
 * A store of an older format is migrated.
 */
export async function openCatalog(url: string, options: OpenOptions = {}): Promise<Catalog> {
  const archiveUrl = options.archive ?? (process.env.PARTLINE_ARCHIVE || undefined);
  return Catalog.open(await openStore(url), { openStore, archiveUrl }, options.onMigration);
}
