import { knownFormat } from '../format.ts';
import { FORMAT_VERSION } from '../store.ts';
import type { Database } from './database.ts';
import type { Syntax } from './dialect.ts';
import { createSuccessorsView } from './successors-view.ts';
import { FORMAT, indexName, TABLES, type Table } from './tables.ts';

const READ_VERSION = `SELECT MAX(version) FROM ${FORMAT.name}`;

export async function readFormat(database: Database): Promise<number | null> {
  if (!(await database.retrying(() => database.dialect.hasDatabase()))) return null;
  const version = (await database.unless('missing-table', [], database.query(READ_VERSION)))[0]?.[0] ?? null;
  return version === null ? null : knownFormat(Number(version), database.dialect.location);
}

/** No table changes. Format 1's `settled_up_to` column stays, unused, so every insert must name its columns. */
export async function upgradeFormat(database: Database): Promise<void> {
  const format = await readFormat(database);
  if (format === null || format === FORMAT_VERSION) return;
  await database.execute(`UPDATE ${FORMAT.name} SET version = ? WHERE version < ?`, [FORMAT_VERSION, FORMAT_VERSION]);
}

export async function createSchema(database: Database): Promise<void> {
  if ((await readFormat(database)) !== null) return;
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
