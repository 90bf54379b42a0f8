import { PartlineError } from '../../model/errors.ts';
import { unmistakable } from '../cells/decimal.ts';
import { ROW_LENGTH } from '../reader.ts';
import type { RecordChunk } from '../table/table.ts';
import { cellParser, type ParsedCell } from './cell-parsers.ts';
import { plainNumber } from './number-format.ts';
import type { Sheet, Workbook } from './workbook.ts';
import { parsePart, rowTooLong, type XmlHandler } from './xml-part.ts';

const MOST_COLUMNS = 16_384;
const NOT_CALCULATED = 'A formula in this row was saved without its result; open the workbook and save it again.';

export interface SheetBody {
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

  const parser = cellParser((cell) => {
    const { r: address, t: type } = cell.tag.attributes;
    column = address ? columnIndex(address) : column + 1;
    if (!(column >= 0 && column < MOST_COLUMNS)) throw new Error('no such column');
    if (cell.value === undefined && cell.isFormula && type !== 'str' && body && line > body.after) {
      throw new PartlineError('FEED_BROKEN', NOT_CALCULATED, { file: archive.file, line });
    }
    const text = cellText(cell, workbook, body?.amounts.includes(column) ?? false);
    if (text === '') return;
    length += text.length;
    if (length > ROW_LENGTH) throw rowTooLong(archive.file, line);
    if (text.includes('\0')) unstorable = text;
    while (cells.length < column) cells.push('');
    cells[column] = text;
  });
  const handler: XmlHandler = {
    line: () => Math.max(line, 1),
    text: parser.text,
    open(tag): void {
      parser.open(tag);
      if (tag.name !== 'row') return;
      line = Math.max(Math.trunc(Number(tag.attributes.r)) || 0, line + 1);
      cells = [];
      column = -1;
      length = 0;
    },
    close(name): void {
      parser.close(name);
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

function cellText({ tag, value }: ParsedCell, { strings, formats }: Workbook, isAmount: boolean): string {
  if (typeof value !== 'number') return value ?? '';
  const { t: type, s: style = 0 } = tag.attributes;
  if (!Number.isFinite(value) || (type === 's' && !(value in strings))) throw new Error('no such value');
  if (type === 's') return strings[value] as string;
  return isAmount ? unmistakable(plainNumber(value)) : (formats[Number(style)] ?? plainNumber)(value);
}

function columnIndex(address: string): number {
  let number = 0;
  for (const letter of /^[A-Z]{0,4}/.exec(address)?.[0] ?? '') number = number * 26 + letter.charCodeAt(0) - 64;
  return number - 1;
}
