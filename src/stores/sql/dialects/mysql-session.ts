import { escape as escapeValue, type FieldPacket, type PoolConnection, type ResultSetHeader } from 'mysql2/promise';
import { compareKeys } from '../../../model/keys.ts';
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

/** The server drops a connection that sends more than `max_allowed_packet`. This fits where that is as low as 1 MB. */
const STATEMENT_BYTES = 1_000_000;
/** MySQL scans the whole table when planning an `IN` list takes more than `range_optimizer_max_mem_size`. */
const KEYS_IN_LIST = 1000;

export class MysqlSession implements Session {
  readonly #connection: PoolConnection;

  constructor(connection: PoolConnection) {
    this.#connection = connection;
  }

  async query(sql: string, parameters: readonly Parameter[] = []): Promise<SqlRow[]> {
    const replies: SqlRow[][] = [];
    for (const part of withShortLists(parameters)) replies.push(await this.#select(sql, part));
    return replies.length === 1 ? (replies[0] as SqlRow[]) : replies.flat();
  }

  async execute(sql: string, parameters: readonly Parameter[] = []): Promise<number> {
    let matched = 0;
    for (const part of withShortLists(parameters))
      matched += (await this.#connection.query<ResultSetHeader>(sql, [...part]))[0].affectedRows;
    return matched;
  }

  async apply(changes: readonly Change[]): Promise<void> {
    for (const change of changes.filter(hasRows)) await this.#applyOne(change);
  }

  async #select(sql: string, parameters: readonly Parameter[]): Promise<SqlRow[]> {
    // A query with a list of several keys is not prepared, since each length of list would be another statement.
    const values = parameters.flat();
    const isLookup = values.length > 0 && values.length === parameters.length;
    const reply = isLookup ? this.#connection.execute(sql, values) : this.#connection.query(sql, [...parameters]);
    const [rows, columns] = (await reply) as [unknown[][], FieldPacket[]];
    // Keys are stored in binary columns, which the driver returns as buffers.
    for (const [at, { name }] of columns.entries()) {
      for (const row of name === 'bytes' ? [] : rows) if (Buffer.isBuffer(row[at])) row[at] = String(row[at]);
    }
    return rows as SqlRow[];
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

  async #sendRows(insertInto: string, rows: readonly string[], onDuplicate: string): Promise<void> {
    for (const some of perStatement(rows, (row) => Buffer.byteLength(row) + '),('.length))
      await this.#connection.query(`${insertInto} VALUES (${some.join('),(')}) ${onDuplicate}`);
  }
}

/** The parameters of each statement to send. A list of keys that is too long for one is spread over several. */
function withShortLists(parameters: readonly Parameter[]): (readonly Parameter[])[] {
  const lists = parameters.filter((parameter) => Array.isArray(parameter)) as string[][];
  const [keys = []] = lists;
  // Escaping at most doubles a key, and adds two quotes, a comma and a space.
  const bytesOf = (key: string): number => lists.length * (2 * Buffer.byteLength(key) + 4);
  if (perStatement(keys, bytesOf, KEYS_IN_LIST).length <= 1) return [parameters];
  // Rows must be locked in key order across the statements too, or two writers could deadlock.
  return perStatement([...new Set(keys)].sort(compareKeys), bytesOf, KEYS_IN_LIST).map((some) =>
    parameters.map((parameter) => (Array.isArray(parameter) ? some : parameter)),
  );
}

/** Cuts values into as few groups as fit a statement each. A value that is too large by itself is sent alone. */
function perStatement(values: readonly string[], bytesOf: (value: string) => number, most = Infinity): string[][] {
  const groups: string[][] = [];
  let bytes = 0;
  for (const value of values) {
    const [group, size] = [groups.at(-1), bytesOf(value)];
    if (group && group.length < most && bytes + size <= STATEMENT_BYTES) {
      group.push(value);
      bytes += size;
    } else {
      groups.push([value]);
      bytes = size;
    }
  }
  return groups;
}

export function isAmong(column: string): string {
  return `${column} IN (?)`;
}

function literalsOf(row: SqlRow): string {
  return row.map(literalOf).join(',');
}

/**
 * Plain text is quoted here, because the driver would escape every double quote of the stored JSON, which only costs
 * time on both sides.
 */
function literalOf(value: SqlValue): string {
  return typeof value === 'string' && !/['\\\0]/.test(value) ? `'${value}'` : escapeValue(value);
}
