import { checkFormat } from '../format.ts';
import { FORMAT_VERSION } from '../store.ts';
import type { Database } from './database.ts';
import type { Syntax } from './dialect.ts';
import { createSuccessorsView } from './successors-view.ts';
import { FORMAT, indexName, TABLES, type Table } from './tables.ts';

const READ_VERSION = `SELECT MAX(version) FROM ${FORMAT.name}`;

export async function schemaExists(database: Database): Promise<boolean> {
  if (!(await database.retrying(() => database.dialect.hasDatabase()))) return false;
  const version = (await database.unless('missing-table', [], database.query(READ_VERSION)))[0]?.[0] ?? null;
  if (version !== null) checkFormat(Number(version), database.dialect.location);
  return version !== null;
}

export async function createSchema(database: Database): Promise<void> {
  if (await schemaExists(database)) return;
  await database.retrying(() =>
    database.dialect.migration(async (session) => {
      await session.execute(createTable(FORMAT, database.syntax).join());
      if ((await session.query(READ_VERSION))[0]?.[0] !== null) return;
      for (const sql of TABLES.flatMap((table) => createTable(table, database.syntax))) await session.execute(sql);
      for (const sql of createSuccessorsView(database.syntax)) await session.execute(sql);
      // The version comes last: where DDL commits by itself, a process that dies here leaves steps that can be repeated.
      await session.insert(FORMAT, [[FORMAT_VERSION]]);
    }),
  );
}

function createTable(table: Table, syntax: Syntax): string[] {
  const parts = Object.entries(table.columns).map(([name, type]) => `${name} ${syntax.types[type]}`);
  parts.push(`PRIMARY KEY (${table.primaryKey})`);
  const indexes: string[] = [];
  for (const [suffix, { columns, where }] of Object.entries(table.indexes)) {
    const name = indexName(table, suffix);
    if (!syntax.hasPartialIndexes) parts.push(`INDEX ${name} (${columns})`);
    else
      indexes.push(`CREATE INDEX IF NOT EXISTS ${name} ON ${table.name} (${columns})${where ? ` WHERE ${where}` : ''}`);
  }
  return [`CREATE TABLE IF NOT EXISTS ${table.name} (${parts.join(', ')}) ${syntax.tableOptions(table)}`, ...indexes];
}
