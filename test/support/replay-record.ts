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
}

export interface Terms {
  link_quantity?: number;
  link_kind?: 'or' | 'and';
  link_from?: string;
  link_until?: string;
  link_two_way?: boolean;
}

const PRODUCT_COLUMNS = ['name', 'brand', 'category', 'type', 'price', 'currency', 'status'];
export const NUMBER_COLUMNS = ['ean', 'oe', 'mpn', 'alternative'] as const;
const STOCK_COLUMNS = ['warehouse', 'quantity', 'stock'];
const LINK_COLUMNS = ['chain', 'successor', 'predecessor'];

export function keyOf(text: string): string {
  return text.trim().toLowerCase().normalize('NFC');
}

export function byKey(a: string, b: string): number {
  return Buffer.compare(Buffer.from(keyOf(a)), Buffer.from(keyOf(b)));
}

/** All rows of a SKU are rejected where they give it two brands. */
export function readRecords({ records, warehouse, prefix = '' }: DatedFeed): ReadRecord[] {
  const rows = records.map((record) => prefixed(readRecord(record, warehouse), prefix));
  const brands = new Map<string, Set<string>>();
  for (const { sku, rejected, values } of rows) {
    const brand = values.find(([field]) => field === 'brand')?.[1];
    if (sku !== null && !rejected && brand) brands.set(keyOf(sku), new Set(brands.get(keyOf(sku))).add(brand));
  }
  return rows.map((row) => {
    const given = [...(brands.get(keyOf(row.sku ?? '')) ?? [])];
    return given.some((a) => given.some((b) => !brandsShareAWord(a, b))) ? { ...row, rejected: true } : row;
  });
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
  const record = Object.fromEntries(Object.entries(whole).filter((entry) => !isTerm(entry)));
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
