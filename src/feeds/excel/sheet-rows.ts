import { PartlineError } from '../../model/errors.ts';
import { replaceUnstorable } from '../../model/text.ts';
import { unmistakable } from '../cells/decimal.ts';
import { ROW_LENGTH } from '../reader.ts';
import type { RecordChunk } from '../table/table.ts';
import { plainNumber } from './number-format.ts';
import type { Sheet, Workbook } from './workbook.ts';
import { parsePart, rowTooLong, shownText, unescaped, type XmlAttributes, type XmlHandler } from './xml-part.ts';

const MOST_COLUMNS = 16_384;
const TEXT_TYPES = ['inlineStr', 'str', 'd', 'e'];
const NOT_CALCULATED = 'A formula in this row was saved without its result; open the workbook and save it again.';

interface SheetCell {
  attributes: XmlAttributes;
  /** A number, the index of a shared string, or the result that was saved with a formula. */
  value: string;
  inlineText: string;
  isFormula: boolean;
}

interface SheetBody {
  /** The header's row. */
  after: number;
  /** The columns that give values, whatever their format. */
  amounts: readonly number[];
}

/** The rows that hold anything: those of the body, or all of them while the header is sought. */
export async function* sheetRows(workbook: Workbook, { part }: Sheet, body?: SheetBody): AsyncGenerator<RecordChunk> {
  const { archive } = workbook;
  const records: string[][] = [];
  const lines: number[] = [];
  let cells: string[] = [];
  let line = 0;
  let column = -1;
  let length = 0;
  let unstorable = '';
  let openCell: SheetCell | undefined;

  function addCell(cell: SheetCell): void {
    const { r: address, t: type } = cell.attributes;
    column = address ? columnIndex(address) : column + 1;
    if (!(column >= 0 && column < MOST_COLUMNS)) throw new Error('no such column');
    if (cell.isFormula && !cell.value && !cell.inlineText && type !== 'str' && body && line > body.after) {
      throw new PartlineError('FEED_BROKEN', NOT_CALCULATED, { file: archive.file, line });
    }
    // Half a surrogate pair becomes NUL, which rejects its row.
    const text = replaceUnstorable(cellText(cell, workbook, body?.amounts.includes(column) ?? false), '\0');
    if (text === '') return;
    length += text.length;
    if (length > ROW_LENGTH) throw rowTooLong(archive.file, line);
    if (text.includes('\0')) unstorable = text;
    while (cells.length < column) cells.push('');
    cells[column] = text;
  }

  const handler: XmlHandler = {
    line: () => Math.max(line, 1),
    open(name, attributes): void {
      if (name === 'c') openCell = { attributes, value: '', inlineText: '', isFormula: false };
      if (name !== 'row') return;
      line = Math.max(Math.trunc(Number(attributes.r)) || 0, line + 1);
      cells = [];
      column = -1;
      length = 0;
    },
    close(name, text, ancestors): void {
      if (openCell) {
        openCell.inlineText += shownText(name, text, ancestors);
        if (name === 'v') openCell.value = text;
        if (name === 'f') openCell.isFormula = true;
        if (name !== 'c') return;
        addCell(openCell);
        openCell = undefined;
      }
      if (name !== 'row' || cells.length === 0 || line <= (body?.after ?? 0)) return;
      records.push(cells);
      lines.push(line);
    },
  };

  let fraction = 0;
  const take = (): RecordChunk => ({ records: records.splice(0), lines: lines.splice(0), text: unstorable, fraction });
  try {
    for await (fraction of parsePart(archive, part, handler)) yield take();
  } catch (error) {
    yield take();
    throw error;
  }
}

function cellText({ attributes, value, inlineText }: SheetCell, workbook: Workbook, isAmount: boolean): string {
  const { t: type = 'n', s: style = 0 } = attributes;
  // Some programs repeat inline text as the value.
  if (inlineText || !value) return inlineText;
  if (TEXT_TYPES.includes(type)) return unescaped(value);
  if (type === 'b') return ['0', 'false'].includes(value.trim()) ? 'FALSE' : 'TRUE';
  const number = Number.parseFloat(value);
  if (!Number.isFinite(number) || (type === 's' && !(number in workbook.strings))) throw new Error('no such value');
  if (type === 's') return workbook.strings[number] as string;
  if (isAmount) return unmistakable(plainNumber(number));
  return (workbook.numberFormats[Number(style)] ?? plainNumber)(number);
}

function columnIndex(address: string): number {
  let number = 0;
  for (const letter of /^[A-Z]{0,4}/.exec(address)?.[0] ?? '') number = number * 26 + letter.charCodeAt(0) - 64;
  return number - 1;
}
