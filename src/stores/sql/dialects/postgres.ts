import pg from 'pg';
import { type Dialect, type Failure, inTransaction, type Session, type Syntax } from '../dialect.ts';
import { POSTGRES_TYPES, PostgresSession } from './postgres-session.ts';
import { CONNECT_TIMEOUT_MS, isNetworkFailure, POOL_SIZE, parseServerUrl } from './server-url.ts';

const SYNTAX: Syntax = {
  types: { ...POSTGRES_TYPES, key: 'text COLLATE "C"', tag: 'text COLLATE "C"' },
  // A new price that finds room in its row's own page touches no index.
  tableOptions: (table) => (table.isNarrow ? '' : 'WITH (fillfactor = 90)'),
  hasPartialIndexes: true,
  hasLateralJoins: true,
  forUpdate: 'FOR UPDATE',
  today: "to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM-DD')",
  columnsOfTable: 'SELECT attname::text FROM pg_attribute WHERE attrelid = to_regclass(?) AND NOT attisdropped',
  grantsLike: `SELECT format('GRANT %s ON %I TO %s', privilege_type, ?::text,
      CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
    FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner))) WHERE oid = to_regclass(?)`,
  through: () => '',
  isAmong: (column) => `${column} = ANY(?::text[])`,
  isAfterPair: (first, second, values) => [`(${first}, ${second}) > (?, ?)`, ...values],
};

/**
 * Every query here is meant to walk an index. During a first import the statistics still say that the tables are
 * empty, and the planner would settle on plans that read them whole, or start workers for one lookup.
 */
const SETTINGS = [
  ...['seqscan', 'bitmapscan', 'hashjoin', 'mergejoin', 'material'].map((plan) => `enable_${plan}=off`),
  'jit=off',
  'max_parallel_workers_per_gather=0',
  // A recursive query first clears a hash table as large as its estimate, which took 7 ms a lookup.
  'work_mem=64kB',
  'plan_cache_mode=force_generic_plan',
  'default_transaction_isolation=read\\ committed',
];

const FAILURES: Readonly<Record<string, Failure>> = {
  '23505': 'duplicate',
  '42P01': 'missing-table',
  '40001': 'busy',
  '40P01': 'busy',
  '55P03': 'busy',
  '53300': 'disconnected',
  '57P01': 'disconnected',
  '57P02': 'disconnected',
  '57P03': 'disconnected',
};

/** The driver gives these no code. */
const LOST_CONNECTION = /Connection terminated|not queryable|timeout exceeded when trying to connect|timeout expired/;

export class PostgresDialect implements Dialect {
  readonly location: string;
  readonly address: string | null;
  readonly syntax = SYNTAX;
  readonly writesAtOnce = 4;
  readonly #pool: pg.Pool;

  constructor(text: string) {
    const { url, location, address } = parseServerUrl(text);
    const options = [
      ...SETTINGS.map((setting) => `-c ${setting}`),
      url.searchParams.get('options') ?? process.env.PGOPTIONS,
    ];
    url.searchParams.delete('options');
    this.location = location;
    this.address = address;
    this.#pool = new pg.Pool({
      connectionString: url.href,
      options: options.join(' ').trim(),
      fallback_application_name: 'partline',
      max: POOL_SIZE,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
      allowExitOnIdle: true,
    });
    // A broken connection fails its query, or is dropped while idle. Without a listener, the event would end the process.
    this.#pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  async hasDatabase(): Promise<boolean> {
    return true;
  }

  async session<T>(work: (session: Session) => Promise<T>): Promise<T> {
    const client = await this.#pool.connect();
    let isBroken = false;
    try {
      return await work(new PostgresSession(client));
    } catch (error) {
      isBroken = ['disconnected', 'other'].includes(this.classify(error));
      throw error;
    } finally {
      client.release(isBroken);
    }
  }

  transaction<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.session((session) => inTransaction(session, 'BEGIN', work));
  }

  migration(work: (session: Session) => Promise<void>): Promise<void> {
    return this.transaction(async (session) => {
      // `CREATE TABLE IF NOT EXISTS` can fail in a race with itself.
      await session.query("SELECT pg_advisory_xact_lock(hashtext('partline'), hashtext(current_schema()))");
      await work(session);
    });
  }

  classify(error: unknown): Failure {
    const { code = '', message = '' } = (error ?? {}) as { code?: string; message?: string };
    const isLost = code.startsWith('08') || isNetworkFailure(code) || LOST_CONNECTION.test(message);
    return FAILURES[code] ?? (isLost ? 'disconnected' : 'other');
  }

  close(): Promise<void> {
    return this.#pool.end();
  }
}
