import type pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import {
  type Change,
  type ColumnType,
  deletionFrom,
  hasRows,
  type Parameter,
  type Session,
  type SqlRow,
  type SqlTable,
  type SqlValue,
} from '../dialect.ts';
import { withColumns } from '../tables.ts';

export const POSTGRES_TYPES: Readonly<Record<ColumnType, string>> = {
  key: 'text',
  tag: 'text',
  text: 'text',
  bytes: 'bytea',
  integer: 'bigint',
  real: 'double precision',
};

const STATEMENTS_KEPT = 500;
const CONTROL = /[^ -\uffff]/;
const NEEDS_ESCAPE = /[\\\t\n\r]/;

/** A name makes the driver prepare a statement once on each connection. */
const statements = new Map<string, { text: string; name?: string }>();

export class PostgresSession implements Session {
  readonly #client: pg.PoolClient;
  readonly #prepares: boolean;

  constructor(client: pg.PoolClient, { prepares }: { prepares: boolean }) {
    this.#client = client;
    this.#prepares = prepares;
  }

  async query(sql: string, parameters: readonly Parameter[] = []): Promise<SqlRow[]> {
    return (await this.#run(sql, parameters)).rows;
  }

  async execute(sql: string, parameters: readonly Parameter[] = []): Promise<number> {
    return (await this.#run(sql, parameters)).rowCount ?? 0;
  }

  async apply(changes: readonly Change[]): Promise<void> {
    for (const change of changes.filter(hasRows)) await this.#applyOne(change);
  }

  #applyOne({ kind, table, rows }: Change): Promise<unknown> {
    switch (kind) {
      case 'insert':
        return this.#copy(table, rows.map(copyLine).join(''));
      case 'update':
        return this.#update(table, rows);
      case 'add':
        // The values are escaped in one pass, joined by NUL, which no stored text contains.
        return this.#copy(table, `${escaped(rows.join('\0')).replaceAll('\0', '\n')}\n`);
      case 'delete':
        return this.#run(deletionFrom(table, isAmong), [rows]);
    }
  }

  async #update(table: SqlTable, rows: readonly SqlRow[]): Promise<void> {
    const columns = Object.entries(table.columns).slice(0, rows[0]?.length);
    const [key, ...changed] = columns.map(([name]) => name);
    const sql = `UPDATE ${table.name} t SET ${changed.map((name) => `${name} = u.${name}`).join(', ')}
      FROM unnest(${columns.map(([, type]) => `?::${POSTGRES_TYPES[type]}[]`).join(', ')}) u(${key}, ${changed.join(', ')})
      WHERE t.${key} = u.${key}`;
    await this.#run(
      sql,
      columns.map((_, at) => rows.map((row) => row[at])),
    );
  }

  #copy(table: SqlTable, text: string): Promise<void> {
    return new Promise((resolve, reject) => {
      const copy = this.#client.query(copyFrom(`COPY ${withColumns(table)} FROM STDIN`));
      copy.on('finish', resolve).on('error', reject).end(text);
    });
  }

  #run(sql: string, values: readonly unknown[]): Promise<pg.QueryArrayResult<SqlRow>> {
    const { text, name } = values.length === 0 ? { text: sql } : statementOf(sql);
    const statement = this.#prepares ? { text, name } : { text };
    return this.#client.query({ ...statement, values: values.map(withQuickArrays), rowMode: 'array' });
  }
}

export function isAmong(column: string): string {
  return `${column} = ANY(?::text[])`;
}

function statementOf(sql: string): { text: string; name?: string } {
  let statement = statements.get(sql);
  if (!statement) {
    let parameters = 0;
    const text = sql.replaceAll('?', () => `$${++parameters}`);
    if (statements.size >= STATEMENTS_KEPT) return { text };
    statement = { text, name: `partline_${statements.size}` };
    statements.set(sql, statement);
  }
  return statement;
}

/**
 * A list without control characters is written as JSON with braces, which PostgreSQL reads as an array. That is several
 * times quicker than the driver's own conversion.
 */
function withQuickArrays(value: unknown): unknown {
  const isPlainList = Array.isArray(value) && !value.some((member) => CONTROL.test(member));
  return isPlainList ? `{${JSON.stringify(value).slice(1, -1)}}` : value;
}

function copyLine(row: SqlRow): string {
  return `${row.map(copyText).join('\t')}\n`;
}

function copyText(value: SqlValue): string | number {
  if (typeof value !== 'string') return value ?? '\\N';
  return NEEDS_ESCAPE.test(value) ? escaped(value) : value;
}

function escaped(text: string): string {
  return text.replaceAll('\\', '\\\\').replaceAll('\t', '\\t').replaceAll('\n', '\\n').replaceAll('\r', '\\r');
}
