import { PartlineError } from './model/errors.ts';
import type { Dialect } from './stores/sql/dialect.ts';
import { SqlStore } from './stores/sql/sql-store.ts';
import type { Store } from './stores/store.ts';

/** A scheme has at least two letters, because one letter before a colon is a Windows drive. */
const SCHEME = /^([a-z][a-z\d+.-]+):/i;
/** A mistyped URL must not become the name of a file, or be printed as one. */
const HOLDS_SECRET = /:\/\/|:[^/\\]*@|(password|pwd|accountkey|signature|sig)=/i;
const LONGEST_SILENCE_SECONDS = 3600;

/** Picks a store from its URL. A driver is loaded when it is first needed. */
export async function openStore(url: string): Promise<Store> {
  const scheme = SCHEME.exec(url)?.[1]?.toLowerCase();
  const silenceMs = silenceMsOf(process.env.PARTLINE_SILENCE_SECONDS);
  if (scheme === 'azure-table')
    return (await import('./stores/azure-table/azure-table-store.ts')).AzureTableStore.at(url, silenceMs);
  return new SqlStore(await dialectOf(url, scheme, silenceMs));
}

/** How long a connection may be silent; `undefined` leaves that to the store. */
function silenceMsOf(seconds: string | undefined): number | undefined {
  if (!seconds) return undefined;
  if (Number(seconds) > 0 && Number(seconds) <= LONGEST_SILENCE_SECONDS) return Math.ceil(Number(seconds) * 1000);
  const message = `PARTLINE_SILENCE_SECONDS must be a number above 0, and at most ${LONGEST_SILENCE_SECONDS}.`;
  throw new PartlineError('INVALID_OPTION', message);
}

async function dialectOf(url: string, scheme: string | undefined, silenceMs: number | undefined): Promise<Dialect> {
  if (scheme === 'postgres' || scheme === 'postgresql') {
    return new (await import('./stores/sql/dialects/postgres.ts')).PostgresDialect(url, silenceMs);
  }
  if (scheme === 'mysql' || scheme === 'mariadb') {
    return new (await import('./stores/sql/dialects/mysql.ts')).MysqlDialect(url, silenceMs);
  }
  if (scheme !== undefined || url.trim() === '' || HOLDS_SECRET.test(url)) {
    throw new PartlineError(
      'INVALID_OPTION',
      'A store is the path of a SQLite file, or a postgres://, mysql:// or azure-table: URL.',
    );
  }
  return new (await import('./stores/sql/dialects/sqlite.ts')).SqliteDialect(url);
}
