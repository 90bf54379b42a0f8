import type { RejectedRow, Row } from '../../model/row.ts';
import { buildRow, rejectRow } from '../build-row.ts';
import { isStorable, quote, RowFault, UNSTORABLE_CAUSE } from '../cells/cell.ts';
import { columnOf, noUsableColumn } from '../columns/assign-roles.ts';
import { type ColumnPlan, planColumns } from '../columns/column-plan.ts';
import type { ReadingOptions, RowChunk } from '../feed.ts';
import { isOwnColumn } from '../own/own-columns.ts';
import { unguarded } from '../own/spreadsheet-text.ts';
import type { FileReader } from '../reader.ts';
import { isFiller, type Table } from './table.ts';

const TOTAL = /^(?:(?:grand |sub)?total|(?:gesamt)?summe|gesamt|razem):?$/i;

/** Reads any table as a feed. */
export function tableReader(table: Table, options: ReadingOptions): FileReader {
  const { file, format, encoding, rows } = table;
  const isOwn = table.headers.some(isOwnColumn);
  const headers = table.headers.map((header, at) => {
    if (header === '' && columnOf(rows, at).length > 0) return `column ${at + 1}`;
    return (isOwn ? unguarded(header) : header).replace(/[\0\p{Surrogate}]/gu, '');
  });
  const plan = planColumns({ headers, rows }, table.numberStyle, options, { file, line: table.headerLine });
  if (!plan.isUsable) throw noUsableColumn(file, headers);
  // A few of its rows may not show how its numbers are written, and with commas between them `1.234` would be a decimal.
  const delimiter = table.numberStyle['.'] === 'decimal' && plan.priceStyle['.'] === 'decimal' ? ',' : ';';
  return {
    reading: { file, format, encoding, columns: plan.reading },
    columns: plan.columns,
    table: { headers, delimiter },
    read: () => readRows(table, plan, isOwn),
  };
}

async function* readRows(table: Table, plan: ColumnPlan, isOwn: boolean): AsyncGenerator<RowChunk> {
  const { file, headers } = table;
  const unnamed = plan.reading.flatMap(({ column }, at) => (column === '' ? [at] : []));
  for await (const { records, lines, text, fraction } of table.records()) {
    const isClean = !text.includes('\0');
    const rows: (Row | RejectedRow)[] = [];
    for (let at = 0; at < records.length; at++) {
      const record = records[at] as string[];
      const line = lines[at] as number;
      if (isFiller(record, headers)) continue;
      const cells = isOwn ? record.map(unguarded) : record;
      let row: Row | RejectedRow;
      try {
        if (!isClean && !cells.every(isStorable)) throw new RowFault(UNSTORABLE_CAUSE);
        if (cells.length > headers.length || unnamed.length > 0) requireHeaders(cells, table, unnamed);
        row = buildRow(cells, plan, file, line);
        if (!plan.isExport && isTotal(row)) throw new RowFault('The row is a total, not a part; remove it.');
      } catch (fault) {
        row = rejectRow(fault, cells, plan, file, line);
      }
      row.original = cells;
      rows.push(row);
    }
    yield { rows, fraction };
  }
}

function isTotal({ sku, fields, links }: Row): boolean {
  return fields.name === undefined && links.length === 0 && sku !== null && TOTAL.test(sku);
}

function requireHeaders(cells: readonly string[], { headers, delimiter }: Table, unnamed: number[]): void {
  const at = cells.findIndex((cell, at) => (at >= headers.length || unnamed.includes(at)) && cell.trim() !== '');
  if (at < 0) return;
  throw new RowFault(
    `The row has more cells than the header names: ${quote(cells[at] ?? '')} is in column ${at + 1}; put quotes around text that holds ${quote(delimiter)}.`,
  );
}
