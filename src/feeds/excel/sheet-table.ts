import { PartlineError } from '../../model/errors.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { UNKNOWN_STYLE } from '../cells/decimal.ts';
import { claimedRoles, type Roles } from '../columns/assign-roles.ts';
import { SAMPLED_ROWS } from '../csv/dialect.ts';
import { findHeader } from '../csv/find-header.ts';
import { headerless } from '../csv/headerless.ts';
import { HEAD_LENGTH, TextFile } from '../input/text-file.ts';
import { isRejectsColumn } from '../own/own-columns.ts';
import type { RecordChunk, Table } from '../table/table.ts';
import { sheetRows } from './sheet-rows.ts';
import type { Sheet, Workbook } from './workbook.ts';

const AMOUNTS: Roles = ['price', 'quantity', 'link_quantity'];

interface Sample {
  rows: string[][];
  lines: number[];
  /** What ended the sample early. */
  fault?: unknown;
}

/** The header is sought as in a text file, in the sheet's first rows written as one. */
export async function sheetTable(workbook: Workbook, sheet: Sheet, options: ReadingOptions): Promise<Table> {
  const { file } = workbook.archive;
  const { rows, lines, fault } = await sample(sheetRows(workbook, sheet));
  if (rows.length === 0) {
    throw fault ?? new PartlineError('FEED_UNUSABLE', `The sheet ${JSON.stringify(sheet.name)} is empty.`, { file });
  }
  const text = await TextFile.of(file, rows.map(tabbedLine).join(''));
  const asText: ReadingOptions = { ...options, format: 'tsv' };
  const isRejects = options.columns !== undefined && rows.some((cells) => cells.some(isRejectsColumn));
  const layout = (isRejects ? null : headerless(text, asText)) ?? findHeader(text, asText);

  const { headers } = layout;
  const after = lines[layout.firstLine - 2] ?? 0;
  const amounts = claimedRoles(layout, options).flatMap((role, at) => (AMOUNTS.includes(role) ? at : []));
  const records = (): AsyncIterable<RecordChunk> => sheetRows(workbook, sheet, { after, amounts });
  return {
    file,
    format: 'xlsx',
    headers,
    rows: (await sample(records())).rows,
    headerLine: lines[layout.headerLine - 1] ?? 1,
    // Number cells are never ambiguous, and text cells may be written in any way.
    numberStyle: UNKNOWN_STYLE,
    delimiter: ',',
    records,
  };
}

async function sample(chunks: AsyncIterable<RecordChunk>): Promise<Sample> {
  const found: Sample = { rows: [], lines: [] };
  let length = 0;
  try {
    for await (const { records, lines } of chunks) {
      for (const [at, cells] of records.entries()) {
        found.rows.push(cells);
        found.lines.push(lines[at] as number);
        length += cells.join().length;
        if (found.rows.length >= SAMPLED_ROWS || length >= HEAD_LENGTH) return found;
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
