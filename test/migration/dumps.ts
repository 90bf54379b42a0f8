/** A store of an older format as text, read and written past Partline: SQL statements, or one entity a line. */
import { TableClient } from '@azure/data-tables';
import { DatabaseSync } from '@photostructure/sqlite';
import { tableService } from '../support/servers/azurite.ts';
import { collect } from '../support/snapshot.ts';
import type { StoreKind } from '../support/store-kinds.ts';

export type OldFormat = 1 | 2;

const FIRST_TABLES = ['products', 'stock', 'links', 'archive', 'records', 'sequences', 'format'];
const SQL_TABLES = { 1: FIRST_TABLES, 2: ['offers', 'tags', ...FIRST_TABLES] };
const ENTITY_TABLES = ['items', 'index', 'records', 'archive'];

/** Stands in a catalog's dump for where its other store was. */
export const ARCHIVE_PLACE = '{archive}';

export function dumpPath(format: OldFormat, kind: StoreKind, role: 'catalog' | 'archive'): URL {
  return new URL(`fixtures/format-${format}/${kind.id}-${role}.${kind.query ? 'sql' : 'jsonl'}`, import.meta.url);
}

/** What the release answered, with one line for each question. */
export function answersPath(format: OldFormat): URL {
  return new URL(`fixtures/format-${format}/answers.jsonl`, import.meta.url);
}

export const asScript = (statements: string[]) => statements.map((statement) => `${statement};\n`).join('');

/** All that the format's tables hold, without their schema. */
export function dumpContents(kind: StoreKind, url: string, format: OldFormat = 1): Promise<string> {
  return kind.query ? dumpRows(kind, url, SQL_TABLES[format]) : dumpEntities(url);
}

export async function loadDump(kind: StoreKind, url: string, dump: string): Promise<void> {
  if (!kind.query) return loadEntities(url, dump);
  // A connection for each statement would take longer than the test.
  if (kind.id === 'postgres') await kind.query(url, dump);
  else if (kind.id === 'mysql') await kind.query(`${url}${url.includes('?') ? '&' : '?'}multipleStatements=true`, dump);
  else {
    const database = new DatabaseSync(url);
    database.exec(`PRAGMA synchronous = OFF; ${dump} PRAGMA wal_checkpoint(TRUNCATE)`);
    database.close();
  }
}

async function dumpRows(kind: StoreKind, url: string, tables: string[]): Promise<string> {
  function literal(value: unknown): string {
    if (value === null || typeof value === 'number') return String(value);
    const text = String(value).replaceAll("'", "''");
    return `'${kind.id === 'mysql' ? text.replaceAll('\\', '\\\\') : text}'`;
  }
  const inserts: string[] = [];
  for (const table of tables) {
    const rows = await kind.query(url, `SELECT * FROM partline_${table}`);
    const tuples = rows.map((row) => `(${row.map(literal).join(', ')})`).sort();
    if (rows.length > 0) inserts.push(`INSERT INTO partline_${table} VALUES\n${tuples.join(',\n')}`);
  }
  return asScript(inserts);
}

const prefixOf = (url: string) => /TablePrefix=(\w+)/.exec(url)[1];

function clientOf(url: string, table: string): TableClient {
  const settings = `DefaultEndpointsProtocol=https;${url.slice('azure-table:'.length)}`;
  return TableClient.fromConnectionString(settings, prefixOf(url) + table, { allowInsecureConnection: true });
}

async function dumpEntities(url: string): Promise<string> {
  let dump = '';
  for (const table of ENTITY_TABLES) {
    for (const { etag, timestamp, ...entity } of await collect(clientOf(url, table).listEntities())) {
      dump += `${JSON.stringify([table, entity])}\n`;
    }
  }
  return dump;
}

async function loadEntities(url: string, dump: string): Promise<void> {
  await Promise.all(ENTITY_TABLES.map((table) => tableService(url).createTable(prefixOf(url) + table)));
  const batches = new Map<string, { table: string; actions: ['create', never][] }>();
  for (const line of dump.trimEnd().split('\n')) {
    const [table, entity] = JSON.parse(line);
    const partition = `${table} ${entity.partitionKey}`;
    if (!batches.has(partition)) batches.set(partition, { table, actions: [] });
    batches.get(partition).actions.push(['create', entity]);
  }
  for (const { table, actions } of batches.values()) {
    while (actions.length > 0) await clientOf(url, table).submitTransaction(actions.splice(0, 100));
  }
}
