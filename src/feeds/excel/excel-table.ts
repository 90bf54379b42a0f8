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
import { openWorkbook, type Sheet, type Workbook } from './workbook.ts';
import { ZipArchive } from './zip-archive.ts';

const AMOUNTS: Roles = ['price', 'quantity', 'link_quantity'];

interface Sample {
  rows: string[][];
  lines: number[];
  /** What ended the sample early. */
  fault?: unknown;
}

export async function openExcel(file: string, path: string, options: ReadingOptions): Promise<Table> {
  const workbook = await openWorkbook(await ZipArchive.open(file, path));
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
    const message = `The sheets ${namesOf([...usable.keys()], ' and ')} could each hold the parts; choose with \`sheet\`.`;
    throw new PartlineError('FEED_AMBIGUOUS', message, { file, option: 'sheet' });
  }
  const [table] = usable.values();
  if (table) return table;
  if (candidates.length === 1) throw refusal;
  const message = `No visible sheet has a column of part numbers; choose one of ${namesOf(workbook.sheets)} with \`sheet\`, and name the column with \`map\` sku=<column>.`;
  throw new PartlineError('FEED_UNUSABLE', message, { file, option: 'sheet' });
}

/** A name comes before a number, since a sheet may be called "2025". */
function namedSheet({ sheets, archive }: Workbook, wanted: string): Sheet {
  const sheet =
    sheets.find(({ name }) => name.trim().toLowerCase() === wanted.toLowerCase()) ?? sheets[Number(wanted) - 1];
  if (sheet) return sheet;
  const message = `There is no sheet ${JSON.stringify(wanted)}; the sheets are ${namesOf(sheets)}.`;
  throw new PartlineError('INVALID_OPTION', message, { file: archive.file, option: 'sheet' });
}

function namesOf(sheets: readonly Sheet[], separator = ', '): string {
  return sheets
    .slice(0, 20)
    .map(({ name }) => JSON.stringify(name.slice(0, 40)))
    .join(separator);
}

/** The header is sought as in a text file, in the sheet's first rows written as one. */
async function sheetTable(workbook: Workbook, sheet: Sheet, options: ReadingOptions): Promise<Table> {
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
