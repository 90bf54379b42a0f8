import {
  type Change,
  deletionFrom,
  hasRows,
  type Parameter,
  type Session,
  type SqlRow,
  type SqlTable,
  type SqlValue,
} from '../dialect.ts';

/** A connection, on this thread or on another. */
export interface SqliteCalls {
  query(sql: string, values: readonly SqlValue[]): SqlRow[] | Promise<SqlRow[]>;
  execute(sql: string, values: readonly SqlValue[]): number | Promise<number>;
  /** Runs the statements atomically: if one fails, the earlier ones are undone. */
  executeAll(statements: readonly Statement[]): void | Promise<void>;
}

/**
 * A statement whose rows are one JSON text. That passes to another thread, and into SQLite, far quicker than thousands
 * of separate values would.
 */
export type Statement = readonly [sql: string, json: string];

export class SqliteSession implements Session {
  readonly #calls: SqliteCalls;

  constructor(calls: SqliteCalls) {
    this.#calls = calls;
  }

  async query(sql: string, parameters: readonly Parameter[] = []): Promise<SqlRow[]> {
    return this.#calls.query(sql, parameters.map(bind));
  }

  async execute(sql: string, parameters: readonly Parameter[] = []): Promise<number> {
    return this.#calls.execute(sql, parameters.map(bind));
  }

  /** All changes go in one call, so that a worker thread can apply them while this thread prepares the next put. */
  async apply(changes: readonly Change[]): Promise<void> {
    return this.#calls.executeAll(
      changes.filter(hasRows).map((change) => [sqlFor(change), JSON.stringify(change.rows)]),
    );
  }
}

export function isAmong(column: string): string {
  return `${column} IN (SELECT value FROM json_each(?))`;
}

function sqlFor({ kind, table, rows }: Change): string {
  if (kind === 'delete') return deletionFrom(table, isAmong);
  if (kind === 'add') return `INSERT INTO ${table.name} SELECT value FROM jsonb_each(?)`;
  const columns = Object.keys(table.columns).slice(0, rows[0]?.length);
  if (kind === 'insert') return insertFromJson(table, columns);
  // The rows exist, so this upsert only ever updates.
  const assignments = columns.slice(1).map((column) => `${column} = excluded.${column}`);
  return `${insertFromJson(table, columns)} WHERE true ON CONFLICT DO UPDATE SET ${assignments.join(', ')}`;
}

function insertFromJson(table: SqlTable, columns: readonly string[]): string {
  const values = columns.map((_, at) => `value ->> ${at}`);
  return `INSERT INTO ${table.name} (${columns.join(', ')}) SELECT ${values.join(', ')} FROM jsonb_each(?)`;
}

function bind(parameter: Parameter): SqlValue {
  return Array.isArray(parameter) ? JSON.stringify(parameter) : (parameter as SqlValue);
}
