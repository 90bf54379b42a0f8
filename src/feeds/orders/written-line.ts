/**
 * A line as people write it. Each stretch of it is tried as the number, and the catalog says which to believe. A line
 * gives no wish only if nothing in it could be a part. Whatever is left open becomes a wish with a doubt.
 */

import { LIMITS } from '../../model/limits.ts';
import type { Attention } from '../../model/schemas/index.ts';
import { quote } from '../cells/cell.ts';
import { wordsIn } from '../columns/header-words.ts';
import { figureIn, type Known, STRENGTH, strengthOf } from './evidence.ts';
import { FIGURES, figuresIn, HAS_WORD, isSpokenFor, type Side } from './figures.ts';
import { anyOf, wordIn } from './vocabulary.ts';

/** What a line asks for. With a `doubt`, it has to be asked back. */
export interface Wish {
  sku: string;
  quantity?: string | undefined;
  /** Such as "quantity x number". */
  pattern?: string;
  doubt?: string;
  /** The option that settles the doubt. */
  option?: string;
  /** What a person should check, though the line can be answered. */
  caution?: Attention;
}

interface LineContext {
  known: Known;
  /** As the user stated it. */
  side: Side | undefined;
  /** A signature or a letterhead is full of figures, so there only a known number or a clear quantity counts. */
  isAside: boolean;
}

interface Stretch {
  text: string;
  start: number;
  end: number;
}

const LONGEST_LINE = 500;
const PIECES_IN_A_NUMBER = 6;
const NUMBERS_TRIED = 4;
const STRONGEST_FIRST = [STRENGTH.certain, STRENGTH.plain, STRENGTH.near, STRENGTH.lookalike, STRENGTH.short];

const BULLET = new RegExp(
  `^(?:[>•·▪●◦‣] ?|[-–—*+](?: |(?=\\p{L}))|\\(?(?:\\d{1,3}|[a-z])\\) ?|#?\\d{1,3}\\.(?: |(?=\\p{L}))|#\\d{1,2}:? |${anyOf('position')}\\.? ?\\d{1,3}[.:)]? (?=.*\\d)| )+`,
  'iu',
);
const PIECE =
  /(?<![^\s(])\d+x(?=\S)|x\d+(?!\S)|[^\s,;:|()[\]"“”„*×=!?#]+?(?=\.?(?:[\s,;:|()[\]"“”„*×=!?#]|$)|x\d+(?!\S))/giu;
const LABEL = new RegExp(
  `^(?:${anyOf('label')}(?: (?:no|nr|n°|number))?(?:\\.? ?:|\\.? [+(#\\d])|[+(]?0\\d{1,4}[) /-]+\\d{3}[\\d /-]{3,}$|\\+\\d)`,
  'iu',
);
const CONJUNCTION = `(?:[+&]|${anyOf('and')})`;
const BEFORE_CLAUSE = new RegExp(`(?=[,;] )|(?<![,;])(?= ${CONJUNCTION} )`, 'iu');
const JOINT = new RegExp(`^[,;]? (?:${CONJUNCTION} )?`, 'iu');
/** "and 3 hoses" is another wish, while ", 3 pcs" belongs to the one before. */
const COUNTS_ANOTHER = new RegExp(
  `^[,;]? (?:${CONJUNCTION} \\d|\\d+ ?x \\S|\\d+ (?!x|${wordIn('unit', 'pack', 'measure', 'greeting').source})\\p{L})`,
  'iu',
);
const STOCK_WORD = wordIn('stock');
const FIRST_WORD = /^\p{L}+(?![\p{L}\d-])/u;
const FAREWELL = wordIn('farewell');
const COURTESY = wordIn('greeting', 'farewell');
const WROTE = new RegExp(`${wordIn('wrote').source}.{0,80}:\\s*$`, 'iu');
const REQUEST = wordIn('request');
const REFUSAL = wordIn('refusal');
const VAGUE_COUNT = new RegExp(`${wordIn('spelled').source}|(?<!\\S)\\d{1,4}(?:[-–]\\d{1,4}|k)(?!\\S)`, 'iu');
const PACKS = new RegExp(`(?:\\d|${anyOf('spelled')}) (?:x )?${wordIn('pack').source}`, 'iu');

export function isCourtesy(line: string): boolean {
  return COURTESY.test(line);
}

export function isFarewell(line: string): boolean {
  return FAREWELL.test(line) && !/\d/.test(line);
}

/** As "On Monday, Sales wrote:" does. */
export function introducesQuotation(line: string): boolean {
  return WROTE.test(line);
}

/** A row of totals, a telephone number, or a line of an e-mail's head. */
export function isLabelled(line: string): boolean {
  return LABEL.test(line) || isTotal(line);
}

function isTotal(line: string): boolean {
  const words = wordsIn(FIRST_WORD.exec(line)?.[0] ?? '');
  return words.length > 0 && words.every(({ kind }) => kind === 'total');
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
  const isAside =
    isLabelled(text) || introducesQuotation(text) || (context.isAside && /\p{L}/u.test(text) && !REQUEST.test(text));
  const wishes = clausesOf(text, known).flatMap((clause) => wishIn(clause, { ...context, isAside }) ?? []);
  const isRefused = REFUSAL.test(text) && !known.has(text);
  return isRefused ? wishes.map(({ sku }) => whetherOrdered(sku)) : wishes;
}

/** Parts the line at commas and at "and", wherever both sides ask for something. */
function clausesOf(line: string, known: Known): string[] {
  const pieces = line.split(BEFORE_CLAUSE);
  if (pieces.length === 1 || known.has(line)) return [line];
  const clauses: string[] = [];
  let hasWish = false;
  for (const piece of pieces) {
    const isWish = COUNTS_ANOTHER.test(piece) || namesPart(piece.replace(JOINT, ''), known);
    clauses.push(isWish && hasWish ? piece.replace(JOINT, '') : (clauses.pop() ?? '') + piece);
    hasWish ||= isWish;
  }
  return clauses;
}

/** Unknown digits by themselves may be the quantity of the part before them, so they name none. */
function namesPart(clause: string, known: Known): boolean {
  const { sku = '', quantity } = wishIn(clause, { known, side: undefined, isAside: false }) ?? {};
  if (strengthOf(sku, known) >= STRENGTH.near || (quantity && strengthOf(sku, known) > STRENGTH.none)) return true;
  return stretchesOf(clause).some(({ text }) => /\p{L}/u.test(text) && isNumber(text, known, STRENGTH.lookalike));
}

function isNumber(text: string, known: Known, least: number): boolean {
  return /\d/.test(text) && strengthOf(text, known) >= least;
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

function isWithin(one: Stretch, other: Stretch): boolean {
  return other !== one && other.start <= one.start && other.end >= one.end;
}

function wishIn(line: string, context: LineContext): Wish | undefined {
  const { known, side } = context;
  const [, shorter = ''] = /^(.*[^ ,])[ ,]+\d+$/.exec(line) ?? [];
  const mayEndInQuantity = strengthOf(shorter, known) >= STRENGTH.plain;
  const all = stretchesOf(line).filter(({ text }) => !(side === 'after' && mayEndInQuantity && text === line));
  // "BK 3001" means the part BK-3001, even where 3001 is a part too.
  const respelled = all.filter(({ text }) => /^\p{L}{2}/u.test(text) && strengthOf(text, known) === STRENGTH.near);
  const stretches = all.filter((one) => /\D/.test(one.text) || !respelled.some((other) => isWithin(one, other)));
  for (const strength of STRONGEST_FIRST) {
    const numbers = stretches.filter(({ text }) => strengthOf(text, known) === strength);
    const [wish, rival] = numbers
      .filter((one) => !numbers.some((other) => isWithin(one, other)))
      .slice(0, NUMBERS_TRIED)
      .flatMap((number) => wishAround(number, line, stretches, context) ?? []);
    if (!wish) continue;
    if (side) return wish;
    if (rival && (rival.sku !== wish.sku || rival.quantity !== wish.quantity))
      return whichNumber(line, wish.sku, rival.sku, wish.quantity === rival.sku);
    const { sku, quantity = '', pattern } = wish;
    if (pattern === 'quantity number' && /^\d+$/.test(sku) && known.has(quantity))
      return whichNumber(line, quantity, sku, true);
    return sku === line && mayEndInQuantity ? whichNumber(line, sku, shorter, true) : wish;
  }
  return wishWithoutNumber(line, stretches, context);
}

/** Whether a cell such as a remark is worth reading as a line. */
export function hasCount(cell: string): boolean {
  return !figureIn(cell) && figuresIn(cell, 'after').some(({ isMarked }) => isMarked);
}

/** The known parts that a cell counts, though it is in no column of the order. */
export function wishesBeside(cell: string, known: Known): Wish[] {
  const wishes = wishesIn(cell, { known, side: undefined, isAside: false });
  return wishes.flatMap(({ sku }) => (isNumber(sku, known, STRENGTH.near) ? whetherOrdered(sku) : []));
}

function whetherOrdered(sku: string): Wish {
  return { sku, doubt: `Is ${quote(sku)} ordered? If so, write only the quantity and the number.` };
}

function whichNumber(line: string, one: string, other: string, isSettledByColumns: boolean): Wish {
  const question = `Is the part number ${quote(one)} or ${quote(other)}?`;
  if (!isSettledByColumns) return { sku: line, doubt: `${question} Write one part on each line.` };
  const doubt = `${question} Write the quantity as in "2 pcs", or give \`columns\` sku,quantity or quantity,sku, or sku alone.`;
  return { sku: line, doubt, option: 'columns' };
}

/** The line with this stretch as its number, if it can be read so. */
function wishAround(number: Stretch, line: string, stretches: Stretch[], context: LineContext): Wish | undefined {
  const { known, side, isAside } = context;
  const { text: sku, start, end } = number;
  const strength = strengthOf(sku, known);
  const [before, after] = [line.slice(0, start), line.slice(end)];
  const rest = `${before} ${after}`;
  const all = [...figuresIn(before, 'before'), ...figuresIn(after, 'after')];
  const figures = all.filter((figure) => side === undefined || figure.side === side);
  const marked = figures.filter(({ isMarked }) => isMarked);
  const placed = figures.filter(({ isInPlace, text }) => isInPlace && !/[.,]\d\d$/.test(text));
  const [figure, rival] = marked.length > 0 ? marked : placed;

  if (/^\d+$/.test(sku) && (isSpokenFor(before, after) || (!figure && /^ ?[x×] \p{L}/iu.test(after)))) return undefined;
  if (strength < STRENGTH.certain && side && side !== 'none' && !figure && all.length > 0) return undefined;
  if (side === 'none' && strength === STRENGTH.short && HAS_WORD.test(after)) return undefined;
  if (strength === STRENGTH.short || (strength === STRENGTH.plain && !/\d/.test(sku))) {
    // Any prose has small figures and words that happen to be numbers, so these need the line to themselves, or a count.
    const isAlone = !/\p{L}/u.test(rest.replace(FIGURES, ''));
    const isCounted = figure?.isNext && (figure.isMarked || figure.isSetOff) && !/(?:^| )\p{Ll}{2}/u.test(sku);
    if (!isAlone && !(isCounted && (figure.isMarked || !isAside))) return undefined;
  }
  const isClear = figure && (figure.isMarked || (/\p{L}/u.test(sku) ? figure.isInPlace : /^ ?[-–—:] /.test(after)));
  if (isAside && !isClear && sku !== line) return strength >= STRENGTH.near ? whetherOrdered(sku) : undefined;

  if (PACKS.test(rest) || (!figure && VAGUE_COUNT.test(rest))) {
    return { sku, doubt: `How many pieces are wanted? Write it as in "2 x ${sku}".` };
  }
  // Another known number may be a second part. So may an unknown one, where the quantity stands apart from this one.
  const least = figure && !figure.isNext ? STRENGTH.lookalike : STRENGTH.plain;
  const other = stretches.find(
    (one) =>
      (one.end <= start || one.start >= end) &&
      isNumber(one.text, known, least) &&
      !figure?.text.includes(one.text) &&
      !isSpokenFor(line.slice(0, one.start), line.slice(one.end)),
  );
  if (other && other.text !== sku && !side) return whichNumber(line, sku, other.text, false);
  if (figures.length === 0) return { sku, pattern: 'number' };

  if (figure && rival && !figure.isMarked && figure.side !== rival.side) {
    const doubt = `Is the quantity ${figure.text} or ${rival.text}? Give \`columns\` quantity,sku or \`columns\` sku,quantity.`;
    return { sku, doubt, option: 'columns' };
  }
  const isContested = figure && (figure.isDoubtful || (!figure.isNext && placed.some((one) => one !== figure)));
  // A bare figure is believed only where no other whole one stands on its side of the number.
  const isRun =
    figure &&
    !figure.isMarked &&
    figures.some((one) => one !== figure && one.side === figure.side && !/[.,]/.test(one.text));
  const isStock = STOCK_WORD.test(figure?.side === 'before' ? before : rest);
  // Few people order 3003 pieces of anything, and many a part has such a number.
  const isNumberLike = figure && !side && /^\d{4,}(?<!0)$/.test(figure.text) && !(figure.isMarked && /\D/.test(sku));
  if (!figure || rival || isContested || isRun || isStock || isNumberLike) {
    const shown = figures.slice(0, 3).map(({ text }) => text);
    return { sku, doubt: `Is the quantity ${shown.join(' or ')}? Write only that, as in "2 x ${sku}".` };
  }
  return { sku, quantity: figure.text, pattern: patternOf(figure.side, figure.isMarked) };
}

export function patternOf(side: Side, isMarked: boolean): string {
  return (side === 'before' ? ['quantity', 'number'] : ['number', 'quantity']).join(isMarked ? ' x ' : ' ');
}

/** No stretch can be read as the number. A count, capitals or a weak known number may still show that the line orders something. */
function wishWithoutNumber(line: string, stretches: Stretch[], { known, isAside }: LineContext): Wish | undefined {
  if (isTotal(line)) return undefined;
  const listed = /^([^\s,;:]+)[,;] ?(\d+)$/.exec(line);
  if (listed) return { sku: listed[1] as string, quantity: listed[2], pattern: 'number quantity' };
  const marked = [...line.matchAll(FIGURES)].find(({ groups }) => groups?.lead ?? groups?.unit);
  if (marked && (marked.index === 0 || line.endsWith(marked[0]))) {
    const pattern = patternOf(marked.index === 0 ? 'before' : 'after', true);
    return { sku: line.replace(marked[0], '').trim(), quantity: marked.groups?.text, pattern };
  }
  const unnumbered = { sku: line, doubt: 'The line has no part number.' };
  if (marked || isAside) return marked && unnumbered;
  const weak = stretches.find(({ text }) => known.has(text) && !/^\p{Ll}{1,2}$/u.test(text));
  const isCounted = figuresIn(line, 'before').some(({ isSetOff, isNext }) => isSetOff || isNext);
  if ((isCounted && !line.endsWith(':')) || line.search(VAGUE_COUNT) === 0) return unnumbered;
  if (weak) return whetherOrdered(weak.text);
  const isWord = /^\p{L}[\p{L}_/-]*$/u.test(line);
  const isCode = !/\p{Ll}/u.test(line) && /\p{L}/u.test(line) && /\d/.test(line);
  return (isWord || isCode) && !isCourtesy(line) ? { sku: line, pattern: 'number' } : undefined;
}
