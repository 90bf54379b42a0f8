import type { Item } from '../../model/item.ts';
import type { Key } from '../../model/keys.ts';
import type { ScanFilter } from '../store.ts';
import type { Database } from './database.ts';
import type { Parameter, Syntax } from './dialect.ts';
import { ITEM_COLUMNS, itemOf, LINKS, PRODUCTS } from './tables.ts';

export const SCAN_PAGE = 500;
export const SELECT_ITEMS = `SELECT ${ITEM_COLUMNS} FROM ${PRODUCTS.name} p`;

export async function queryItems(database: Database, sql: string, parameters: readonly Parameter[]): Promise<Item[]> {
  return (await database.query(sql, parameters)).map(itemOf);
}

export async function getItems(database: Database, keys: readonly Key[]): Promise<Item[]> {
  if (keys.length === 0) return [];
  return queryItems(database, `${SELECT_ITEMS} WHERE ${database.syntax.isAmong('p.sku_key')}`, [keys]);
}

/** One recursive query. `UNION` is its visited set, so loops end. */
export async function followLinks(database: Database, keys: readonly Key[], backwardsToo: boolean): Promise<Item[]> {
  if (keys.length === 0) return [];
  const [only, another] = keys;
  const [queries, start] = another === undefined ? [FROM_ONE, only as Key] : [walksFrom(database.syntax.isAmong), keys];
  return backwardsToo
    ? queryItems(database, queries.both, [start, start])
    : queryItems(database, queries.forward, [start]);
}

/** A lookup has one key, and is spared both a list and the spelling of its query. */
const FROM_ONE = walksFrom((column) => `${column} = ?`);

function walksFrom(isStart: Syntax['isAmong']): { forward: string; both: string } {
  const later = `later(k) AS (
    SELECT sku_key FROM ${PRODUCTS.name} WHERE ${isStart('sku_key')}
    UNION SELECT l.successor_key FROM later JOIN ${LINKS.name} l ON l.sku_key = later.k)`;
  const earlier = `earlier(k) AS (
    SELECT sku_key FROM ${LINKS.name} WHERE ${isStart('successor_key')}
    UNION SELECT l.sku_key FROM earlier JOIN ${LINKS.name} l ON l.successor_key = earlier.k)`;
  const itemsOf = (walk: string): string =>
    `SELECT ${ITEM_COLUMNS} FROM ${walk} JOIN ${PRODUCTS.name} p ON p.sku_key = k`;
  return {
    forward: `WITH RECURSIVE ${later} ${itemsOf('later')}`,
    both: `WITH RECURSIVE ${later}, ${earlier} ${itemsOf('later')} UNION ALL ${itemsOf('earlier')}`,
  };
}

export async function* scanItems(database: Database, filter: ScanFilter): AsyncIterable<Item[]> {
  const only = filter.archived ? "AND p.status = 'archived'" : '';
  const sql = `${SELECT_ITEMS} WHERE p.sku_key > ? ${only} ORDER BY p.sku_key LIMIT ${SCAN_PAGE}`;
  for (let after: Key | undefined = filter.after ?? ''; after !== undefined; ) {
    const page: Item[] = await queryItems(database, sql, [after]);
    if (page.length > 0) yield page;
    after = page[SCAN_PAGE - 1]?.key;
  }
}
