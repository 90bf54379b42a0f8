import { Catalog } from './catalog/catalog.ts';
import { OpenOptions } from './model/schemas/index.ts';
import { checked } from './model/schemas/option-values.ts';
import { openStore } from './open-store.ts';

export type { Catalog, CounterView } from './catalog/catalog.ts';
export { changesToCsv } from './catalog/history/feed-changes.ts';
export { readProfile } from './catalog/import/profile.ts';
export type { Inbox } from './catalog/inbox/inbox.ts';
export type { Notifier } from './catalog/notify/notifier.ts';
export { orderToCsv } from './catalog/read/order-csv.ts';
export { orderToFile } from './catalog/read/order-file.ts';
export { ROLES as MAPPABLE_FIELDS } from './feeds/columns/header-names.ts';
export type { FeedFile, FeedRecord } from './feeds/feed.ts';
export type { Ids, Sequence } from './ids/ids.ts';
export { type ErrorCode, PartlineError } from './model/errors.ts';
export { LIMITS } from './model/limits.ts';
export type * from './model/schemas/index.ts';
export { CHAIN_ORDERS, FEED_STATES, FORMATS, PROBLEM_KINDS } from './model/schemas/index.ts';
export { withChoice } from './model/with-choice.ts';

/**
 * Opens the catalog at a URL: the path of a SQLite file, `:memory:`, `postgres://…`, `mysql://…` or `azure-table:…`.
 * Opening creates nothing. The first import does, and until then reading fails with `STORE_MISSING`.
 * A store of an older format is migrated.
 */
export async function openCatalog(url: string, options: OpenOptions = {}): Promise<Catalog> {
  const { archive: archiveUrl = process.env.PARTLINE_ARCHIVE || undefined, onMigration } = checked(
    OpenOptions,
    options,
  );
  return Catalog.open(await openStore(url), { openStore, archiveUrl }, onMigration);
}
