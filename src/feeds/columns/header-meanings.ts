/** What a header that no list has may mean, by its words. The values under it have the last word. */
import { ATTRIBUTE_PREFIX, isOwnColumn } from '../own/own-columns.ts';
import { type KnownHeader, type Role, STOCK_PREFIX } from './header-names.ts';
import { type Word, type WordKind, wordsIn } from './header-words.ts';

export interface Meaning extends KnownHeader {
  /** What it rests on: an option, a listed header, words, or words that often mean something else. */
  basis: 'option' | 'list' | 'words' | 'hunch';
  /** The report asks the user to check it. */
  isDoubtful?: boolean;
  /** Of a column of stock that names its warehouse. */
  warehouse?: string;
  /** Of a price whose header says for how many pieces it is, or from how many on, or which column says that. */
  unit?: string;
  from?: number | { at: number };
}

/** A buyer's price goes after a plain one, beside which it may be a shop's own cost, and before all others. */
export const BUYERS_RANK = 1.6;
/** A header such as `From Part`, which names an end of a link only beside one for the other end. */
export const PAIRED_RANK = 3;
export const SITE_RANK = 3;
export const LOCATION_RANK = 4;
/** A price that counts only where no other column looks like one. */
export const LONE_RANK = 30;
/** A bare `ID`, which is often a database's own. */
export const ID_RANK = 8;
/** From here on, a header may number other things than parts. */
const VAGUE_RANK = 7;
const GROSS_STEP = 0.1;
const LEVEL_STEP = 0.5;

const OF_A_PRICE =
  'price cost net gross tax money unit per product supplier current year basis digits from quantity short new';
const OF_STOCK = 'quantity stock available unit total level current new product supplier warehouse';
const OF_A_NUMBER = 'product model number id ref sku maker supplier order';
const NUMBERED = 'product|model|number|id|ref|sku';

/**
 * A header means a field if it has a word of each kind that the rule needs, and no word but those and the ones that it
 * allows. The first rule that fits, and that the values confirm, counts. Ranks follow on those of the listed headers.
 */
const RULES: [role: Role, rank: number, needs: string, allows: string, basis?: 'hunch'][] = [
  ['sku', 1.9, 'sku', 'product number supplier current order id'],
  ['sku', 2, 'product number|ref', 'supplier current order'],
  ['sku', 3, 'product id', 'supplier current'],
  ['sku', 3, 'ref supplier', 'number'],
  ['sku', 4, 'stock number|id|ref', 'product'],
  ['sku', 4, 'model number|id|ref', 'product current'],
  ['sku', 6, 'order number|ref', 'supplier', 'hunch'],
  ['sku', 6, 'number|ref', '', 'hunch'],
  ['sku', 7, 'product|model', 'current', 'hunch'],
  ['sku', 7.5, 'product number unknown', '', 'hunch'],
  ['sku', ID_RANK, 'id', '', 'hunch'],
  ['mpn', 1, 'maker number|ref|sku', 'product model order', 'hunch'],
  ['successor', 1, 'replacement', `${OF_A_NUMBER} recommended new digits`],
  ['successor', 1, `new ${NUMBERED}`, `${OF_A_NUMBER} recommended`],
  ['successor', PAIRED_RANK, `to|recommended ${NUMBERED}`, OF_A_NUMBER],
  ['successor', PAIRED_RANK, `new|replacement ${NUMBERED}`, `${OF_A_NUMBER} unknown`],
  ['predecessor', 1, 'replaces', `${OF_A_NUMBER} old digits`],
  ['predecessor', 1, `old ${NUMBERED}`, `${OF_A_NUMBER} digits`],
  ['predecessor', PAIRED_RANK, `ended|superseded|from ${NUMBERED}`, OF_A_NUMBER],
  ['predecessor', PAIRED_RANK, `old|ended ${NUMBERED}`, `${OF_A_NUMBER} unknown`],
  ['name', 4, 'name', 'product model short digits description'],
  ['name', 5, 'description', 'product model short digits id selling'],
  ['name', 6, 'name|description long', 'product short digits'],
  ['name', 7, 'product|model', '', 'hunch'],
  ['name', 8, 'name|description product', 'unknown short', 'hunch'],
  ['price_unit', 0, 'priceUnit', ''],
  ['price_unit', 0, 'price basis|quantity', 'unit'],
  ['price_unit', 1, 'per', 'price quantity', 'hunch'],
  ['min_quantity', 1, 'break|from quantity', 'price minimum'],
  ['min_quantity', 1, 'break', 'price from minimum', 'hunch'],
  ['price', 20, 'retail', `${OF_A_PRICE} recommended list selling`, 'hunch'],
  ['price', 20, 'price recommended', `${OF_A_PRICE} selling`, 'hunch'],
  ['price', BUYERS_RANK, 'buyer price|cost|net', `${OF_A_PRICE} list`],
  ['price', BUYERS_RANK, 'cost net|price', OF_A_PRICE],
  ['price', BUYERS_RANK + 0.2, 'cost|buyer', OF_A_PRICE, 'hunch'],
  ['price', 2.7, 'list price', OF_A_PRICE],
  ['price', 2.7, 'list', 'net gross tax money', 'hunch'],
  ['price', 12, 'selling price', OF_A_PRICE],
  ['price', 1.55, 'price', OF_A_PRICE],
  ['price', BUYERS_RANK + 0.3, 'net|money', 'tax unit per', 'hunch'],
  ['price', 1.55, 'from digits', 'unit money', 'hunch'],
  ['price', 13, 'rate|amount unit', `${OF_A_PRICE} selling list buyer`, 'hunch'],
  ['price', 13, 'selling money|rate', 'net gross tax', 'hunch'],
  ['price', LONE_RANK, 'rate', 'net gross tax money', 'hunch'],
  [
    'price',
    LONE_RANK,
    'price unknown',
    'net gross tax money unit product year buyer list selling retail recommended',
    'hunch',
  ],
  ['quantity', 3, 'available quantity|stock|unit', OF_STOCK],
  ['quantity', 3.5, 'available', 'total current', 'hunch'],
  ['quantity', 4, 'stock', OF_STOCK],
  ['quantity', 5, 'quantity', 'unit total current product warehouse'],
  ['quantity', 6, 'stock|available status', '', 'hunch'],
  ['bin', 0, 'bin', 'number id location warehouse stock'],
  ['warehouse', LOCATION_RANK, 'location', 'warehouse stock name number id'],
  ['warehouse', 2, 'warehouse', 'name number id stock'],
  ['warehouse', SITE_RANK, 'site', 'name number id'],
  ['status', 2, 'lifecycle', 'status product number', 'hunch'],
  ['status', 3, 'status', 'product selling number', 'hunch'],
  ['currency', 1, 'currency', 'price number id'],
  ['category', 3, 'category', 'product name'],
  ['type', 2, 'type', 'product', 'hunch'],
  ['brand', 9, 'brand', 'product name'],
  ['brand', 10, 'maker', 'name'],
];

const COMPILED = RULES.map(([role, rank, needs, allows, basis = 'words' as const]) => ({
  meaning: { role, rank, basis, isDoubtful: rank >= (role === 'sku' ? VAGUE_RANK : LONE_RANK) },
  needs: needs.split(' ').map((choice) => choice.split('|') as WordKind[]),
  allows: new Set(`${needs} ${allows} filler`.split(/[ |]/)),
}));

export function kindsIn(header: string): Set<WordKind> {
  return new Set(wordsOf(header).map(({ kind }) => kind));
}

/** Whether the header has a word of one of the `needed` kinds, and none but those and the `allowed`. */
export function isMadeOf(header: string, needed: readonly WordKind[], allowed: readonly WordKind[] = []): boolean {
  const kinds = [...kindsIn(header)];
  return (
    kinds.some((kind) => needed.includes(kind)) &&
    kinds.every((kind) => needed.includes(kind) || allowed.includes(kind))
  );
}

/** Such a column may hold stock, sales or price breaks. */
export function isBareQuantity(header: string): boolean {
  return isMadeOf(header, ['quantity'], ['unit']);
}

/** Partline's own columns mean what they are listed as, or nothing. */
function wordsOf(header: string): readonly Word[] {
  return header.startsWith(ATTRIBUTE_PREFIX) || isOwnColumn(header) ? [] : wordsIn(header);
}

/** The likeliest first. */
export function meaningsOf(header: string): Meaning[] {
  const named = header.toLowerCase().startsWith(STOCK_PREFIX) && header.slice(STOCK_PREFIX.length).trim();
  if (named) return [{ role: 'quantity', rank: 0, basis: 'list', warehouse: named }];
  const words = wordsOf(header);
  const kinds = [...new Set(words.map(({ kind }) => kind))];
  if (kinds.length === 0) return [];
  const fitting: Meaning[] = COMPILED.filter(
    ({ needs, allows }) =>
      kinds.every((kind) => allows.has(kind)) && needs.every((choice) => choice.some((kind) => kinds.includes(kind))),
  ).map(({ meaning }) => meaning);
  // "Price unit" says for how many pieces a price is, and "Unit price" is one.
  if (/^pri[cs]\p{L}*[ _-]?units?$/iu.test(header)) fitting.unshift({ role: 'price_unit', rank: 0, basis: 'words' });
  const warehouse = warehouseIn(header, words);
  const stock: Meaning[] = warehouse ? [{ role: 'quantity', rank: 9, basis: 'hunch', warehouse }] : [];
  return [
    ...stock,
    ...fitting.flatMap((meaning) => (meaning.role === 'price' ? priceMeaning(meaning, words) : meaning)),
  ];
}

/** The figure in `Price 2` or `Qty Break 2`. */
export function indexIn(header: string): number | undefined {
  const [figure, another] = wordsOf(header).filter(({ kind }) => kind === 'digits');
  return figure && !another ? Number(figure.text) : undefined;
}

/** `Price per 100`. */
export function priceUnitIn(header: string): string | undefined {
  return figureAfter('per', wordsOf(header));
}

function figureAfter(kind: WordKind, words: readonly Word[]): string | undefined {
  const figure = words.find((word, at) => word.kind === 'digits' && words[at - 1]?.kind === kind)?.text;
  return Number(figure) > 0 || (figure && kind === 'from') ? String(Number(figure) || 1) : undefined;
}

function priceMeaning(meaning: Meaning, words: readonly Word[]): Meaning[] {
  const count = (kind: WordKind): number => words.filter((word) => word.kind === kind).length;
  const [unit, from] = [figureAfter('per', words), figureAfter('from', words)];
  // `Price 2` is a later one of several levels, `Price from` a date or a teaser, and `Price tax` no price.
  const levels = count('digits') - Number(unit !== undefined) - Number(from !== undefined);
  const isFirstLevel = levels === 1 && count('digits') === 1 && words.at(-1)?.text === '1';
  const isUnclear =
    (levels > 0 && !isFirstLevel) ||
    (words.at(-1)?.kind === 'basis' && count('selling') > 0 && count('per') === 0) ||
    (from === undefined && count('from') + count('quantity') > 0) ||
    (count('tax') > 0 && count('net') + count('gross') === 0);
  if (isUnclear) return [];
  const isPlain = meaning.rank < BUYERS_RANK;
  const rank = meaning.rank + (count('gross') === 0 ? 0 : isPlain ? 10 : GROSS_STEP) + (unit ? GROSS_STEP / 10 : 0);
  if (isFirstLevel) return [{ ...meaning, rank: rank + LEVEL_STEP, basis: 'hunch', isDoubtful: true }];
  return [{ ...meaning, rank, ...(unit && { unit }), ...(from && { from: Number(from) }) }];
}

const COUNTED: readonly WordKind[] = ['quantity', 'stock', 'available', 'warehouse', 'site'];
const AROUND_A_NAME: readonly WordKind[] = [...COUNTED, 'unit', 'level'];
/** Codes of countries are among the short words. */
const IN_A_NAME: readonly WordKind[] = ['unknown', 'digits', 'filler', 'short'];
const MOST_WORDS_IN_A_NAME = 4;

/** `Stock Berlin`, `Hamburg Qty`, `Lager 2`. */
function warehouseIn(header: string, words: readonly Word[]): string | undefined {
  // `Stock Centro` and `Store Qty` name their place by a word for places.
  const [place, ...others] = words.filter(({ kind }) => kind !== 'stock' && kind !== 'quantity');
  if (place?.kind === 'site' && others.length === 0 && words.length > 1) return place.text;
  const named = words.filter(({ kind }) => !AROUND_A_NAME.includes(kind));
  // `New York` is a name, and `New` none.
  const telling = named[0]?.kind === 'new' && named[1]?.kind === 'unknown' ? named.slice(1) : named;
  const [first, last] = [named[0], named.at(-1)];
  if (!first || !last || !words.some(({ kind }) => COUNTED.includes(kind))) return undefined;
  if (named.length > MOST_WORDS_IN_A_NAME || !telling.every(({ kind }) => IN_A_NAME.includes(kind))) return undefined;
  if (named.every(({ kind }) => kind === 'digits')) return header;
  const text = header.normalize('NFC');
  const [start, end] = [
    text.search(new RegExp(`(?<!\\p{Ll}(?=\\p{Ll}))${first.text}(?!\\p{Ll})`, 'u')),
    text.lastIndexOf(last.text),
  ];
  if (start < 0 || end < start) return undefined;
  return text.slice(start, end + last.text.length).replace(/^(?:in|at|im|w|à|a|en|de|в|на)[ _]+(?=\S)/iu, '');
}
