/** A line as people write it. Each stretch of it is tried as the number, and the catalog says which to believe. */

import { LIMITS } from '../../model/limits.ts';
import { quote } from '../cells/cell.ts';
import { wordsIn } from '../columns/header-words.ts';
import { CURRENCY, FIGURE, STRENGTH, strengthOf } from './evidence.ts';
import { anyOf, wordIn } from './vocabulary.ts';

/** Where the quantity stands, seen from the number. */
export type Side = 'before' | 'after' | 'none';

/** What a line asks for. With a `doubt`, it has to be asked back. */
export interface Wish {
  sku: string;
  quantity?: string | undefined;
  /** Such as "quantity x number". */
  pattern?: string;
  doubt?: string;
  /** The option that settles the doubt. */
  option?: string;
}

export interface LineContext {
  known: ReadonlySet<string>;
  /** As the user stated it. */
  side: Side | undefined;
  /** In a signature or a letterhead, only what is clearly ordered counts. */
  isAside: boolean;
}

interface Stretch {
  text: string;
  start: number;
  end: number;
}

interface Figure {
  text: string;
  side: Side;
  /** By an x, a unit or a word such as "qty". */
  isMarked: boolean;
  /** Next to the number, or set off at an end of the line. */
  isInPlace: boolean;
}

const LONGEST_LINE = 500;
const PIECES_IN_A_NUMBER = 6;
const NUMBERS_TRIED = 4;

const BULLET = new RegExp(
  `^(?:[>•·▪●◦‣] ?|[-–—*+](?: |(?=\\p{L}))|\\(?(?:\\d{1,3}|[a-z])\\) ?|#?\\d{1,3}\\.(?: |(?=\\p{L}))|#\\d{1,2}:? |${anyOf('position')}\\.? ?\\d{1,3}[.:)]? (?=.*\\d)| )+`,
  'iu',
);
const PIECE =
  /(?<![^\s(])\d+x(?=\S)|x\d+(?!\S)|[^\s,;:|()[\]"“”„*×=!?#]+?(?=\.?(?:[\s,;:|()[\]"“”„*×=!?#]|$)|x\d+(?!\S))/giu;
const NO_QUANTITY = new RegExp(
  [
    `(?:${CURRENCY}|@) ?\\d[\\d.,]*`,
    `(?<![\\d.,])\\d[\\d.,]* ?(?:${CURRENCY}|%|(?:mm|cm|kg|ml|v)(?!\\p{L}))`,
    '(?<![\\d.,])\\d+(?: ?[x×] ?\\d+)+(?![.,]?\\d)',
    '(?<!\\d)\\d{1,4}[./-]\\d\\d?[./-]\\d{2,4}',
  ].join('|'),
  'giu',
);
const FIGURES = new RegExp(
  `(?<![\\p{L}\\d/]|\\d[.,-]|\\p{L}-)(?<lead>(?:[x×*]|${anyOf('quantity')}\\.? ?[:=]?) ?)?(?<text>${FIGURE})(?<unit> ?(?:[x×*]|${anyOf('unit')}\\.?))?(?![\\p{L}\\d/]|[.,-]\\d)`,
  'giu',
);
const LABEL = new RegExp(
  `^(?:${anyOf('label')}(?:\\.? ?:|\\.? [+(#\\d])|[+(]?0\\d{1,4}[) /-]+\\d{3}[\\d /-]{3,}$|\\+\\d)`,
  'iu',
);
const BETWEEN_WISHES = new RegExp(`[,;] | [+&] | ${anyOf('and')} `, 'iu');
const STOCK_WORD = wordIn('stock');
const FIRST_WORD = /^\p{L}+(?![\p{L}\d-])/u;
const FAREWELL = wordIn('farewell');
const COURTESY = wordIn('greeting', 'farewell');
const REFUSAL = wordIn('refusal');
const VAGUE_COUNT = new RegExp(`${wordIn('spelled').source}|(?<!\\S)\\d{1,4}[-–]\\d{1,4}(?!\\S)`, 'iu');
const PACKS = new RegExp(`\\d (?:x )?${wordIn('pack').source}`, 'iu');
const HAS_WORD = /[\p{L}\d]/u;

export function isCourtesy(line: string): boolean {
  return COURTESY.test(line);
}

export function isFarewell(line: string): boolean {
  return FAREWELL.test(line) && !/\d/.test(line);
}

/** A row of totals, a telephone number, or a line of an e-mail's head. */
export function isLabelled(line: string): boolean {
  const words = wordsIn(FIRST_WORD.exec(line)?.[0] ?? '');
  return LABEL.test(line) || (words.length > 0 && words.every(({ kind }) => kind === 'total'));
}

/** The texts that `wishesIn` needs the catalog's word on. */
export function candidatesIn(line: string): string[] {
  return line.length > LONGEST_LINE ? [] : [line, ...stretchesOf(bare(line)).map(({ text }) => text)];
}

/** None for a line that is no order line. */
export function wishesIn(line: string, context: LineContext): Wish[] {
  if (line.length > LONGEST_LINE) {
    return /\d/.test(line)
      ? [{ sku: line, doubt: `The line is longer than ${LONGEST_LINE} characters; split it.` }]
      : [];
  }
  const { known } = context;
  const text = bare(line);
  if (known.has(line) && line !== text) return [{ sku: line, pattern: 'number' }];
  const stretches = stretchesOf(text);
  const certain = outermost(stretches.filter(({ text }) => strengthOf(text, known) === STRENGTH.certain));
  if (isLabelled(text) && !known.has(text) && certain[0]?.start !== 0) return [];
  const clauses = text.split(BETWEEN_WISHES).filter((clause) => /\d/.test(clause));
  if (clauses.length > 1 && !known.has(text)) {
    const wishes = clauses.map((clause) => wishIn(clause.trim(), context));
    const isWhole = (wish: Wish | undefined): wish is Wish =>
      wish !== undefined &&
      !wish.doubt &&
      strengthOf(wish.sku, known) >= (wish.quantity ? STRENGTH.lookalike : STRENGTH.plain);
    if (wishes.every(isWhole)) return wishes;
  }
  const wish = wishIn(text, context);
  return wish ? [wish] : [];
}

function bare(line: string): string {
  return line.replace(/\s/g, ' ').replace(/ {3,}/g, '  ').replace(BULLET, '');
}

function stretchesOf(line: string): Stretch[] {
  const pieces = [...line.matchAll(PIECE)];
  const stretches = pieces.flatMap(({ index: start }, at) =>
    pieces.slice(at, at + PIECES_IN_A_NUMBER).flatMap((last, more) => {
      const end = last.index + last[0].length;
      const text = line.slice(start, end);
      return text !== line && (more < 2 || /\d/.test(text)) ? { text, start, end } : [];
    }),
  );
  return [{ text: line, start: 0, end: line.length }, ...stretches].filter(
    ({ text }) => text.length <= LIMITS.skuLength,
  );
}

function outermost(stretches: readonly Stretch[]): Stretch[] {
  return stretches.filter(
    (one) => !stretches.some((other) => other !== one && other.start <= one.start && other.end >= one.end),
  );
}

function wishIn(line: string, context: LineContext): Wish | undefined {
  const { known, side, isAside } = context;
  const [, shorter = ''] = /^(.*[^ ,])[ ,]+\d+$/.exec(line) ?? [];
  const mayEndInQuantity = strengthOf(shorter, known) >= STRENGTH.plain;
  const stretches = stretchesOf(line).filter(({ text }) => !(side === 'after' && mayEndInQuantity && text === line));
  for (const strength of [STRENGTH.certain, STRENGTH.plain, STRENGTH.lookalike, STRENGTH.short]) {
    const numbers = stretches.filter(({ text }) => strengthOf(text, known) === strength);
    const wishes = outermost(numbers)
      .slice(0, NUMBERS_TRIED)
      .flatMap((number) => wishAround(number, line, strength, context) ?? []);
    const [wish, rival] = wishes;
    if (!wish) continue;
    if (side) return wish;
    if (rival && rival.sku !== wish.sku) return whichNumber(line, wish.sku, rival.sku, wish.quantity === rival.sku);
    const { sku, quantity = '', pattern } = wish;
    if (pattern === 'quantity number' && /^\d+$/.test(sku) && known.has(quantity))
      return whichNumber(line, quantity, sku, true);
    return sku === line && mayEndInQuantity ? whichNumber(line, sku, shorter, true) : wish;
  }
  return wishWithoutNumber(line, isAside);
}

function whichNumber(line: string, one: string, other: string, isSettledByColumns: boolean): Wish {
  const question = `Is the part number ${quote(one)} or ${quote(other)}?`;
  if (!isSettledByColumns) return { sku: line, doubt: `${question} Write one part on each line.` };
  const doubt = `${question} Write the quantity as in "2 pcs", or give \`columns\` sku,quantity or quantity,sku, or sku alone.`;
  return { sku: line, doubt, option: 'columns' };
}

/** The line with this stretch as its number, if it can be read so. */
function wishAround(
  { text: sku, start, end }: Stretch,
  line: string,
  strength: number,
  context: LineContext,
): Wish | undefined {
  const { side, isAside } = context;
  const [before, after] = [line.slice(0, start), line.slice(end)];
  const all = [...figuresIn(before, 'before'), ...figuresIn(after, 'after')];
  const figures = all.filter((figure) => side === undefined || figure.side === side);
  const marked = figures.filter(({ isMarked }) => isMarked);
  const placed = figures.filter(({ isInPlace, text }) => isInPlace && !/[.,]\d\d$/.test(text));
  const [figure, rival] = marked.length > 0 ? marked : placed;

  if (strength < STRENGTH.certain) {
    // Prose, addresses and dates are full of words and figures that happen to be numbers.
    const isAlone = !/\p{L}/u.test(before + after);
    const isFirst = !/\p{L}/u.test(before) && /\d/.test(sku) && strength > STRENGTH.short && !isAside;
    const isCounted = marked.some(({ isInPlace }) => isInPlace) && (/\d/.test(sku) || !/(?:^| )\p{Ll}{2}/u.test(sku));
    const isCode = /\p{Lu}/u.test(sku) && /\d/.test(sku) && figure !== undefined && !isAside;
    if (!isAlone && !isFirst && !isCounted && !isCode) return undefined;
    if (/^\d+$/.test(sku) && isSpokenFor(before, after, figure)) return undefined;
    if (side && side !== 'none' && !figure && all.length > 0) return undefined;
  }
  if (side === 'none' && strength === STRENGTH.short && HAS_WORD.test(after)) return undefined;
  const rest = `${before} ${after}`;
  if (REFUSAL.test(rest)) return { sku, doubt: `Is ${quote(sku)} ordered? Write only the quantity and the number.` };
  if (PACKS.test(rest) || (!figure && VAGUE_COUNT.test(rest))) {
    return { sku, doubt: `How many pieces are wanted? Write it as in "2 x ${sku}".` };
  }
  if (figures.length === 0) return { sku, pattern: 'number' };

  if (figure && rival && !figure.isMarked && figure.side !== rival.side) {
    const doubt = `Is the quantity ${figure.text} or ${rival.text}? Give \`columns\` quantity,sku or \`columns\` sku,quantity.`;
    return { sku, doubt, option: 'columns' };
  }
  const contested = figure && !figure.isInPlace && placed.length > 0;
  const isRun = figure && !figure.isMarked && /^\W*\d+ +\d+(?![.,]?\d)/.test(figure.side === 'after' ? after : '');
  const isStock = STOCK_WORD.test(figure?.side === 'before' ? before : rest);
  if (!figure || rival || contested || isRun || isStock) {
    const shown = figures.slice(0, 3).map(({ text }) => text);
    return { sku, doubt: `Is the quantity ${shown.join(' or ')}? Write only that, as in "2 x ${sku}".` };
  }
  return { sku, quantity: figure.text, pattern: patternOf(figure.side, figure.isMarked) };
}

export function patternOf(side: Side, isMarked: boolean): string {
  return (side === 'before' ? ['quantity', 'number'] : ['number', 'quantity']).join(isMarked ? ' x ' : ' ');
}

const UNIT_NEXT = new RegExp(`^ ?(?:${anyOf('unit')}(?!\\p{L})|${CURRENCY}|[.,]\\d\\d(?!\\d)\\D)`, 'iu');
const QUANTITY_LAST = new RegExp(`(?:${anyOf('quantity')}\\.? ?[:=]?|${CURRENCY}) ?$`, 'iu');

/** Whether the words beside a figure make it a quantity or a price. */
function isSpokenFor(before: string, after: string, quantity: Figure | undefined): boolean {
  return UNIT_NEXT.test(after) || QUANTITY_LAST.test(before) || (!quantity && /^ ?[x×] \p{L}/iu.test(after));
}

function figuresIn(part: string, side: Side): Figure[] {
  const text = part.replace(NO_QUANTITY, ' ¤ ');
  return [...text.matchAll(FIGURES)].flatMap(({ 0: whole, index, groups = {} }) => {
    const [left, right] = [text.slice(0, index), text.slice(index + whole.length)];
    const isNext = !HAS_WORD.test(side === 'before' ? right.replace(/^ (?:of|de|di|von|van) /i, '') : left);
    const isSetOff = side === 'after' && /(?:[,;:=|]| [-–—]| ) $/.test(left) && !HAS_WORD.test(right);
    const isNegative = /(?:^|\s)-$/.test(left) && side === 'after';
    const isMarked = groups.lead !== undefined || groups.unit !== undefined;
    return { text: (isNegative ? '-' : '') + groups.text, side, isMarked, isInPlace: isNext || isSetOff };
  });
}

/** Nothing in the line is known or looks like a number, but a quantity or capitals may still show that it orders something. */
function wishWithoutNumber(line: string, isAside: boolean): Wish | undefined {
  const figures = [...line.matchAll(FIGURES)];
  const marked = figures.find(({ groups }) => groups?.lead ?? groups?.unit);
  const listed = /^([^\s,;:]+)[,;] ?(\d+)$/.exec(line);
  if (listed) return { sku: listed[1] as string, quantity: listed[2], pattern: 'number quantity' };
  if (marked) {
    const pattern = patternOf(marked.index === 0 ? 'before' : 'after', true);
    return { sku: line.replace(marked[0], '').trim(), quantity: marked.groups?.text, pattern };
  }
  if (isAside) return undefined;
  if (/^\d{1,3} \p{L}/u.test(line)) return { sku: line, doubt: 'The line has no part number.' };
  const isWord = /^\p{L}[\p{L}_/-]*$/u.test(line);
  const isCode = !/\p{Ll}/u.test(line) && /\p{L}/u.test(line) && /\d/.test(line);
  return (isWord || isCode) && !isCourtesy(line) ? { sku: line, pattern: 'number' } : undefined;
}
