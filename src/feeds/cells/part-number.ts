import { createHash } from 'node:crypto';
import { keyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { SCIENTIFIC } from '../../model/numbers/number-cells.ts';
import { isStorable, shortened, visible, withoutTextFormula } from '../../model/text.ts';
import { type Cell, DATE_MARK, isFormulaError, quote, RowFault, textOf, UNSTORABLE_CAUSE } from './cell.ts';

const HASH_LENGTH = 10;
const NEEDS_A_LOOK = /[^ -"$-*,-<>-~]|^-/;
const DASHES = /^[-–—]+$/;
const CONTROL = /(?!\t)\p{Cc}/gu;
const NO_PART = /^(?:#?n\/a|nla|none|null|\(none\)|[-–—]+|0|)$/i;

export function readSku(cell: Cell): string | null {
  const text = textOf(cell);
  return typeof text === 'string' ? checkPartNumber(text) || null : null;
}

/** A name that stands in for a number may have several lines, or be too long. A hash then keeps it apart from others. */
export function readNameAsSku(cell: Cell): string | null {
  const name = textOf(cell)?.replace(/\s*[\r\n]\s*/g, ' ');
  if (name === undefined || name.length <= LIMITS.skuLength) return readSku(name);
  const hash = createHash('sha256').update(keyOf(name)).digest('hex').slice(0, HASH_LENGTH);
  return readSku(shortened(name, LIMITS.skuLength - HASH_LENGTH - 1) + hash);
}

export function partNumbers(texts: readonly string[]): string[] {
  return texts
    .map((text) => text.trim())
    .filter((text) => !NO_PART.test(text))
    .map(checkPartNumber)
    .filter(Boolean);
}

function checkPartNumber(text: string): string {
  if (text.length > LIMITS.skuLength) {
    throw new RowFault(`The part number ${quote(text)} is longer than ${LIMITS.skuLength} characters.`);
  }
  if (!NEEDS_A_LOOK.test(text)) return text;
  if (DASHES.test(text)) throw new RowFault(`${quote(text)} is not a part number; fill it in.`);
  if (!isStorable(text)) throw new RowFault(UNSTORABLE_CAUSE);
  if (/[\n\r]/.test(text)) throw new RowFault(`The part number ${quote(text)} has a line break in it.`);
  if (text.includes('\ufffd')) {
    throw new RowFault(
      `The part number ${quote(text)} has an unreadable character; name the encoding with \`encoding\`.`,
      'encoding',
    );
  }
  if (SCIENTIFIC.test(text)) {
    throw new RowFault(`The part number ${quote(text)} was damaged by a spreadsheet; format its column as text.`);
  }
  if (text.startsWith(DATE_MARK)) {
    const date = text.slice(DATE_MARK.length);
    throw new RowFault(
      `A part number was damaged by a spreadsheet, which made the date ${date} of it; type it again as text.`,
    );
  }
  if (isFormulaError(text)) throw new RowFault(`${quote(text)} is a spreadsheet's error, not a part number.`);
  return withoutTextFormula(visible(text.replace(CONTROL, ''))).trim();
}
