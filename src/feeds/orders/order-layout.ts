/** Whether an order is a sheet or written lines, and in a sheet, where the number and the quantity are. */
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { unmistakable } from '../cells/decimal.ts';
import type { LocalFile } from '../input/local-file.ts';
import { type ChosenColumns, chooseColumns, namesFor } from './choose-columns.ts';
import { figureIn, type KnownAmong, strengthOf } from './evidence.ts';
import {
  MOST_ORDER_LINES,
  type OrderRow,
  type OrderRows,
  orderRows,
  SAMPLED_LINES,
  tooLong,
  workbookRows,
} from './order-rows.ts';
import { isCourtesy, isLabelled } from './written-line.ts';

export interface Layout extends OrderRows {
  headers: readonly string[];
  /** None where every line is read as people write. */
  columns: ChosenColumns | undefined;
}

const ISO_TIME = /^\d{4}-\d\d-\d\d|^\d+:\d\d:\d\d$/;

export async function layoutOf(file: LocalFile, options: ReadingOptions, knownAmong: KnownAmong): Promise<Layout> {
  let { rows, header, delimiter, isWorkbook } = await orderRows(file, options, knownAmong);
  if (rows.length > MOST_ORDER_LINES) throw tooLong(file.name);
  const top = rows.filter(({ line }) => line > (header?.line ?? 0)).slice(0, SAMPLED_LINES);
  const isWide = ({ cells }: OrderRow): boolean => filled(cells).length > 1;
  const isStated = options.map ?? options.extract ?? (options.columns?.length === 1 || undefined);
  const isTable = delimiter !== undefined && (header ? header.cells.length > 1 : top.some(isWide));
  if (!isTable && !isStated) return { rows, header, delimiter, headers: header?.cells ?? [], columns: undefined };

  const known = await knownAmong(top.flatMap(({ cells }) => filled(cells)));
  const isData = ({ cells }: OrderRow): boolean =>
    filled(cells).some((cell) => known.has(cell) || figureIn(cell) || strengthOf(cell, known)) &&
    !isLabelled(filled(cells).join(' '));
  const data = top.filter((row) => isData(row) && (header || !isTable || isWide(row)));
  // Words above each cell of the first row are a header, though none of them is known.
  const above = top[top.indexOf(data[0] as OrderRow) - 1];
  if (
    !header &&
    above &&
    isWide(above) &&
    above.cells.length === data[0]?.cells.length &&
    !/\d/.test(above.cells.join()) &&
    !isCourtesy(above.cells.join())
  ) {
    header = above;
    rows = rows.filter((row) => row !== above);
  }
  const headers = options.columns ?? header?.cells ?? [];
  const sample = { file: file.name, headers, rows: data.map(({ cells }) => cells), known };
  const columns = chooseColumns(sample, options);
  const [skuAt, quantityAt] = columns;
  const isUnclear = ({ cells }: OrderRow): boolean =>
    unmistakable(cells[quantityAt] ?? '') !== (cells[quantityAt] ?? '') || ISO_TIME.test(cells[skuAt] ?? '');
  if (isWorkbook && rows.some(isUnclear)) {
    // Only the workbook can tell the number 1.125 from a text that may mean 1,125, and a date from a part number.
    const names = namesFor(columns);
    const exact = await workbookRows(file, { sheet: options.sheet, encoding: options.encoding, columns: names });
    rows = exact.rows.filter(({ line }) => line !== header?.line);
  }
  return { rows, header, delimiter, headers, columns };
}

export function filled(cells: readonly string[]): string[] {
  return cells.map((cell) => cell.trim()).filter(Boolean);
}
