import type { Parameter, Session, SqlRow, SqlTable, SqlValue } from '../dialect.ts';

/** A connection, on this thread or on another. */
export interface SqliteCalls {
  query(sql: string, values: readonly SqlValue[]): SqlRow[] | Promise<SqlRow[]>;
  execute(sql: string, values: readonly SqlValue[]): number | Promise<number>;
}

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

  async insert(table: SqlTable, rows: readonly SqlRow[]): Promise<void> {
    await this.execute(insertFromJson(table, Object.keys(table.columns)), [JSON.stringify(rows)]);
  }

  async insertTexts(table: SqlTable, texts: readonly string[]): Promise<void> {
    await this.execute(`INSERT INTO ${table.name} SELECT value FROM jsonb_each(?)`, [texts]);
  }

  /** The rows exist, so this upsert only ever updates. */
  async update(table: SqlTable, rows: readonly SqlRow[]): Promise<void> {
    const columns = Object.keys(table.columns).slice(0, rows[0]?.length);
    const assignments = columns.slice(1).map((column) => `${column} = excluded.${column}`);
    const sql = `${insertFromJson(table, columns)} WHERE true ON CONFLICT DO UPDATE SET ${assignments.join(', ')}`;
    await this.execute(sql, [JSON.stringify(rows)]);
  }
}

/** One text passes to another thread, and into SQLite, far quicker than its thousands of values would. */
function insertFromJson(table: SqlTable, columns: readonly string[]): string {
  const values = columns.map((_, at) => `value ->> ${at}`);
  return `INSERT INTO ${table.name} (${columns.join(', ')}) SELECT ${values.join(', ')} FROM jsonb_each(?)`;
}

function bind(parameter: Parameter): SqlValue {
  return typeof parameter === 'object' && parameter !== null ? JSON.stringify(parameter) : parameter;
}
