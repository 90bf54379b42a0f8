/** The library of a release that writes an older format. */
import { join } from 'node:path';
import type { Catalog } from '../../../src/index.ts';
import type { StoreKind } from '../../support/store-kinds.ts';
import type { OldFormat } from '../dumps.ts';

const DIALECTS = { sqlite: 'SqliteDialect', postgres: 'PostgresDialect', mysql: 'MysqlDialect' };

export class Release {
  readonly #checkout: string;

  constructor(checkout: string) {
    this.#checkout = checkout;
  }

  async format(): Promise<OldFormat> {
    const { FORMAT_VERSION } = await this.#load('stores/store.js');
    if (FORMAT_VERSION > 2) throw new Error(`${this.#checkout} writes format ${FORMAT_VERSION}, not 1 or 2.`);
    return FORMAT_VERSION;
  }

  async open(url: string): Promise<Catalog> {
    return (await this.#load('index.js')).openCatalog(url);
  }

  async locationOf(url: string): Promise<string> {
    const store = await (await this.#load('open-store.js')).openStore(url);
    await store.close();
    return store.location;
  }

  /** Has the release create an SQL store, and gives the statements that it sent. */
  async createSchema(kind: StoreKind, url: string): Promise<string[]> {
    const dialect = new (await this.#load(`stores/sql/dialects/${kind.id}.js`))[DIALECTS[kind.id]](url);
    const sent = new Set<string>();
    const migrate = dialect.migration.bind(dialect);
    const openSession = dialect.session.bind(dialect);
    const watched = (work) => (session) => {
      for (const method of ['query', 'execute']) {
        const send = session[method].bind(session);
        session[method] = (sql: string, parameters) => {
          if (/^(CREATE|PRAGMA)/.test(sql)) sent.add(sql.replace(/\s+/g, ' ').trim());
          return send(sql, parameters);
        };
      }
      return work(session);
    };
    dialect.session = (work) => openSession(watched(work));
    dialect.migration = (work) => migrate(watched(work));
    const store = new (await this.#load('stores/sql/sql-store.js')).SqlStore(dialect);
    await store.create();
    await store.close();
    return [...sent];
  }

  #load(path: string) {
    return import(/* @vite-ignore */ join(this.#checkout, 'dist', path));
  }
}
