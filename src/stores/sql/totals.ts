import { compareKeys, type Key, keyOf } from '../../model/keys.ts';
import type { Facet, Facets } from '../../model/schemas/index.ts';
import type { ListFilters, Totals } from '../store.ts';
import type { Database } from './database.ts';
import { conditionsOf } from './list-products.ts';
import { LINKS, OFFERS, PRODUCTS, STOCK } from './tables.ts';

const MENTIONED = `SELECT COUNT(*) FROM (SELECT sku_key FROM ${LINKS.name} UNION SELECT successor_key FROM ${LINKS.name}) e
  WHERE NOT EXISTS (SELECT 1 FROM ${PRODUCTS.name} p WHERE p.sku_key = e.sku_key AND p.id IS NOT NULL)`;

export async function totals(database: Database): Promise<Totals> {
  const count = async (sql: string): Promise<number> => Number((await database.query(sql))[0]?.[0]);
  const statuses = await database.query(`SELECT status, COUNT(*) FROM ${PRODUCTS.name} GROUP BY status`);
  const inState = (state: string): number => Number(statuses.find((row) => row[0] === state)?.[1] ?? 0);
  return {
    states: {
      active: inState('active'),
      discontinued: inState('discontinued'),
      archived: inState('archived'),
      mentioned: await count(MENTIONED),
    },
    links: await count(`SELECT COUNT(*) FROM ${LINKS.name}`),
    ...(await facets(database, {})),
  };
}

export async function facets(database: Database, filters: ListFilters): Promise<Facets> {
  function count(table: string, filter: keyof ListFilters, where: string): Promise<Facet[]> {
    const { joins, conditions, parameters } = conditionsOf({ ...filters, [filter]: undefined });
    // Only a listed product's row has a category's or a type's key, so without a filter their index is enough.
    if (table === PRODUCTS.name && !filters.status && parameters.length === 0)
      return countBy(database, table, filter, where);
    const joined = joins.map(({ table, alias }) => `JOIN ${table.name} ${alias} ON ${alias}.sku_key = p.sku_key`);
    const listed = `SELECT p.sku_key FROM ${PRODUCTS.name} p ${joined.join(' ')} WHERE ${conditions.join(' AND ')}`;
    return countBy(database, table, filter, `${where} AND sku_key IN (${listed})`, parameters);
  }
  return {
    categories: await count(PRODUCTS.name, 'category', 'category_key IS NOT NULL'),
    types: await count(PRODUCTS.name, 'type', 'type_key IS NOT NULL'),
    warehouses: await count(STOCK.name, 'warehouse', 'quantity > 0'),
  };
}

export async function warehouses(database: Database): Promise<string[]> {
  return (await countBy(database, STOCK.name, 'warehouse', 'quantity IS NOT NULL')).map(({ name }) => name);
}

export async function countOffers(database: Database): Promise<Map<Key, number>> {
  const sources = await countBy(database, OFFERS.name, 'source', 'source_key IS NOT NULL');
  return new Map(sources.map(({ name, products }) => [name, products]));
}

/** Counts each facet's products from the index alone, and reads one row of each to learn how its name is spelled. */
async function countBy(
  database: Database,
  table: string,
  column: string,
  where: string,
  parameters: string[] = [],
): Promise<Facet[]> {
  const rows = await database.query(
    `SELECT t.${column}, g.products
    FROM (SELECT ${column}_key AS k, MIN(sku_key) AS first_sku, COUNT(*) AS products
      FROM ${table} WHERE ${where} GROUP BY ${column}_key) g
    JOIN ${table} t ON t.sku_key = g.first_sku AND t.${column}_key = g.k`,
    parameters,
  );
  return rows
    .map((row) => ({ name: row[0] as string, products: Number(row[1]) }))
    .sort((a, b) => compareKeys(keyOf(a.name), keyOf(b.name)));
}
