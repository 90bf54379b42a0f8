/**
 * Reads a product's other numbers (EAN, OE, MPN, alternatives) from cells and attributes. Text that is not such a
 * number is left out, and never causes a row to be rejected.
 */
import { ATTRIBUTES, type Slot, type Values } from '../items/facts.ts';
import { LIMITS } from '../limits.ts';
import { plainValue } from '../merging/statements.ts';
import type { NumberKind } from '../schemas/index.ts';
import { NUMBER_KINDS } from '../schemas/products.ts';
import { visible, withoutTextFormula } from '../text.ts';
import { headerKey, numberKindOf } from './number-headers.ts';
import { listOfNumbers } from './numbers.ts';

/** `null` states "empty". */
export type NumberCell = readonly [kind: NumberKind, text: string | null];
type Attribute = readonly [name: string, value: string | null];

/** What separates the numbers in one cell. A decimal comma does not, as in `M8x1,25` or `4,01E+12`, nor WooCommerce's `\,`. */
const SEPARATOR = /[;|\r\n]|\s\/\s|(?<![\d\\]),|(?<=\d),(?!\d\d?(?:$|[;|,\r\n])|\d+E\+\d)/i;
/** Spaces in a row part numbers too, unless they pad the short groups of one, as in `1K0  615  301`. */
const WHOLE_NUMBER = /^(?=.*\d).{5}/;
const JSON_MEMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;
/** An apostrophe makes a spreadsheet keep `'0123` as text. */
const TEXT_MARK = /^'/;
const BLANK_OR_FLAG =
  /^(?:0+|1|#?n\/a|n\.?a\.?|k\.a\.|\(?none\)?|null|does not apply|keine?|brak|yes|no|true|false|ja|nein|tak|nie)$/i;
/**
 * A long number that a spreadsheet has rounded, such as `4.01E+12`. Its digits are lost. A spreadsheet always writes the
 * exponent's sign, so `12E4` is a real number.
 */
export const SCIENTIFIC = /^\d(?:[.,]\d+)?E\+\d+$/i;
const EAN = /^(?!0+$)\d{7,14}$/;
/** An EAN that a spreadsheet has grouped in thousands, such as `4.006.381.333.931`. */
const IN_THOUSANDS = /^\d{1,3}(?:[.,']\d{3}){2,4}$/;
const EANS_WITH_SPACES = /^\d{8,14}(?: \d{8,14})+$/;
/**
 * An OEM column may hold words, such as a car maker or "original". Taken for a number, they would make all parts that
 * have them equivalents.
 */
const WORDS = /^[\p{L} ]+$/u;

/**
 * Gathers cells into one list for each kind of number. A kind is missing if its cells give no number and state no
 * "empty".
 */
export function listsOf(cells: readonly NumberCell[]): Partial<Record<NumberKind, string | null>> {
  const lists: Partial<Record<NumberKind, string | null>> = {};
  for (const kind of NUMBER_KINDS) {
    const texts = cells.filter(([other]) => other === kind).map(([, text]) => text);
    if (texts.length === 0) continue;
    const list = listOfNumbers(
      texts.flatMap((text) => piecesOf(kind, text)).flatMap((piece) => numbersInPiece(kind, piece)),
    );
    if (list !== null || texts.includes(null)) lists[kind] = list;
  }
  return lists;
}

function piecesOf(kind: NumberKind, text: string | null): string[] {
  if (text === null) return [];
  if (kind === 'ean' && IN_THOUSANDS.test(text)) return [text.replace(/[.,']/g, '')];
  return membersOf(text)
    .flatMap((member) => member.split(SEPARATOR))
    .flatMap(partedAtSpaces);
}

function partedAtSpaces(text: string): string[] {
  const pieces = text.trim().split(/\s{2,}/);
  return pieces.every((piece) => WHOLE_NUMBER.test(piece)) ? pieces : [text];
}

/**
 * The members of a cell that holds a JSON array, or else the cell itself. JSON with objects in it gives nothing, since
 * it is unknown which of their values is the number.
 */
function membersOf(text: string): string[] {
  if (!/^[[{]/.test(text)) return [text];
  try {
    if (Object.values(JSON.parse(text)).some((member) => member instanceof Object) || text[0] === '{') return [];
  } catch {
    return [text];
  }
  return (text.match(JSON_MEMBER) ?? []).map((token) => (token[0] === '"' ? JSON.parse(token) : token));
}

function numbersInPiece(kind: NumberKind, piece: string): string[] {
  const text = withoutTextFormula(visible(piece))
    .replaceAll('\\,', ',')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(TEXT_MARK, '')
    .trim();
  if (kind === 'ean') {
    const codes = EANS_WITH_SPACES.test(text) ? text.split(' ') : [text.replace(/[ -]|[.,]00?$/g, '')];
    return codes.filter((code) => EAN.test(code));
  }
  if (text.length > LIMITS.skuLength || BLANK_OR_FLAG.test(text) || SCIENTIFIC.test(text)) return [];
  return /[\p{L}\p{N}]/u.test(text) && !(kind === 'oe' && WORDS.test(text)) ? [text] : [];
}

/** Picks the attributes whose names, such as "EAN" or "OE Ref", say that they hold other numbers. */
export function cellsAmong(attributes: readonly Attribute[]): NumberCell[] {
  return attributes.flatMap(([name, value]) => {
    const kind = numberKindOf(name);
    return kind ? [[kind, value] as const] : [];
  });
}

/** Magento packs a shop's own attributes into one cell, and WooCommerce gives each a name and a value column. */
const MAGENTO_PAIRS = 'additionalattributes';
const WOOCOMMERCE_NAME = /^attribute(\d+)name$/;

export function packsAttributes(header: string): boolean {
  const key = headerKey(header);
  return key === MAGENTO_PAIRS || WOOCOMMERCE_NAME.test(key);
}

/** The attributes that are packed into others, as Magento and WooCommerce write them. */
export function unpacked(attributes: readonly Attribute[]): Attribute[] {
  const packing = attributes.filter(([name]) => /^a(?:dditional|ttribute)/i.test(name));
  const byKey = new Map(packing.map(([name, value]) => [headerKey(name), value]));
  return [...byKey].flatMap(([key, text]): Attribute[] => {
    if (text === null) return [];
    if (key === MAGENTO_PAIRS) {
      return text.split(/,(?=\w+=)/).map((pair) => [pair.split('=', 1)[0] as string, pair.replace(/^\w*=|"/g, '')]);
    }
    const value = WOOCOMMERCE_NAME.test(key) ? byKey.get(key.replace(/name$/, 'values')) : null;
    return value ? [[text, value]] : [];
  });
}

/** Whether the slot is an attribute that only repeats other numbers of the same statement. */
export function repeatsNumbers(slot: Slot, values: Values): boolean {
  if (!slot.startsWith(ATTRIBUTES)) return false;
  const text = plainValue(values[slot]);
  const isRepeated = (kind: NumberKind): boolean =>
    numberKindOf(slot) === kind || (typeof text === 'string' && listsOf([[kind, text]])[kind] === values[kind]);
  return NUMBER_KINDS.some((kind) => values[kind] !== undefined && isRepeated(kind));
}
