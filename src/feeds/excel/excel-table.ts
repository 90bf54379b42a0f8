import { PartlineError } from '../../model/errors.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { isRejectsColumn } from '../own/own-columns.ts';
import type { Table } from '../table/table.ts';
import { Archive } from './archive.ts';
import { sheetTable } from './sheet-table.ts';
import { openWorkbook, type Sheet, type Workbook } from './workbook.ts';

export async function openExcel(file: string, path: string, options: ReadingOptions): Promise<Table> {
  const workbook = await openWorkbook(await Archive.open(file, path));
  try {
    return await chosenTable(workbook, options);
  } catch (error) {
    if (options.sheet === undefined) throw error;
    // A profile names the sheet of the supplier's workbook, which one of rejected rows does not have.
    const table = await chosenTable(workbook, { ...options, sheet: undefined }).catch(() => undefined);
    if (table?.headers.some(isRejectsColumn)) return table;
    throw error;
  }
}

/** The sheet that the option names, or else the one visible sheet that has a usable header. */
async function chosenTable(workbook: Workbook, options: ReadingOptions): Promise<Table> {
  const { file } = workbook.archive;
  const candidates =
    options.sheet === undefined
      ? workbook.sheets.filter(({ isVisible }) => isVisible)
      : [namedSheet(workbook, options.sheet)];

  const usable = new Map<Sheet, Table>();
  let refusal: unknown;
  for (const sheet of candidates) {
    // A checksum comes at a part's end, which is too late for the rows before it.
    for await (const _ of workbook.archive.bytes(sheet.part));
    try {
      usable.set(sheet, await sheetTable(workbook, sheet, options));
    } catch (error) {
      if ((error as PartlineError).code !== 'FEED_UNUSABLE') throw error;
      refusal ??= error;
    }
    if (usable.size < 2) continue;
    const message = `The sheets ${namesOf([...usable.keys()], ' and ')} could each hold the parts; choose with --sheet.`;
    throw new PartlineError('FEED_AMBIGUOUS', message, { file });
  }
  const [table] = usable.values();
  if (table) return table;
  if (candidates.length === 1) throw refusal;
  const message = `No visible sheet has a column of part numbers; choose one of ${namesOf(workbook.sheets)} with --sheet, and name the column with --map sku=<column>.`;
  throw new PartlineError('FEED_UNUSABLE', message, { file });
}

/** A name comes before a number, since a sheet may be called "2025". */
function namedSheet({ sheets, archive }: Workbook, wanted: string): Sheet {
  const sheet =
    sheets.find(({ name }) => name.trim().toLowerCase() === wanted.toLowerCase()) ?? sheets[Number(wanted) - 1];
  if (sheet) return sheet;
  const message = `There is no sheet ${JSON.stringify(wanted)}; the sheets are ${namesOf(sheets)}.`;
  throw new PartlineError('INVALID_OPTION', message, { file: archive.file });
}

function namesOf(sheets: readonly Sheet[], separator = ', '): string {
  return sheets
    .slice(0, 20)
    .map(({ name }) => JSON.stringify(name.slice(0, 40)))
    .join(separator);
}
