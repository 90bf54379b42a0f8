import { escape as escapeValue, type PoolConnection, type ResultSetHeader } from 'mysql2/promise';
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
import { withColumns } from '../tables.ts';

/** Well below any server's `max_allowed_packet`, past which it drops the connection. */
const STATEMENT_LENGTH = 1_000_000;

export class MysqlSession implements Session {
  readonly #connection: PoolConnection;

  constructor(connection: PoolConnection) {
    this.#connection = connection;
  }

  async query(sql: string, parameters: readonly Parameter[] = []): Promise<SqlRow[]> {
    // A lookup is prepared. A longer list of keys would be another statement for each length.
    const values = parameters.flat();
    const isLookup = values.length > 0 && values.length === parameters.length;
    const reply = isLookup ? this.#connection.execute(sql, values) : this.#connection.query(sql, [...parameters]);
    const rows = (await reply)[0] as unknown[][];
    // Keys are binary columns.
    for (const row of rows)
      for (let at = 0; at < row.length; at++) if (Buffer.isBuffer(row[at])) row[at] = String(row[at]);
    return rows as SqlRow[];
  }

  async execute(sql: string, parameters: readonly Parameter[] = []): Promise<number> {
    return (await this.#connection.query<ResultSetHeader>(sql, parameters as Parameter[]))[0].affectedRows;
  }

  async apply(changes: readonly Change[]): Promise<void> {
    for (const change of changes.filter(hasRows)) await this.#applyOne(change);
  }

  #applyOne({ kind, table, rows }: Change): Promise<unknown> {
    switch (kind) {
      case 'insert':
        return this.#sendRows(`INSERT INTO ${withColumns(table)}`, rows.map(literalsOf), '');
      case 'update':
        return this.#update(table, rows);
      case 'add':
        return this.#sendRows(`INSERT INTO ${withColumns(table)}`, rows.map(literalOf), '');
      case 'delete':
        return this.execute(deletionFrom(table, isAmong), [rows]);
    }
  }

  /** The rows exist and are locked, so this upsert only ever updates. */
  #update(table: SqlTable, rows: readonly SqlRow[]): Promise<void> {
    const columns = Object.keys(table.columns).slice(0, rows[0]?.length);
    const assignments = columns.slice(1).map((column) => `${column} = VALUES(${column})`);
    return this.#sendRows(
      `INSERT INTO ${table.name} (${columns.join(', ')})`,
      rows.map(literalsOf),
      `ON DUPLICATE KEY UPDATE ${assignments.join(', ')}`,
    );
  }

  async #sendRows(head: string, rows: readonly string[], tail: string): Promise<void> {
    for (let start = 0, end = 0; start < rows.length; start = end) {
      for (let length = 0; end < rows.length && length < STATEMENT_LENGTH; end++)
        length += (rows[end] as string).length;
      await this.#connection.query(`${head} VALUES (${rows.slice(start, end).join('),(')}) ${tail}`);
    }
  }
}

export function isAmong(column: string): string {
  return `${column} IN (?)`;
}

function literalsOf(row: SqlRow): string {
  return row.map(literalOf).join(',');
}

/** The driver would also escape each double quote of the stored JSON, which costs both sides and changes nothing. */
function literalOf(value: SqlValue): string {
  return typeof value === 'string' && !/['\\\0]/.test(value) ? `'${value}'` : escapeValue(value);
}
