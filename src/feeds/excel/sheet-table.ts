/** Finds the header of one sheet, and reads the rows under it as a table. */
import { PartlineError } from '../../model/errors.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { UNKNOWN_STYLE } from '../cells/decimal.ts';
import { claimedRoles } from '../columns/assign-roles.ts';
import type { TableSample } from '../columns/cell-evidence.ts';
import { isLinkRole, type Role } from '../columns/header-names.ts';
import { SAMPLED_ROWS } from '../csv/dialect.ts';
import { findHeader, type TableLayout } from '../csv/find-header.ts';
import { headerless, toldByValues } from '../csv/headerless.ts';
import { HEAD_LENGTH, TextFile } from '../input/text-file.ts';
import { isRejectsColumn } from '../own/own-columns.ts';
import type { RecordChunk, Table } from '../table/table.ts';
import type { ColumnUse, Sheet, SheetBody, Workbook } from './workbook.ts';

const AMOUNT = /price|quantity|^stock/;

export interface SheetTop {
  rows: string[][];
  lines: number[];
  /** Which share of the sheet's rows these are. */
  share: number;
  /** What ended the sample early. */
  fault?: unknown;
}

export interface SheetLayout extends TableSample, SheetBody, Pick<Table, 'headerRows' | 'isHeaderless'> {
  sheet: Sheet;
  headerLine: number;
}

export async function topOf(file: string, sheet: Sheet): Promise<SheetTop> {
  await sheet.verify?.();
  return sample(sheet.rows(file));
}

/** The header is sought as in a text file, in the sheet's first rows written as one. */
export async function layoutOf(
  file: string,
  sheet: Sheet,
  { rows, lines, fault }: SheetTop,
  options: ReadingOptions,
): Promise<SheetLayout> {
  if (rows.length === 0) {
    throw fault ?? new PartlineError('FEED_UNUSABLE', `The sheet ${JSON.stringify(sheet.name)} is empty.`, { file });
  }
  const text = await textOf(file, rows);
  const asText: ReadingOptions = { ...options, format: 'tsv' };
  const isRejects = options.columns !== undefined && rows.some((cells) => cells.some(isRejectsColumn));
  const layout = (isRejects ? null : headerless(text, asText)) ?? findHeader(text, asText);
  return onSheet(layout, sheet, lines, options);
}

/** For a sheet that shows no header. */
export async function layoutByValues(
  file: string,
  sheet: Sheet,
  { rows, lines }: SheetTop,
  options: ReadingOptions,
): Promise<SheetLayout | undefined> {
  const layout = toldByValues(await textOf(file, rows), { format: 'tsv' });
  return layout && onSheet(layout, sheet, lines, options);
}

function textOf(file: string, rows: SheetTop['rows']): Promise<TextFile> {
  return TextFile.of(file, rows.map(tabbedLine).join(''));
}

function onSheet(layout: TableLayout, sheet: Sheet, lines: readonly number[], options: ReadingOptions): SheetLayout {
  // No separator can have shifted a cell, so one to the right of the header is in a column without a name.
  const width = options.columns ? 0 : Math.max(0, ...layout.rows.map((cells) => cells.findLastIndex(Boolean) + 1));
  return {
    sheet,
    headers: Array.from({ length: Math.max(width, layout.headers.length) }, (_, at) => layout.headers[at] ?? ''),
    headerRows: layout.headerRows,
    isHeaderless: layout.isHeaderless,
    rows: layout.rows,
    headerLine: lines[layout.headerLine - 1] ?? 1,
    after: lines[layout.firstLine - 2] ?? 0,
    uses: claimedRoles(layout, options).map(useOf),
  };
}

export async function sheetTable(file: string, { format, encoding }: Workbook, layout: SheetLayout): Promise<Table> {
  const { sheet, headers, headerLine, headerRows, isHeaderless } = layout;
  const records = (): AsyncIterable<RecordChunk> => sheet.rows(file, layout);
  return {
    file,
    format,
    encoding,
    headers,
    rows: (await sample(records())).rows,
    headerLine,
    headerRows,
    isHeaderless,
    // Number cells are never ambiguous, and text cells may be written in any way.
    numberStyle: UNKNOWN_STYLE,
    delimiter: ',',
    records,
  };
}

function useOf(role: Role | undefined): ColumnUse {
  if (role === 'sku' || isLinkRole(role)) return 'part number';
  return AMOUNT.test(role ?? '') ? 'amount' : undefined;
}

async function sample(chunks: AsyncIterable<RecordChunk>): Promise<SheetTop> {
  const found: SheetTop = { rows: [], lines: [], share: 1 };
  let length = 0;
  try {
    for await (const { records, lines, fraction } of chunks) {
      const seen = found.rows.length + records.length;
      for (const [at, cells] of records.entries()) {
        found.rows.push(cells);
        found.lines.push(lines[at] as number);
        length += cells.join().length;
        if (found.rows.length >= SAMPLED_ROWS || length >= HEAD_LENGTH) {
          return { ...found, share: (found.rows.length / seen) * (fraction || 1) };
        }
      }
    }
  } catch (fault) {
    return { ...found, fault };
  }
  return found;
}

function tabbedLine(cells: readonly string[]): string {
  const quoted = (cell: string): string => (/^$|^\s|["\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return `${cells.map((cell) => quoted(cell.replace(/[\r\n]+/g, ' '))).join('\t')}\n`;
}
