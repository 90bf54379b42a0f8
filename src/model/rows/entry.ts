/** An entry is all that one feed says about one SKU. It holds no time and no line, so equal content gives equal text. */

import {
  ATTRIBUTES,
  type Contribution,
  type LinkStatement,
  preferredSpelling,
  type Slot,
  STOCK,
  STOCK_IN,
  type Value,
  WITHDRAWN,
} from '../items/facts.ts';
import { priceWithBreaks } from '../items/prices.ts';
import { type Key, keyOf } from '../keys.ts';
import { LIMITS } from '../limits.ts';
import { appended, NONE } from '../lists.ts';
import { FULL_LIST, LISTED } from '../merging/delisting.ts';
import type { Stamp } from '../merging/stamps.ts';
import { isNumberKind } from '../numbers/numbers.ts';
import { shortened } from '../text.ts';
import { type Columns, FIELDS, type Field, isSelfLink, type LinkTerms, listsProducts, type Row } from './row.ts';

export interface Entry {
  values?: Record<Slot, Value>;
  links?: EntryLink[];
  /** How links spell a SKU that has no row. */
  spelling?: string;
  chain?: readonly string[];
  /** A full feed has rejected a row of it, and so withdraws none of its stock. */
  rejected?: true;
  /** Its row is a share, which adds to the SKU's other rows. */
  bin?: string | undefined;
}

export type EntryLink = readonly [to: LinkStatement['to'], terms?: LinkTerms];

/** What a feed says of the SKUs that it has no row for. Only a full feed says anything. */
export interface Coverage {
  /** They are not listed. */
  lists: boolean;
  /** They have no stock. */
  stock: boolean;
  /** Its stock, and its list, are those of this warehouse alone. */
  warehouse?: Key | undefined;
}

/** The feed that an entry belongs to. */
export interface Origin extends Coverage {
  source: Key;
  feed: Stamp;
  /** Of its listings and its census. */
  scope: string;
}

export interface EntryRules {
  full: boolean;
  copiesChains: boolean;
  /** The slots by which a row withdraws its attribute columns. */
  attributeSlots(columns: Columns): readonly Slot[];
}

/** What a row says about each SKU that it names, its own first. A link is kept by its old end alone. */
export function entriesOf(row: Row, rules: EntryRules): Map<Key, Entry> {
  const entries = new Map<Key, Entry>();
  const withdraws = rules.full || row.replaces === true;
  const own: Entry = {};
  if (row.sku !== null) {
    own.values = valuesOf(row, withdraws ? rules.attributeSlots(row.columns) : null);
    if (row.bin !== undefined) own.bin = row.bin;
    entries.set(keyOf(row.sku), own);
  }
  for (const link of row.links) {
    if (isSelfLink(link)) continue;
    const key = keyOf(link.old);
    const entry = entries.get(key) ?? {};
    entry.links = appended<EntryLink>(entry.links ?? null, link.terms ? [link.new, link.terms] : [link.new]);
    if (entry !== own) entry.spelling = preferredSpelling(entry.spelling, link.old);
    entries.set(key, entry);
  }
  // A row that names a successor replaces the earlier ones by that alone, and only once its link counts.
  if (withdraws && row.columns.links) own.links ??= [[WITHDRAWN]];
  if (rules.copiesChains && row.chain) addChainCopies(entries, row.chain);
  return entries;
}

function addChainCopies(entries: Map<Key, Entry>, chain: readonly string[]): void {
  if (chain.length < 2 || chain.length > LIMITS.chainCopy) return;
  const newest = keyOf(chain.at(-1) as string);
  if (!entries.has(newest)) entries.set(newest, {});
  for (const entry of entries.values()) entry.chain = chain;
}

/** `withdrawn` is `null` where a blank says nothing. */
function valuesOf(row: Row, withdrawn: readonly Slot[] | null): Record<Slot, Value> {
  const values: Record<Slot, Value> = { sku: row.sku };
  if (listsProducts(row.columns)) values.listed = true;
  if (row.bare) values.bare = row.bare;
  for (const field of FIELDS) {
    const value = row.fields[field];
    if (value !== undefined) values[field] = value;
    else if (withdrawn && row.columns.fields.includes(field)) values[field] = WITHDRAWN;
  }
  if (row.priceUnit && row.fields.price) values.price = [row.priceUnit, row.fields.price];
  if (row.breaks) values.price = priceWithBreaks(row.breaks);
  if (row.stage && row.fields.status) values.status = [row.stage, row.fields.status];
  if (withdrawn) for (const slot of withdrawn) values[slot] = WITHDRAWN;
  if (row.attributes) addNamed(values, ATTRIBUTES, row.attributes);
  if (row.stock) addNamed(values, STOCK, row.stock);
  return values;
}

/** An empty name with `null` empties the whole family. */
function addNamed(values: Record<Slot, Value>, family: string, named: [string, string | number | null][]): void {
  for (const [name, value] of named) values[family + keyOf(name)] = value === null ? null : [name, value];
}

/** A rejected row still counts as listed, and withdraws nothing: a typing error must not discontinue a product. */
export function entryOfRejected(columns: Columns, full: boolean): Entry | null {
  const listing: Entry | null = listsProducts(columns) ? { values: { listed: true } } : null;
  // Whatever its own columns: another row may give the feed stock columns.
  return full ? { ...listing, rejected: true } : listing;
}

/** What the feed says of a SKU, under its stamp. `null` is for a SKU that it has no entry for. */
export function contributionFrom(
  entry: Entry | null,
  { source, feed, lists, stock, warehouse, scope }: Origin,
): Contribution {
  let values = entry?.values;
  const withdrawsStock = stock && !entry?.rejected && values?.[STOCK] === undefined;
  if (lists || withdrawsStock || (scope && values?.listed)) {
    const { listed, ...stated } = values ?? {};
    values = stated;
    if (listed) values[LISTED + scope] = true;
    if (lists) values[FULL_LIST + scope] = true;
    if (withdrawsStock) values[warehouse === undefined ? STOCK : STOCK_IN + warehouse] = WITHDRAWN;
  }
  return {
    source,
    statements: values ? [{ feed, values }] : NONE,
    links: entry?.links?.map(([to, terms]) => ({ feed, to, terms })) ?? NONE,
    spelling: entry?.spelling,
    rebuiltAt: 0,
  };
}

/** Why a row is past a limit, if it is. */
export function excessOf(row: Row): string | null {
  let length = 0;
  // Other numbers count as the attributes that they are too.
  for (const field in row.fields) if (!isNumberKind(field)) length += row.fields[field as Field]?.length ?? 0;
  if (row.attributes) for (const [name, value] of row.attributes) length += name.length + (value?.length ?? 0);
  if (row.stock) for (const [warehouse] of row.stock) length += warehouse.length;
  if (length > LIMITS.rowLength) {
    return `the product is too large: ${length} characters, and the limit is ${LIMITS.rowLength}`;
  }
  if (row.links.length <= LIMITS.successors) return null;
  const successors = row.links.filter((link) => link.old === row.sku && !isSelfLink(link)).length;
  return successors > LIMITS.successors
    ? `the row names ${successors} successors, and the limit is ${LIMITS.successors}`
    : null;
}

export function mixedBrands(sku: string, [one, other]: readonly [string, string]): string {
  const brands = [one, other].map((brand) => JSON.stringify(shortened(brand, 40))).join(' and ');
  return `Rows give ${sku} the brands ${brands}, so they are two parts; keep them apart with \`prefixFrom\` brand.`;
}

export function incomplete(sku: string): string {
  return `Another row of ${sku} is rejected, and its bins or price breaks count only together; mend that one, and import them all.`;
}

export function outgrown(sku: string): string {
  return `${sku} would grow too large: the limits are ${LIMITS.itemLength} stored characters and ${LIMITS.successors} successors`;
}
