/** Reads a workbook as a feed. Each sheet of its list is read like a file of its own. */
import { keyOf } from '../../model/keys.ts';
import { isRejected, type Row } from '../../model/rows/row.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { quote } from '../cells/cell.ts';
import { type Rejects, rejectsInTable } from '../own/open-rejects.ts';
import type { FileReader } from '../reader.ts';
import { scopedReader } from '../scopes.ts';
import type { Table } from '../table/table.ts';
import { chooseSheets, namesOf, whichSheets } from './choose-sheets.ts';
import type { Workbook } from './workbook.ts';

/** It bounds the memory. Later rows are still compared with these. */
const MOST_COMPARED = 1_000_000;

export async function sheetReaders(workbook: Workbook, options: ReadingOptions): Promise<(FileReader | Rejects)[]> {
  const { read, leftOut } = await chooseSheets(workbook, options);
  const readers: FileReader[] = [];
  const rejectsFiles: Rejects[] = [];
  for (const [at, { sheet, table }] of read.entries()) {
    const reopen = async (carried: ReadingOptions): Promise<Table> =>
      (await chooseSheets(workbook, { ...carried, sheet: options.sheet })).read[at]?.table ?? table;
    const rejects = await rejectsInTable(table, reopen);
    if (rejects) {
      rejectsFiles.push(rejects);
      continue;
    }
    const reader = scopedReader({ file: workbook.file, sheet }, table, options);
    if (workbook.sheets.length > 1) reader.reading.sheet = sheet;
    if (at === read.length - 1 && leftOut.length > 0) reader.reading.sheetsLeftOut = leftOut;
    readers.push(reader);
  }
  if (options.sheet === undefined && readers.length > 1) await requireAgreement(workbook.file, readers);
  return [...readers, ...rejectsFiles];
}

/** The one table of a workbook. */
export async function onlySheet(workbook: Workbook, options: ReadingOptions): Promise<Table> {
  const [first, second] = (await chooseSheets(workbook, options)).read;
  if (first && !second) return first.table;
  const names = namesOf([first?.sheet ?? '', second?.sheet ?? ''], ' and ');
  throw whichSheets(workbook.file, `The sheets ${names} could each hold the parts`, true);
}

/** Sheets for two years, currencies or warehouses have the same columns too, but speak of the same parts. */
async function requireAgreement(file: string, readers: readonly FileReader[]): Promise<void> {
  const said = new Map<string, { sheet: string; value: string | null }>();
  for (const reader of readers) {
    const { sheet = '' } = reader.reading;
    for await (const { rows } of reader.read()) {
      for (const [number, about, value] of rows.flatMap((row) => (isRejected(row) ? [] : statementsOf(row)))) {
        const key = `${keyOf(number)}\n${about}`;
        const earlier = said.get(key);
        if (earlier === undefined && said.size < MOST_COMPARED) said.set(key, { sheet, value });
        if (earlier === undefined || earlier.sheet === sheet || (value !== null && earlier.value === value)) continue;
        const names = namesOf([earlier.sheet, sheet], ' and ');
        throw whichSheets(
          file,
          `The sheets ${names} each have their own values for ${quote(number)}, so they may not be one list`,
        );
      }
    }
  }
}

/** A part may stand in two categories. Stock has no value to compare: the same count may be of another warehouse. */
function statementsOf({ sku, fields, stock, links }: Row): [number: string, about: string, value: string | null][] {
  const { name, price, currency, status, brand } = fields;
  const successors = links.map((link) => link.new);
  if (sku === null) return links.map(({ old }) => [old, 'links', successors.join()]);
  return [
    [sku, 'fields', [name, price, currency, status, brand, ...successors].join('\n')],
    ...(stock ?? []).map(([warehouse]): [string, string, null] => [sku, `stock ${keyOf(warehouse)}`, null]),
  ];
}
