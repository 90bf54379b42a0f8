import { LIMITS } from '../../model/limits.ts';
import type { RejectedRow } from '../../model/rows/row.ts';
import { shortened } from '../../model/text.ts';

/** A value as a format gives it. `null` states "empty"; only a link may be a list. */
export type Cell = string | null | undefined | readonly string[];

/** Stands before a workbook's date in a column of part numbers or amounts. The row is rejected, and stays so in a rejects file. */
export const DATE_MARK = '#DATE!';

/** Why one row cannot be read. It never leaves the readers: the row is rejected with this as its cause. */
export class RowFault extends Error {
  /** The option that would settle it. */
  readonly option: string | undefined;
  readonly unread: RejectedRow['unread'];

  constructor(cause: string, option?: string, unread?: RejectedRow['unread']) {
    super(cause);
    this.option = option;
    this.unread = unread;
  }
}

/** Before a field in a fault's `unread`, it says that the text is a figure which the field cannot have. */
export const OUT_OF_RANGE = 'range:';

/** A number or date that can be read in two ways. The rest of its column may yet settle it. */
export class AmbiguousCell extends RowFault {}

/** A word that only the option `value` can explain. `example` is what the option would give for it, such as `NUMBER`. */
export function unknownWord(field: string, text: string, problem: string, example: string): RowFault {
  const cause = `The ${field.replace('_', ' ')} ${quote(text)} ${problem} with \`value\` ${field}:TEXT=${example}.`;
  return new RowFault(cause, 'value', [field, text]);
}

/** In the option `value`, it stands for the figure in a cell: `price:{n} per roll={n}`. */
export const ANY_FIGURE = '{n}';

/** A text that is one figure among words, as that figure and as the pattern by which `value` knows it. */
export function figureAmongWords(text: string): { figure: string; pattern: string } | undefined {
  const [, before, figure, after] = /^(\D*)(\d(?:[.,]?\d|\s\d{3}(?!\d)){0,30})(\D*)$/.exec(text) ?? [];
  return figure && /\p{L}/u.test(text) ? { figure, pattern: before + ANY_FIGURE + after } : undefined;
}

const BLANK_MARK = /^(?:#?n\/[ad]|#?н\/д|null|(?:\p{Sc} *)?[-–—]+)$/iu;

/** A cell's trimmed text; `undefined` for a blank, `null` for "empty". */
export function textOf(cell: Cell): string | null | undefined {
  if (typeof cell !== 'string') return cell === null ? null : undefined;
  const text = cell.trim();
  if (text === '') return undefined;
  return text.length === 6 && text.toLowerCase() === '(none)' ? null : text;
}

/** What people type where they have no number, date or status. */
export function isBlankMark(text: string): boolean {
  // Python writes `nan` for a blank. A program's `NaN` is a sum that went wrong.
  return BLANK_MARK.test(text) || text === 'nan';
}

/** What a formula that failed leaves in its cell. */
export function isFormulaError(text: string): boolean {
  return /^#(?:REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|BEZUG!|WERT!|#+)$/i.test(text);
}

export function checkLabel(text: string, what: string): string {
  if (text.length <= LIMITS.labelLength) return text;
  throw new RowFault(`The ${what} ${quote(text)} is longer than ${LIMITS.labelLength} characters.`);
}

export const UNSTORABLE_CAUSE =
  "The row holds NUL, half a surrogate pair, or bytes that are not text in the file's encoding.";

/** A value for a message: short, and on one line. */
export function quote(text: string): string {
  return JSON.stringify(shortened(text, 40));
}
