/**
 * The tables, and the rows that an item has in them. An item is its key, revision, id and `facts`. Every other column
 * and row is derived from those, for indexes and for users' own queries.
 */
import { createHash } from 'node:crypto';
import type { Item } from '../../model/items/item.ts';
import { decodeItem } from '../../model/items/item-codec.ts';
import { recordOf } from '../../model/items/view.ts';
import type { Key } from '../../model/keys.ts';
import type { EntryKind, IndexEntries } from '../index-entries.ts';
import type { SqlRow, SqlTable } from './dialect.ts';
import { setAsideColumn, sourceList } from './source-lists.ts';

export const PRODUCTS: SqlTable = {
  name: 'partline_products',
  columns: {
    sku_key: 'key',
    revision: 'integer',
    facts: 'text',
    id: 'integer',
    sku: 'text',
    name: 'text',
    category: 'text',
    type: 'text',
    price: 'text',
    currency: 'text',
    brand: 'text',
    attributes: 'text',
    set_aside: 'text',
    status: 'key',
    name_key: 'key',
    category_key: 'key',
    type_key: 'key',
  },
  primaryKey: 'sku_key',
  indexes: {
    name: { columns: 'name_key, sku_key', where: 'name_key IS NOT NULL' },
    category: { columns: 'category_key, sku_key', where: 'category_key IS NOT NULL' },
    category_name: { columns: 'category_key, name_key, sku_key', where: 'category_key IS NOT NULL' },
    type: { columns: 'type_key, sku_key', where: 'type_key IS NOT NULL' },
    status: { columns: 'status, sku_key', where: "status = 'discontinued' OR status = 'archived'" },
  },
  isNarrow: false,
};

export const STOCK: SqlTable = {
  name: 'partline_stock',
  columns: { sku_key: 'key', warehouse_key: 'key', warehouse: 'text', quantity: 'real' },
  primaryKey: 'sku_key, warehouse_key',
  indexes: { warehouse: { columns: 'warehouse_key, sku_key', where: 'quantity > 0' } },
  isNarrow: true,
};

export const LINKS: SqlTable = {
  name: 'partline_links',
  columns: {
    sku_key: 'key',
    successor_key: 'key',
    valid_from: 'key',
    valid_until: 'key',
    successor: 'text',
    quantity: 'integer',
    kind: 'text',
    two_way: 'integer',
    stated_by: 'text',
  },
  primaryKey: 'sku_key, successor_key, valid_from',
  indexes: { successor: { columns: 'successor_key' } },
  isNarrow: true,
};

export const OFFERS: SqlTable = {
  name: 'partline_offers',
  columns: {
    sku_key: 'key',
    source_key: 'key',
    source: 'text',
    name: 'text',
    brand: 'text',
    price: 'text',
    currency: 'text',
    status: 'text',
    stock: 'text',
    list_price: 'text',
    discount: 'text',
    min_order: 'real',
    order_multiple: 'real',
    lead_days: 'real',
  },
  primaryKey: 'sku_key, source_key',
  indexes: { source: { columns: 'source_key, sku_key' } },
  isNarrow: true,
};

export const TAGS: SqlTable = {
  name: 'partline_tags',
  columns: { tag: 'tag' },
  primaryKey: 'tag',
  indexes: {},
  isNarrow: true,
};

export const ARCHIVE: SqlTable = {
  name: 'partline_archive',
  columns: { sku_key: 'key', revision: 'integer', facts: 'text' },
  primaryKey: 'sku_key',
  indexes: {},
  isNarrow: false,
};

export const RECORDS: SqlTable = {
  name: 'partline_records',
  columns: { kind: 'key', name: 'key', revision: 'integer', body: 'text', bytes: 'bytes' },
  primaryKey: 'kind, name',
  indexes: {},
  isNarrow: false,
};

export const SEQUENCES: SqlTable = {
  name: 'partline_sequences',
  columns: { name: 'key', next_value: 'integer' },
  primaryKey: 'name',
  indexes: {},
  isNarrow: true,
};

export const FORMAT: SqlTable = {
  name: 'partline_format',
  columns: { version: 'integer' },
  primaryKey: 'version',
  indexes: {},
  isNarrow: true,
};

export const TABLES = [PRODUCTS, STOCK, LINKS, OFFERS, TAGS, ARCHIVE, RECORDS, SEQUENCES, FORMAT];

const LONGEST_INDEX_KEY = 100;

/**
 * Shortens the key of a category, type, warehouse or source so that it fits any index. These are only compared for
 * equality, so a long one can be replaced by its hash.
 */
export function indexKey(key: Key): string {
  // Keys are lower case, so the capital keeps hashes apart from them.
  return key.length <= LONGEST_INDEX_KEY ? key : `H${createHash('sha256').update(key).digest('hex')}`;
}

export function indexName(table: SqlTable, index: string): string {
  return `${table.name}_by_${index}`;
}

/** A table's name with its columns, for an insert. A migrated table may have more of them, or another order. */
export function withColumns(table: SqlTable): string {
  return `${table.name} (${Object.keys(table.columns).join(', ')})`;
}

/** Selects what `itemOf` reads, from products under the name `p`. */
export const ITEM_COLUMNS = 'p.sku_key, p.revision, p.facts, p.id';

export function itemOf(row: SqlRow): Item {
  return decodeItem(row[0] as string, Number(row[1]), row[3] === null ? null : Number(row[3]), row[2] as string);
}

/** The first columns of a product's row, which are all that a write changes when the description stays the same. */
export function factsOnlyProductRow(item: Item, text: string): SqlRow {
  return [item.key, item.revision, text, item.id];
}

/** The columns of a product's row that no index holds. SQLite rewrites an index for any column that an update names. */
export function unindexedProductRow({ key, revision, id, view }: Item, text: string): SqlRow {
  const attributes = view.attributes.length === 0 ? null : JSON.stringify(recordOf(view.attributes));
  return [
    key,
    revision,
    text,
    id,
    view.sku,
    view.name,
    view.category,
    view.type,
    view.price,
    view.currency,
    view.brand,
    attributes,
    setAsideColumn(view),
  ];
}

/** These kinds of index entry are columns of the product's row. The others have tables of their own. */
export const IN_PRODUCT_ROW: readonly EntryKind[] = ['state', 'placement'];

export function productRow(item: Item, text: string, { state, placement }: IndexEntries): SqlRow {
  const { name = null, category = null, type = null } = placement ?? {};
  const indexed = [state, name, category && indexKey(category), type && indexKey(type)];
  return unindexedProductRow(item, text).concat(indexed);
}

/** A table with a row for each entry of one kind. Its first column is the item's key. */
interface EntryTable {
  readonly table: SqlTable;
  readonly kind: Exclude<EntryKind, 'state' | 'placement'>;
  rowsOf(key: Key, entries: IndexEntries): SqlRow[];
}

/** Reverse links need no table of their own, since an index of the links serves them. */
export const ENTRY_TABLES: readonly EntryTable[] = [
  {
    table: STOCK,
    kind: 'stock',
    rowsOf: (key, { stock }) => stock.map((count) => [key, indexKey(count.key), count.name, count.value]),
  },
  {
    table: LINKS,
    kind: 'links',
    rowsOf: (key, { links }) =>
      links.map((to) => [
        key,
        to.key,
        to.from ?? '',
        to.until,
        to.sku,
        to.quantity,
        to.kind,
        Number(to.twoWay),
        sourceList(to.sources),
      ]),
  },
  {
    table: OFFERS,
    kind: 'offers',
    rowsOf: (key, { offers }) =>
      offers.map((offer) => [
        key,
        indexKey(offer.source),
        offer.source,
        offer.name,
        offer.brand ?? null,
        offer.price,
        offer.currency,
        offer.status,
        JSON.stringify(offer.stock),
        offer.list_price ?? null,
        offer.discount ?? null,
        offer.min_order ?? null,
        offer.order_multiple ?? null,
        offer.lead_days ?? null,
      ]),
  },
];
