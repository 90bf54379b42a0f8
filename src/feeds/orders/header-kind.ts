/** What a header of an order says, by the same words as a feed's. */
import { knownHeader, PLAIN } from '../columns/header-names.ts';
import { type WordKind, wordsIn } from '../columns/header-words.ts';

/** `sku` names the part number beyond doubt, and `number` may name it. `other` is neither it nor the quantity. */
export type HeaderKind = 'sku' | 'number' | 'ordered' | 'quantity' | 'units' | 'amount' | 'other' | 'unknown';

/** The surest first. */
export const QUANTITY_KINDS: HeaderKind[] = ['ordered', 'quantity', 'units'];

/** In a feed, these may mean something else. */
const COUNT = /^(?:count|off|st|ud)\.?$/i;
const AROUND_A_COUNT: WordKind[] = ['quantity', 'unit', 'number', 'to', 'total'];
const WANTED: WordKind[] = ['order', 'wanted'];
const NEITHER: WordKind[] = [
  ...(['total', 'stock', 'available', 'warehouse', 'minimum', 'pack', 'date', 'position'] as const),
  ...(['price', 'cost', 'amount', 'rate', 'net', 'gross', 'tax', 'discount'] as const),
];

export function namesNumber(kind: HeaderKind): boolean {
  return kind === 'sku' || kind === 'number';
}

export function headerKind(header: string): HeaderKind {
  const listed = knownHeader(header);
  if (listed?.role === 'sku') return listed.score === PLAIN ? 'sku' : 'number';
  // A quantity to some customers, and money to others.
  if (/^(?:order )?amount(?: ordered)?$/i.test(header.trim())) return 'amount';
  const kinds: WordKind[] = wordsIn(header.replace(/\bbuy\b/i, 'order')).flatMap(({ kind }) =>
    kind === 'filler' ? [] : kind,
  );
  const has = (...some: WordKind[]): boolean => some.some((kind) => kinds.includes(kind));
  const isMadeOf = (...some: WordKind[]): boolean => kinds.length > 0 && kinds.every((kind) => some.includes(kind));
  if (header.trim() === '#' || (isMadeOf('order', 'number') && has('order') && has('number'))) return 'other';
  if (isMadeOf('product', 'number', 'ref', 'sku') || /^mpn$/i.test(header)) return 'number';
  if (COUNT.test(header)) return /^c/i.test(header) ? 'quantity' : 'units';
  if (isMadeOf(...WANTED, 'to') && has(...WANTED)) return 'quantity';
  if (isMadeOf(...WANTED, ...AROUND_A_COUNT) && has(...WANTED)) return 'ordered';
  if (isMadeOf(...AROUND_A_COUNT) && has('quantity', 'unit')) return has('quantity') ? 'quantity' : 'units';
  return listed ||
    has(...NEITHER) ||
    /^(?:ean|lp)\b/i.test(header) ||
    (has('other') && !has('product', 'number', 'ref'))
    ? 'other'
    : 'unknown';
}
