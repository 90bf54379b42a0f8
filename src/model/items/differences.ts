/** What a write changed in what a SKU shows, in words that a person can read. */

import { keyOf } from '../keys.ts';
import { type Link, sameLinks } from '../links/links.ts';
import { FIELDS, type PriceBreak } from '../rows/row.ts';
import type { FieldChange, Offer } from '../schemas/index.ts';
import { shortened } from '../text.ts';
import { sameEntries, type View } from './view.ts';

const OFFER = 'offer:';
/** A source's name may hold colons, and so may an attribute's. */
const STOCK_FIELD = /^(?:offer:(?:(?!:attribute:).)+:)?stock:/;

export function changesBetween(before: View, after: View): FieldChange[] {
  const [old, now] = [valuesOf(before, after), valuesOf(after, before)];
  const changes: FieldChange[] = [];
  if (before.isProduct && after.isProduct && before.sku !== after.sku) {
    changes.push({ field: 'sku', from: before.sku, to: after.sku });
  }
  for (const name of new Set([...now.keys(), ...old.keys()])) {
    const [oldField, from] = old.get(name) ?? [name, null];
    const [field, to] = now.get(name) ?? [oldField, null];
    if (from !== to) changes.push({ field, from, to });
  }
  return changes;
}

/**
 * The values of a view as text, without most of those that the other view has too. They are mapped by key, so that a
 * warehouse whose spelling has changed is still the same warehouse.
 */
function valuesOf(view: View, other: View): Map<string, [field: string, value: string]> {
  const values = new Map<string, [string, string]>();
  const add = (field: string, value: string | null): unknown =>
    value !== null && values.set(keyOf(field), [field, value]);
  const areAlike = view.isProduct === other.isProduct && view.isArchived === other.isArchived;
  for (const field of view.isProduct ? FIELDS : [])
    if (!areAlike || view[field] !== other[field]) add(field, view[field]);
  if (view.breaks) add('breaks', describeBreaks(view.breaks));
  if (view.isArchived) add('status', 'archived');
  if (view.links.length > 0 && !sameLinks(view.links, other.links))
    add('successors', view.links.map(describeLink).join(', '));
  for (const { name, value } of view.stock) add(`stock:${name}`, String(value));
  if (sameEntries(view.attributes, other.attributes)) return values;
  for (const { name, value } of view.attributes) add(`attribute:${name}`, value);
  return values;
}

/**
 * The changes in a source's existing offer, such as `offer:acme:price`. A change is left out if the product itself
 * changed in the same way, and so is already in `told`.
 */
export function offerChanges(before: Offer, after: Offer, told: readonly FieldChange[]): FieldChange[] {
  const [old, now] = [valuesOfOffer(before), valuesOfOffer(after)];
  return [...new Set([...now.keys(), ...old.keys()])].flatMap((field) => {
    const [from = null, to = null] = [old.get(field), now.get(field)];
    const isTold = from === to || told.some((change) => keyOf(change.field) === keyOf(field) && change.to === to);
    return isTold ? [] : { field: offerField(after.source, field), from, to };
  });
}

function valuesOfOffer({
  source,
  stock,
  attributes = {},
  breaks,
  announced,
  ...plain
}: Offer): Map<string, string | null> {
  const named = (prefix: string, values: object): [string, string | null][] =>
    Object.entries(values).map(([name, value]) => [prefix + name, value === null ? null : String(value)]);
  return new Map([
    ...named('', plain),
    ['breaks', breaks ? describeBreaks(breaks.map(({ min_quantity, price }) => [min_quantity, price])) : null],
    ['announced', announced?.map(({ price, price_from }) => `${price} from ${price_from}`).join(', ') ?? null],
    ...named('stock:', stock),
    ...named('attribute:', attributes),
  ]);
}

function describeBreaks(breaks: readonly PriceBreak[]): string {
  return breaks.map(([from, price]) => `${from}+: ${price ?? 'on request'}`).join(', ');
}

export function offerField(source: string, field: string): string {
  return `${OFFER}${source}:${field}`;
}

export function isOfOffer({ field }: FieldChange): boolean {
  return field.startsWith(OFFER);
}

export function isOfStock({ field }: FieldChange): boolean {
  return STOCK_FIELD.test(field);
}

export function describeLink({ sku, quantity, kind, twoWay, from, until }: Link): string {
  const terms = [kind === 'and' && 'kit', twoWay && 'two-way', from && `from ${from}`, until && `until ${until}`];
  const stated = terms.filter(Boolean).join('; ');
  return `${quantity === 1 ? '' : `${quantity} × `}${sku}${stated && ` (${stated})`}`;
}

/** A sentence for each link that had no last day before the write, and now has one or is gone. */
export function replacedLinks(sku: string, before: View, after: View): string[] {
  const openEnded = after.links.filter(({ until }) => until === null);
  const keys = new Set(openEnded.map(({ key }) => key));
  const now = openEnded.length === 0 ? 'it has no successor' : `it is replaced by ${someOf(openEnded)}`;
  return before.links
    .filter(({ key, until }) => until === null && !keys.has(key))
    .map((link) => `${sku} was replaced by ${link.sku}; now ${now}`);
}

const NAMED_SUCCESSORS = 10;

function someOf(links: readonly Link[]): string {
  const named = links.slice(0, NAMED_SUCCESSORS).map(({ sku }) => sku);
  return named.join(', ') + (links.length > named.length ? ` and ${links.length - named.length} more` : '');
}

export function withShortValues({ field, from, to }: FieldChange, most: number): FieldChange {
  return { field, from: from && shortened(from, most), to: to && shortened(to, most) };
}
