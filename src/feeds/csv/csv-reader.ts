import type { RejectedRow, Row } from '../../model/row.ts';
import { buildRow, rejectRow } from '../build-row.ts';
import { isStorable, quote, RowFault, UNSTORABLE_CAUSE } from '../cells/cell.ts';
import { POINT_IS_DECIMAL, UNKNOWN_STYLE } from '../cells/decimal.ts';
import { columnOf, noUsableColumn } from '../columns/assign-roles.ts';
import { type ColumnPlan, planColumns } from '../columns/column-plan.ts';
import type { ReadingOptions, RowChunk } from '../feed.ts';
import type { TextFile } from '../input/text-file.ts';
import type { FileReader } from '../reader.ts';
import { csvRecords } from './csv-records.ts';
import { findHeader, type TableLayout } from './find-header.ts';

const TOTAL = /^(?:(?:grand |sub)?total|(?:gesamt)?summe|gesamt|razem):?$/i;

export function openCsv(file: TextFile, options: ReadingOptions): FileReader {
  const layout = findHeader(file, options);
  const { rows, delimiter } = layout;
  const headers = layout.headers.map((header, at) =>
    header === '' && columnOf(rows, at).length > 0 ? `column ${at + 1}` : header.replace(/[\0\p{Surrogate}]/gu, ''),
  );
  // Where the comma marks decimals, spreadsheets part cells with something else.
  const numberStyle = delimiter === ',' ? POINT_IS_DECIMAL : UNKNOWN_STYLE;
  const plan = planColumns({ headers, rows }, numberStyle, options, { file: file.name, line: layout.headerLine });
  if (!plan.isUsable) throw noUsableColumn(file.name, headers);
  return {
    reading: {
      file: file.name,
      format: delimiter === '\t' ? 'tsv' : 'csv',
      encoding: file.encoding,
      columns: plan.reading,
    },
    columns: plan.columns,
    read: () => readRows(file, layout, plan),
  };
}

async function* readRows(file: TextFile, layout: TableLayout, plan: ColumnPlan): AsyncGenerator<RowChunk> {
  const { headers } = layout;
  const unnamed = plan.reading.flatMap(({ column }, at) => (column === '' ? [at] : []));
  for await (const { records, lines, text, fraction } of csvRecords(file, layout)) {
    const isClean = !text.includes('\0');
    const rows: (Row | RejectedRow)[] = [];
    for (let at = 0; at < records.length; at++) {
      const cells = records[at] as string[];
      const line = lines[at] as number;
      if (isFiller(cells, headers)) continue;
      try {
        if (!isClean && !cells.every(isStorable)) throw new RowFault(UNSTORABLE_CAUSE);
        if (cells.length > headers.length || unnamed.length > 0) requireHeaders(cells, layout, unnamed);
        const row = buildRow(cells, plan, file.name, line);
        if (isTotal(row)) throw new RowFault('The row is a total, not a part; remove it.');
        rows.push(row);
      } catch (fault) {
        rows.push(rejectRow(fault, cells, plan, file.name, line));
      }
    }
    yield { rows, fraction };
  }
}

/** An empty row, a comment, a Markdown fence, the end mark of DOS, or the header again, as in files that were joined. */
function isFiller(cells: readonly string[], headers: readonly string[]): boolean {
  const first = (cells[0] ?? '').trim();
  if (cells.length === 1 && (first === '\x1a' || first.startsWith('# ') || first.startsWith('```'))) return true;
  if (first === '' && cells.every((cell) => cell.trim() === '')) return true;
  return first === headers[0] && headers.every((header, at) => cells[at]?.trim() === header);
}

function isTotal({ sku, fields, links }: Row): boolean {
  return fields.name === undefined && links.length === 0 && sku !== null && TOTAL.test(sku);
}

function requireHeaders(cells: readonly string[], { headers, delimiter }: TableLayout, unnamed: number[]): void {
  const at = cells.findIndex((cell, at) => (at >= headers.length || unnamed.includes(at)) && cell.trim() !== '');
  if (at < 0) return;
  throw new RowFault(
    `The row has more cells than the header names: ${quote(cells[at] ?? '')} is in column ${at + 1}; put quotes around text that holds ${quote(delimiter)}.`,
  );
}
