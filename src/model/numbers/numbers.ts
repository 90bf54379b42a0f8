/**
 * *Other numbers* are those that a product has beside its SKU, such as EANs. Each kind is one field, whose text is a
 * list: `04152-YZZA1; 90915-10003`.
 */
import { compareKeys, type Key, keyOf, looseKeyOf } from '../keys.ts';
import type { NumberKind, OtherNumber } from '../schemas/index.ts';
import { NUMBER_KINDS } from '../schemas/products.ts';
import { isRealBarcode } from './barcodes.ts';

const BETWEEN = '; ';

export function numbersIn(list: string | null): string[] {
  return list === null ? [] : list.split(BETWEEN);
}

/**
 * Joins numbers into a list. Those that differ only in case, punctuation or leading zeros are kept once, and the text
 * is the same in whatever order they come.
 */
export function listOfNumbers(numbers: readonly string[]): string | null {
  const byLooseKey = new Map(numbers.toSorted(compareKeys).map((number) => [looseOf(number), number]));
  return [...byLooseKey.values()].sort(compareKeys).join(BETWEEN) || null;
}

/** The first of our numbers that is also among theirs, whatever its case, punctuation and leading zeros. */
export function sharedNumber(ours: readonly string[], theirs: readonly string[]): string | undefined {
  const known = new Set(theirs.map(looseOf));
  return ours.find((number) => known.has(looseOf(number)));
}

export function looseOf(number: string): Key {
  return looseKeyOf(keyOf(number));
}

/** The barcodes of a list that can show two products to be the same. */
export function realBarcodesIn(list: string | null): string[] {
  return numbersIn(list).filter(isRealBarcode);
}

export function numbersOf(lists: Readonly<Record<NumberKind, string | null>>): OtherNumber[] {
  const numbers: OtherNumber[] = [];
  if (lists.ean === null && lists.oe === null && lists.mpn === null && lists.alternative === null) return numbers;
  for (const kind of NUMBER_KINDS) for (const number of numbersIn(lists[kind])) numbers.push({ kind, number });
  return numbers;
}

export function isNumberKind(slot: string | undefined): slot is NumberKind {
  return (NUMBER_KINDS as readonly unknown[]).includes(slot);
}
