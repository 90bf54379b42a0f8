/** Turns a row into what it says about each SKU that it names. */
import { ATTRIBUTES, type LinkStatement, type Slot, STOCK, type Statement, type Value, WITHDRAWN } from './facts.ts';
import { type Key, keyOf } from './keys.ts';
import { LIMITS } from './limits.ts';
import { appended } from './lists.ts';
import { FIELDS, listsProducts, type RejectedRow, type Row } from './row.ts';
import type { Stamp } from './stamps.ts';

/** The feed that a row belongs to. */
export interface Origin {
  source: Key;
  feed: Stamp;
  full: boolean;
}

/** What one row says about one SKU. */
export interface Change {
  key: Key;
  statement: Statement | null;
  links: LinkStatement[];
  /** How a link spells the SKU. */
  spelling: string | undefined;
  chain: readonly string[] | undefined;
  sparesStock: boolean;
}

function changeFor(key: Key, statement: Statement | null, spelling?: string): Change {
  return { key, statement, links: [], spelling, chain: undefined, sparesStock: false };
}

/** The row's own SKU comes first. A link is kept by its old end alone, so no row waits for another. */
export function changesOf(row: Row, line: number, { feed, full }: Origin, copyChain: boolean): Change[] {
  const withdraws = full || row.replaces === true;
  const own = row.sku === null ? null : changeFor(keyOf(row.sku), { feed, line, values: valuesOf(row, withdraws) });
  const changes = own ? [own] : [];
  for (const link of row.links) {
    const key = own && link.old === row.sku ? own.key : keyOf(link.old);
    if (link.new !== null && keyOf(link.new) === key) continue;
    const change = key === own?.key ? own : changeFor(key, null, link.old);
    change.links = appended(change.links, { feed, to: link.new, line: link.terms ? line : 0, terms: link.terms });
    if (change !== own) changes.push(change);
  }
  // A row that names a successor replaces the earlier ones by that alone, and only once its link counts.
  if (own?.links.length === 0 && withdraws && row.columns.links) {
    own.links = [{ feed, to: WITHDRAWN, line: 0, terms: undefined }];
  }
  if (copyChain && row.chain) addChainCopies(changes, row.chain);
  return changes;
}

function addChainCopies(changes: Change[], chain: readonly string[]): void {
  if (chain.length < 2 || chain.length > LIMITS.chainCopy) return;
  const newest = keyOf(chain.at(-1) as string);
  if (!changes.some(({ key }) => key === newest)) changes.push(changeFor(newest, null));
  for (const change of changes) change.chain = chain;
}

function valuesOf(row: Row, withdraws: boolean): Record<Slot, Value> {
  const { columns } = row;
  const values: Record<Slot, Value> = { sku: row.sku };
  if (listsProducts(columns)) values.listed = true;
  for (const field of FIELDS) {
    const value = row.fields[field];
    if (value !== undefined) values[field] = value;
    else if (withdraws && columns.fields.includes(field)) values[field] = WITHDRAWN;
  }
  if (withdraws) {
    if (columns.attributes === 'all') values[ATTRIBUTES] = WITHDRAWN;
    else for (const name of columns.attributes) values[ATTRIBUTES + keyOf(name)] = WITHDRAWN;
  }
  if (row.attributes) addNamed(values, ATTRIBUTES, row.attributes);
  if (row.stock) addNamed(values, STOCK, row.stock);
  return values;
}

/** An empty name with `null` empties the whole family. */
function addNamed(values: Record<Slot, Value>, family: string, entries: [string, string | number | null][]): void {
  for (const [name, value] of entries) values[family + keyOf(name)] = value === null ? null : [name, value];
}

/** A rejected row still counts as listed, and withdraws nothing: a typing error must not discontinue a product. */
export function changesOfRejected(row: Pick<RejectedRow, 'sku' | 'columns'>, line: number, origin: Origin): Change[] {
  const lists = listsProducts(row.columns);
  // Whatever its own columns: another row may give the feed stock columns.
  const sparesStock = origin.full;
  if (row.sku === null || !(lists || sparesStock)) return [];
  const statement = lists ? { feed: origin.feed, line, values: { listed: true } as const } : null;
  return [{ ...changeFor(keyOf(row.sku), statement), sparesStock }];
}

/** The length that `LIMITS.rowLength` bounds. */
export function lengthOf(row: Row): number {
  let length = 0;
  for (const field of FIELDS) length += row.fields[field]?.length ?? 0;
  if (row.attributes) for (const [name, value] of row.attributes) length += name.length + (value?.length ?? 0);
  if (row.stock) for (const [warehouse] of row.stock) length += warehouse.length;
  return length;
}
