/** What shows that a text is a part number, or a quantity. */

import { LIMITS } from '../../model/limits.ts';
import { anyOf } from './vocabulary.ts';

/** Gives those of the texts that the catalog knows as numbers. */
export type KnownAmong = (texts: readonly string[]) => Promise<ReadonlySet<string>>;

/** A short number is weak even where it is known: a catalog with a part 2 also knows every quantity of 2. */
export const STRENGTH = { none: 0, short: 1, lookalike: 2, plain: 3, certain: 4 } as const;

export const FIGURE = "\\d{1,3}(?:[ '\u00a0\u202f]000)+|\\d{1,12}(?:[.,]\\d{1,4}){0,3}";
export const CURRENCY = '(?:\\p{Sc}|(?<!\\p{L})(?:eur|euros?|usd|gbp|pln|chf|zł)(?!\\p{L}))';

const MEASURE = `(?:x|${anyOf('unit')}|mm|cm|m|kg|g|l|ml|v|w|ah|st|nd|rd|th|am|pm)`;
const NO_NUMBER = new RegExp(
  `^(?:x?[\\d.,]+${MEASURE}|x\\d+|\\d{1,4}([./-])\\d\\d?\\1\\d{2,4}|\\d{1,3}|\\d+[.,]\\d+)$|[@:]|^\\+|^www`,
  'iu',
);
const COUNTED = new RegExp(`^(?:[x×] ?)?(-?\\d[\\d.,'\\s]{0,20}?) ?(?:[x×]|${anyOf('unit')}\\.?)?$`, 'iu');

export function strengthOf(text: string, known: ReadonlySet<string>): number {
  if (!known.has(text)) return looksLikeNumber(text) ? STRENGTH.lookalike : STRENGTH.none;
  if (/^\d{1,3}$/.test(text)) return STRENGTH.short;
  return /^(?:\d+|[\p{L} ]+)$/u.test(text) ? STRENGTH.plain : STRENGTH.certain;
}

function looksLikeNumber(text: string): boolean {
  return text.length <= LIMITS.skuLength && /\d/.test(text) && !/[\s,;()]/.test(text) && !NO_NUMBER.test(text);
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
