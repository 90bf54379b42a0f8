import type { DatedFeed, PlainRecord } from './dated-feed.ts';
import { brandsShareAWord } from './replay-words.ts';

/** One record, as the replay understands it. It knows the fields by their own names only. */
export interface ReadRecord {
  sku: string | null;
  rejected: boolean;
  listsProduct: boolean;
  hasStockColumns: boolean;
  /** The fields that it has a column for, blank or not, stock aside. `attribute:` stands for all attributes. */
  columns: string[];
  /** `stock:` and `attribute:`, where it empties all of them. */
  emptied: string[];
  values: [field: string, value: string | null][];
  stock: [warehouse: string, quantity: number | null][];
  links: [old: string, next: string | null][];
  /** For its links. Only records whose one link column is `successor` have them. */
  terms: Terms | null;
  /** Of its price. The currency, the unit and the discount begin with it. */
  days: { from?: string | undefined; until?: string | undefined };
}

export interface Terms {
  link_quantity?: number;
  link_kind?: 'or' | 'and';
  link_from?: string;
  link_until?: string;
  link_two_way?: boolean;
}

export const PRICE_COLUMNS = ['price', 'currency', 'price_unit', 'discount'];
export const ORDER_COLUMNS = ['min_order', 'order_multiple', 'lead_days'] as const;
const PRODUCT_COLUMNS = ['name', 'brand', 'category', 'type', 'status', ...PRICE_COLUMNS, ...ORDER_COLUMNS];
const DAY_COLUMNS = ['price_from', 'price_until'];
export const NUMBER_COLUMNS = ['ean', 'oe', 'mpn', 'alternative'] as const;
const STOCK_COLUMNS = ['warehouse', 'quantity', 'stock'];
const LINK_COLUMNS = ['chain', 'successor', 'predecessor'];

export function keyOf(text: string): string {
  return text.trim().toLowerCase().normalize('NFC');
}

export function byKey(a: string, b: string): number {
  return Buffer.compare(Buffer.from(keyOf(a)), Buffer.from(keyOf(b)));
}

/** All rows of a SKU are rejected where they give it two brands, or two prices for one day. */
export function readRecords({ records, full, warehouse, prefix = '' }: DatedFeed): ReadRecord[] {
  const rows = records.map((record) => prefixed(readRecord(record, warehouse), prefix));
  const keys = rows.map(({ sku }) => sku && keyOf(sku));
  const contradicted = [...new Set(keys)].filter((key) => {
    const own = rows.filter((row, at) => key !== null && keys[at] === key && !row.rejected);
    return haveTwoBrands(own) || haveOverlappingPrices(own, full);
  });
  return rows.map((row, at) => (contradicted.includes(keys[at] ?? null) ? { ...row, rejected: true } : row));
}

function statedIn(row: ReadRecord, wanted: string): string | null | undefined {
  return row.values.find(([field]) => field === wanted)?.[1];
}

function haveTwoBrands(rows: ReadRecord[]): boolean {
  const brands = [...new Set(rows.flatMap((row) => statedIn(row, 'brand') ?? []))];
  return brands.some((a) => brands.some((b) => !brandsShareAWord(a, b)));
}

/**
 * A price without a last day ends where the next begins. Of two with one first day, the later line counts, unless it is
 * blank. In a full feed a blank says that there is no price from its day on.
 */
function haveOverlappingPrices(rows: ReadRecord[], full: boolean): boolean {
  const priced = rows.filter((row) => statedIn(row, 'price') !== undefined);
  const blank = rows.filter((row) => full && row.columns.includes('price') && !priced.includes(row));
  const periods = [
    ...new Map([...blank, ...priced].map((row) => [row.days.from ?? '', statedIn(row, 'price') && row.days.until])),
  ];
  return periods.some(([from, until]) => until && periods.some(([next]) => from < next && next <= until));
}

function prefixed(row: ReadRecord, prefix: string): ReadRecord {
  const links: ReadRecord['links'] = row.links.map(([old, next]) => [prefix + old, next && prefix + next]);
  return { ...row, sku: row.sku && prefix + row.sku, links };
}

/** The key of the one warehouse that a feed is of. */
export function warehouseOf({ warehouse }: DatedFeed, rows: ReadRecord[]): string | null {
  return warehouse !== undefined && rows.some((row) => row.hasStockColumns) ? keyOf(warehouse) : null;
}

export function readRecord(whole: PlainRecord, unnamedWarehouse = 'default'): ReadRecord {
  const isTerm = ([column]: [string, unknown]) => column.startsWith('link_');
  const record = Object.fromEntries(
    Object.entries(whole).filter((entry) => !isTerm(entry) && !DAY_COLUMNS.includes(entry[0])),
  );
  const [from, until] = DAY_COLUMNS.map((column) => cell(whole[column]) ?? undefined);
  const terms = Object.entries(whole).filter((entry) => isTerm(entry) && entry[1] !== '');
  const sku = cell(record.sku) ?? null;
  const others = Object.keys(record).filter((column) => column !== 'sku' && !STOCK_COLUMNS.includes(column));
  const hasStockColumns = STOCK_COLUMNS.some((column) => column in record);
  const values: ReadRecord['values'] = [];
  const { attributes, ...flat } = record;
  for (const [column, text] of Object.entries({ ...flat, ...(attributes ?? {}) })) {
    if (['sku', ...STOCK_COLUMNS, ...LINK_COLUMNS].includes(column)) continue;
    const value = cell(text);
    if (value === undefined) continue;
    const read = column === 'price' && value !== null ? String(Number(value)) : value;
    for (const field of fieldsOf(column)) values.push([field, read]);
  }
  const links = linksOf(record, sku).filter(([old, next]) => next === null || keyOf(old) !== keyOf(next));
  const isMistyped = [record.price, record.quantity].some((number) => Number.isNaN(Number(cell(number) ?? 0)));
  return {
    sku,
    rejected: isMistyped || (sku === null && links.length === 0),
    listsProduct: sku !== null && (others.length > 0 || !hasStockColumns),
    hasStockColumns,
    columns: others.flatMap(fieldsOf),
    emptied: [...(record.stock === null ? ['stock:'] : []), ...(attributes === null ? ['attribute:'] : [])],
    values,
    stock: stockOf(record, unnamedWarehouse),
    terms: terms.length > 0 ? Object.fromEntries(terms) : null,
    links,
    days: { from, until },
  };
}

/** `undefined` says nothing; `null` states "empty". */
function cell(value: unknown): string | null | undefined {
  if (value === null) return null;
  const text = String(value ?? '').trim();
  if (text === '(none)') return null;
  return text === '' ? undefined : text;
}

function fieldsOf(column: string): string[] {
  if (LINK_COLUMNS.includes(column)) return ['successors'];
  if (column === 'attributes') return ['attribute:', ...NUMBER_COLUMNS];
  // These columns also stay the attributes that they were before they became fields.
  if (['brand', ...NUMBER_COLUMNS].includes(column)) return [column, `attribute:${column}`];
  return [PRODUCT_COLUMNS.includes(column) ? column : `attribute:${column}`];
}

function stockOf(record: PlainRecord, unnamedWarehouse: string): ReadRecord['stock'] {
  const cells = [...Object.entries(record.stock ?? {}), [cell(record.warehouse) ?? unnamedWarehouse, record.quantity]];
  const stock: ReadRecord['stock'] = [];
  for (const [warehouse, value] of cells) {
    const quantity = cell(value);
    if (quantity !== undefined) stock.push([String(warehouse).trim(), quantity === null ? null : Number(quantity)]);
  }
  return stock;
}

function skusIn(value: unknown, separator: RegExp): string[] {
  const parts = Array.isArray(value) ? value : (cell(value) ?? '').split(separator);
  return parts.map((part) => String(part).trim()).filter((part) => part !== '');
}

function linksOf(record: PlainRecord, sku: string | null): ReadRecord['links'] {
  const successors = skusIn(record.successor, /[,;|]/);
  const predecessors = skusIn(record.predecessor, /[,;|]/);
  const chain = skusIn(record.chain, /<-|->/);
  if (sku !== null && !chain.some((member) => keyOf(member) === keyOf(sku))) chain.push(sku);

  const links: ReadRecord['links'] = [];
  for (let i = 1; i < chain.length; i++) links.push([chain[i - 1] as string, chain[i] as string]);
  for (const old of sku === null ? predecessors : [sku]) {
    for (const next of successors) links.push([old, next]);
    if (cell(record.successor) === null || cell(record.chain) === null) links.push([old, null]);
  }
  if (sku !== null) for (const old of predecessors) links.push([old, sku]);
  return links;
}
