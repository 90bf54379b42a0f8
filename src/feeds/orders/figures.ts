/** The figures beside a number, and what speaks for each being its quantity. */

import { CURRENCY, FIGURE } from './evidence.ts';
import { anyOf, wordIn } from './vocabulary.ts';

/** Where the quantity stands, seen from the number. */
export type Side = 'before' | 'after' | 'none';

export interface Figure {
  text: string;
  side: Side;
  /** By an x, a unit or a word such as "qty". */
  isMarked: boolean;
  /** No word parts it from the number. */
  isNext: boolean;
  /** It follows a dash, a colon or a word such as "need", or begins the line. So it belongs to no word, as in "Golf 4". */
  isSetOff: boolean;
  /** It stands where quantities do. */
  isInPlace: boolean;
  /** It counts something that is for the part, or may be a piece of a figure such as 1 500 or 2+1. */
  isDoubtful: boolean;
}

const NO_QUANTITY = new RegExp(
  [
    `(?:${CURRENCY}|@) ?\\d[\\d.,]*`,
    `(?<![\\d.,])\\d[\\d.,]* ?(?:${CURRENCY}|[%°]|${anyOf('measure')}(?![\\p{L}\\d-]))`,
    '(?<![\\d.,]|\\p{L}-)\\d+(?: ?[x×] ?\\d+)+(?![.,]?\\d)',
    '(?<!\\d)\\d{1,4}[./-]\\d\\d?[./-]\\d{2,4}',
    '(?<!\\d)\\d\\d?:\\d\\d(?!\\d)',
  ].join('|'),
  'giu',
);
export const FIGURES = new RegExp(
  `(?<![\\p{L}\\d/]|\\d[.,-]|\\p{L}-)(?<lead>(?:[x×*]|${anyOf('quantity')}\\.? ?[:=]?) ?)?(?<text>${FIGURE})(?<unit> ?(?:[x×*]|${anyOf('unit')}\\.?))?(?![\\p{L}\\d/]|[.,-]\\d)`,
  'giu',
);
export const HAS_WORD = /[\p{L}\d]/u;
const OF = new RegExp(`^(?: ${anyOf('of')}(?= ))+`, 'iu');
const SET_OFF = new RegExp(`(?:[,;:=|(]| [-–—]|  |${wordIn('request', 'and').source}) ?$`, 'iu');
/** What a part is called may stand between its quantity and its number. */
const NAME = /^(?: [\p{L}'’.-]+){1,4}:? +[(#]?$/u;
const PURPOSE = wordIn('purpose');
const UNIT_NEXT = new RegExp(`^ ?(?:${anyOf('unit')}(?!\\p{L})|${CURRENCY}|[.,]\\d\\d(?!\\d)\\D)`, 'iu');
const QUANTITY_LAST = new RegExp(`(?:${anyOf('quantity')}\\.? ?[:=]?|${CURRENCY}) ?$`, 'iu');

/** `part` is all of the line on that side of the number. */
export function figuresIn(part: string, side: Side): Figure[] {
  const text = part.replace(NO_QUANTITY, ' ¤ ');
  return [...text.matchAll(FIGURES)].map(({ 0: whole, index, groups = {} }) => {
    const [left, right] = [text.slice(0, index), text.slice(index + whole.length)];
    const isBefore = side === 'before';
    const between = isBefore ? right.replace(OF, '') : left;
    const isMarked = groups.lead !== undefined || groups.unit !== undefined;
    const isNext = !HAS_WORD.test(between);
    const isSetOff = SET_OFF.test(left) || (isBefore && (!HAS_WORD.test(left) || OF.test(right)));
    const isInPlace = isBefore
      ? (isNext && (isMarked || isSetOff)) || (isSetOff && NAME.test(between) && !/\d{4}/.test(whole))
      : isNext || (isSetOff && !HAS_WORD.test(right));
    const sign = !isBefore && /(?:^|\s)-$/.test(left) ? '-' : '';
    const isPiece =
      /(?<![\d.,])\d{1,3}\s\d{3}(?!\d)/.test(left.slice(-5) + whole + right.slice(0, 5)) &&
      !/\s/.test(groups.text ?? '');
    const isDoubtful = isPiece || /\d ?\+ ?$/.test(left) || PURPOSE.test(between);
    return { text: sign + groups.text, side, isMarked, isNext, isSetOff, isInPlace, isDoubtful };
  });
}

/** Whether the words on both sides of some digits make them a quantity or a price. */
export function isSpokenFor(before: string, after: string): boolean {
  return UNIT_NEXT.test(after) || QUANTITY_LAST.test(before);
}
