import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { foreignStore } from '../database.ts';
import type { Dialect, Failure, Session, Syntax } from '../dialect.ts';
import { FORMAT } from '../tables.ts';
import { inTransaction } from '../transaction.ts';
import { SqliteConnection } from './sqlite-connection.ts';
import { GroupCommit } from './sqlite-group-commit.ts';
import { SqliteSession } from './sqlite-session.ts';

const SYNTAX: Syntax = {
  types: { key: 'TEXT', text: 'TEXT', integer: 'INTEGER', real: 'NUMERIC' },
  // Wide rows go to the end of a heap, so that a commit in random key order dirties only narrow indexes.
  tableOptions: (table) => (table.isNarrow ? 'WITHOUT ROWID' : ''),
  hasPartialIndexes: true,
  hasLateralJoins: false,
  today: "date('now')",
  // A transaction holds the file's only write lock from its start.
  forUpdate: '',
  through: () => '',
  isAmong: (column) => `${column} IN (SELECT value FROM json_each(?))`,
  isAfterPair: (first, second, values) => [`(${first}, ${second}) > (?, ?)`, ...values],
};

/** By primary result code. */
const FAILURES: Readonly<Record<number, Failure>> = {
  5: 'busy',
  6: 'busy',
  15: 'busy',
  19: 'duplicate',
  26: 'foreign',
};

export class SqliteDialect implements Dialect {
  readonly location: string;
  readonly address: string | null;
  readonly syntax = SYNTAX;
  #connection: SqliteConnection | undefined;
  #lastInLine: Promise<unknown> = Promise.resolve();

  constructor(path: string) {
    this.location = path;
    this.address = resolve(path);
  }

  async hasDatabase(): Promise<boolean> {
    if (!this.#connection && !existsSync(this.location)) return false;
    const tables = await this.session((session) => session.query('SELECT name FROM sqlite_schema'));
    if (tables.length > 0 && !tables.some(([name]) => name === FORMAT.name)) throw foreignStore(this.location);
    return tables.length > 0;
  }

  /** Callers take turns on the one connection, so that none runs inside another's transaction. */
  session<T>(work: (session: Session) => Promise<T>): Promise<T> {
    const result = this.#lastInLine.then(() => {
      this.#connection ??= new SqliteConnection(this.location);
      return work(new SqliteSession(this.#connection));
    });
    this.#lastInLine = result.catch(() => {});
    return result;
  }

  transaction<T>(work: (session: Session) => Promise<T>): Promise<T> {
    // A read that later turns into a write could fail in a way that waiting does not cure.
    return this.session((session) => inTransaction(session, 'BEGIN IMMEDIATE', work));
  }

  async migration(work: (session: Session) => Promise<void>): Promise<void> {
    // Twice the usual page makes every index shallower. It counts only for a file that is still blank.
    await this.session((session) => session.query('PRAGMA page_size = 8192'));
    await this.session((session) => session.query('PRAGMA journal_mode = WAL'));
    await this.transaction(work);
  }

  groupingCommits(): Dialect | null {
    return this.location === ':memory:' ? null : new GroupCommit(this);
  }

  classify(error: unknown): Failure {
    return FAILURES[((error as { errcode?: number } | undefined)?.errcode ?? 0) & 0xff] ?? 'other';
  }

  async close(): Promise<void> {
    await this.#lastInLine;
    this.#connection?.close();
    this.#connection = undefined;
  }
}
