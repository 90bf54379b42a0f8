/** CSV that a spreadsheet opens as text, and that Partline reads back exactly. */

/** Without it, Excel takes UTF-8 for the system's code page. */
export const BYTE_ORDER_MARK = '\ufeff';

const FORMULA = /^'*\s*[=+\-@＝＋－＠]/;
const NUMBER = /^-\d+(?:[.,]\d+)?$/;

export function csvLine(cells: readonly (string | number | null | undefined)[], delimiter = ','): string {
  return `${cells.map((cell) => quoted(guarded(String(cell ?? '')), delimiter)).join(delimiter)}\r\n`;
}

/** An apostrophe keeps a spreadsheet from computing a cell. */
function guarded(text: string): string {
  return FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
}

export function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

function quoted(text: string, delimiter: string): string {
  return /[",;\t\r\n]/.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
}
