/** What shows that a text is a part number, or a quantity. */

import { LIMITS } from '../../model/limits.ts';
import { anyOf } from './vocabulary.ts';

/** The catalog's word on some texts. */
export interface Known {
  /** It is a SKU or an EAN, or a number that some link names. */
  has(text: string): boolean;
  /** It is a known number in another spelling, or some part's OE number or the like. */
  hasNearly(text: string): boolean;
}

export type KnownAmong = (texts: readonly string[]) => Promise<Known>;

/** A short number is weak even where it is known: a catalog with a part 2 also knows every quantity of 2. */
export const STRENGTH = { none: 0, short: 1, lookalike: 2, near: 3, plain: 4, certain: 5 } as const;

export const FIGURE = "\\d{1,3}(?:[ '\u00a0\u202f]000)+|\\d{1,12}(?:[.,]\\d{1,4}){0,3}";
export const CURRENCY = '(?:\\p{Sc}|(?<!\\p{L})(?:eur|euros?|usd|gbp|pln|chf|zł)(?!\\p{L}))';

const MEASURE = `(?:x|${anyOf('unit', 'measure')}|st|nd|rd|th|h\\d\\d)`;
const NO_NUMBER = new RegExp(
  `^(?:x?[\\d.,]+${MEASURE}|(?:x|${anyOf('quantity')}) ?\\d+|\\d{1,4}([./-])\\d\\d?\\1\\d{2,4}|\\d{1,3}|\\d+[.,]\\d+)$|[@:]|\\p{Sc}|^\\+|^www`,
  'iu',
);
/** Of all that has a space in it, only such as "BK 310" looks like a number. */
const NUMBER_SHAPE = /^(?:\p{Lu}{2,4} (?=\d\d))?[^\s,;()]+(?<!\.)$/u;
const LOOSE_END = /^[^\p{L}\d]|[^\p{L}\d]$/u;
const COUNTED = new RegExp(`^(?:[x×] ?)?(-?\\d[\\d.,'\\s]{0,20}?) ?(?:[x×]|${anyOf('unit')}\\.?)?$`, 'iu');

export function strengthOf(text: string, known: Known): number {
  if (known.has(text)) {
    if (/^(?:\d{1,3}x?|x\d{1,3})$/i.test(text)) return STRENGTH.short;
    return /^(?:\d+|[\p{L} ]+)$/u.test(text) ? STRENGTH.plain : STRENGTH.certain;
  }
  if (!/\d/.test(text) || text.length > LIMITS.skuLength || NO_NUMBER.test(text)) return STRENGTH.none;
  // Without their spaces, any two small figures would spell some number.
  if (known.hasNearly(text) && /\p{L}|(?:\d\D*){6}/u.test(text) && !LOOSE_END.test(text)) return STRENGTH.near;
  return NUMBER_SHAPE.test(text) ? STRENGTH.lookalike : STRENGTH.none;
}

/** The figure in `2`, `2 pcs` or `x2`. */
export function figureIn(cell: string): string | undefined {
  return COUNTED.exec(cell)?.[1];
}

/** 1, 2, 3 or 10, 20, 30. */
export function arePositions(cells: readonly string[]): boolean {
  const step = Number(cells[0]);
  return cells.length > 1 && [1, 10].includes(step) && cells.every((cell, at) => Number(cell) === step * (at + 1));
}
