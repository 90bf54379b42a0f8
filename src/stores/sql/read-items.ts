import type { Item } from '../../model/items/item.ts';
import { type Key, sortKeys } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Tag, TagRange } from '../../model/search/tags.ts';
import type { ScanFilter } from '../store.ts';
import type { Database } from './database.ts';
import type { Parameter, Syntax } from './dialect.ts';
import { ITEM_COLUMNS, indexName, itemOf, LINKS, PRODUCTS, TAGS } from './tables.ts';
import type { WalkQueue } from './walk-queue.ts';

export const SCAN_PAGE = 500;
export const SELECT_ITEMS = `SELECT ${ITEM_COLUMNS} FROM ${PRODUCTS.name} p`;

export async function queryItems(database: Database, sql: string, parameters: readonly Parameter[]): Promise<Item[]> {
  return (await database.query(sql, parameters)).map(itemOf);
}

export async function getItems(database: Database, keys: readonly Key[]): Promise<Item[]> {
  if (keys.length === 0) return [];
  return queryItems(database, `${SELECT_ITEMS} WHERE ${database.syntax.isAmong('p.sku_key')}`, [keys]);
}

/** Fetches whole chains with one recursive query. `UNION` drops keys that were already visited, so loops end. */
export async function followLinks(
  database: Database,
  queue: WalkQueue,
  keys: readonly Key[],
  backwardsToo: boolean,
): Promise<Item[]> {
  if (keys.length === 0) return [];
  const { syntax } = database;
  const [walks, start] = keys.length === 1 ? [walksFromOne(syntax), keys[0] as Key] : [walksFrom(syntax), keys];
  const [sql, parameters] = backwardsToo ? [walks.both, [start, start]] : [walks.forward, [start]];
  return (await queue.run(() => database.query(sql, parameters))).map(itemOf);
}

/** The usual lookup, of one number, in one statement. A tag comes as a row without a revision. */
export async function lookUpOne(
  database: Database,
  queue: WalkQueue,
  key: Key,
  { from, before }: TagRange,
): Promise<[Item[], Tag[][]]> {
  const sql = walksFromOne(database.syntax).withTags;
  const rows = await queue.run(() => database.query(sql, [key, key, from, before]));
  const tags = rows.filter((row) => row[1] === null).map((row) => row[0] as Tag);
  return [rows.filter((row) => row[1] !== null).map(itemOf), [sortKeys(tags)]];
}

interface Walks {
  withTags: string;
  forward: string;
  both: string;
}

const singleKeyWalks = new Map<Syntax, Walks>();

/** A lookup has one key, so its query compares with `=` instead of a list, and its text is built only once. */
function walksFromOne(syntax: Syntax): Walks {
  if (!singleKeyWalks.has(syntax))
    singleKeyWalks.set(syntax, walksFrom({ ...syntax, isAmong: (column) => `${column} = ?` }));
  return singleKeyWalks.get(syntax) as Walks;
}

/** Each step names its index, since after an import the statistics may still say that the tables are empty. */
function walksFrom({ isAmong, indexHint, joinInOrder }: Syntax): Walks {
  const [byKey, bySuccessor] = [indexHint('PRIMARY'), indexHint(indexName(LINKS, 'successor'))];
  const later = `later(k) AS (
    SELECT sku_key FROM ${PRODUCTS.name} ${byKey} WHERE ${isAmong('sku_key')}
    UNION SELECT l.successor_key FROM later ${joinInOrder} ${LINKS.name} l ${byKey} ON l.sku_key = later.k)`;
  const earlier = `earlier(k) AS (
    SELECT sku_key FROM ${LINKS.name} ${bySuccessor} WHERE ${isAmong('successor_key')}
    UNION SELECT l.sku_key FROM earlier ${joinInOrder} ${LINKS.name} l ${bySuccessor} ON l.successor_key = earlier.k)`;
  const itemsOf = (walk: string): string =>
    `SELECT ${ITEM_COLUMNS} FROM ${walk} ${joinInOrder} ${PRODUCTS.name} p ${byKey} ON p.sku_key = k`;
  const both = `WITH RECURSIVE ${later}, ${earlier} ${itemsOf('later')} UNION ALL ${itemsOf('earlier')}`;
  const tags = `SELECT tag FROM ${TAGS.name} WHERE tag >= ? AND tag < ? ORDER BY tag LIMIT ${LIMITS.sharingParts}`;
  return {
    forward: `WITH RECURSIVE ${later} ${itemsOf('later')}`,
    both,
    withTags: `${both} UNION ALL SELECT tag, NULL, NULL, NULL FROM (${tags}) t`,
  };
}

export async function* scanItems(database: Database, filter: ScanFilter): AsyncIterable<Item[]> {
  const only = filter.archived ? "AND p.status = 'archived'" : '';
  const index = filter.archived ? database.syntax.indexHint(indexName(PRODUCTS, 'status')) : '';
  const sql = `${SELECT_ITEMS} ${index} WHERE p.sku_key > ? ${only} ORDER BY p.sku_key LIMIT ${SCAN_PAGE}`;
  for (let after: Key | undefined = filter.after ?? ''; after !== undefined; ) {
    const page: Item[] = await queryItems(database, sql, [after]);
    if (page.length > 0) yield page;
    after = page[SCAN_PAGE - 1]?.key;
  }
}
