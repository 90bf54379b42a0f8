import { PartlineError } from './model/errors.ts';
import { SqlStore } from './stores/sql/sql-store.ts';
import type { Store } from './stores/store.ts';

/** Picks a store from its URL. A driver is loaded when it is first needed. */
export async function openStore(url: string): Promise<Store> {
  if (url.trim() === '' || /^[a-z][a-z\d+.-]+:\/\//i.test(url)) {
    throw new PartlineError('INVALID_OPTION', 'A store is the path of a SQLite file.');
  }
  const { SqliteDialect } = await import('./stores/sql/dialects/sqlite.ts');
  return new SqlStore(new SqliteDialect(url));
}
