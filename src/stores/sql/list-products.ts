import { productOf } from '../../model/items/item.ts';
import type { ListedProduct } from '../../model/schemas/index.ts';
import type { ListFilters, ListQuery } from '../store.ts';
import type { Database } from './database.ts';
import type { SqlTable } from './dialect.ts';
import { queryItems, SELECT_ITEMS } from './read-items.ts';
import { indexKey, indexName, OFFERS, PRODUCTS, STOCK } from './tables.ts';

const IS_LISTED = "p.status <> 'mentioned' AND p.status <> 'archived'";

const IN_ROW = [
  { filter: 'category', condition: 'p.category_key = ?' },
  { filter: 'type', condition: 'p.type_key = ?' },
] as const;

/** The filters that need a join. The joined table has an index of the same name as the filter. */
const JOINS = [
  { filter: 'warehouse', table: STOCK, alias: 's', condition: 's.warehouse_key = ? AND s.quantity > 0' },
  { filter: 'source', table: OFFERS, alias: 'o', condition: 'o.source_key = ?' },
] as const;

/** What the filters ask of the products, under the name `p`, and of the tables that are to be joined to them. */
export function conditionsOf(filters: ListFilters): {
  joins: (typeof JOINS)[number][];
  conditions: string[];
  parameters: string[];
} {
  const { status } = filters;
  const joins = JOINS.filter(({ filter }) => filters[filter] !== undefined);
  const given = [...IN_ROW, ...joins].filter(({ filter }) => filters[filter] !== undefined);
  // The status is a literal, because the planner can match a partial index only against a value that it sees.
  const ofStatus = status === 'active' ? "p.status = 'active'" : "p.status = 'discontinued'";
  return {
    joins,
    conditions: [status ? ofStatus : IS_LISTED, ...given.map(({ condition }) => condition)],
    parameters: given.map(({ filter }) => indexKey(filters[filter] as string)),
  };
}

/** Keyset paging: a page starts where an index says the last one ended, so the last page costs what the first does. */
export async function listProducts(database: Database, query: ListQuery): Promise<ListedProduct[]> {
  const { joins, conditions, parameters } = conditionsOf(query);
  const where = (condition: string, ...values: string[]): void => {
    conditions.push(condition);
    parameters.push(...values);
  };
  const byName = query.sort === 'name';
  // A list by SKU with no category is read from the joined table's index, which is in that order and holds fewer rows
  // than any index of the products.
  const drivingJoin = query.category === undefined && !byName ? joins[0] : undefined;
  const skuKey = `${drivingJoin?.alias ?? 'p'}.sku_key`;

  const { nameKey, key } = query.after ?? { nameKey: '', key: '' };
  if (byName) {
    where('p.name_key IS NOT NULL');
    where(...database.syntax.isAfterPair('p.name_key', 'p.sku_key', [nameKey, key]));
  } else {
    where(`${skuKey} > ?`, key);
  }

  const indexHint = (table: SqlTable, index: string | false): string =>
    index ? database.syntax.indexHint(indexName(table, index)) : '';
  const joined = joins.map((join) => {
    const { table, alias, filter } = join;
    return `JOIN ${table.name} ${alias} ${indexHint(table, join === drivingJoin && filter)} ON ${alias}.sku_key = p.sku_key`;
  });
  const from = `${SELECT_ITEMS} ${indexHint(PRODUCTS, !drivingJoin && indexFor(query))} ${joined.join(' ')}`;
  const order = byName ? 'p.name_key, p.sku_key' : skuKey;
  const sql = `${from} WHERE ${conditions.join(' AND ')} ORDER BY ${order} LIMIT ${query.limit}`;
  return (await queryItems(database, sql, parameters)).map((item) => productOf(item, query.day));
}

/** The index of products that holds the list in its order, if one does. */
function indexFor({ category, type, status, sort }: ListQuery): string | false {
  if (category !== undefined) return sort === 'name' ? 'category_name' : 'category';
  if (sort === 'name') return false;
  return type !== undefined ? 'type' : status !== undefined && 'status';
}
