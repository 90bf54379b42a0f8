/** Finds the sheets of a workbook that may hold its list: those that the options name, or else all that look like one. */
import { PartlineError } from '../../model/errors.ts';
import type { FileReading, ReadingOptions, SheetSample } from '../../model/schemas/index.ts';
import { shortened } from '../../model/text.ts';
import { claimedRoles, isUsable, noUsableColumn } from '../columns/assign-roles.ts';
import { samplesOf } from '../columns/column-samples.ts';
import { namedHeaders } from '../columns/profile.ts';
import { refuseOtherTables } from '../foreign-formats.ts';
import { isRejectsColumn } from '../own/own-columns.ts';
import { optionsFor } from '../scopes.ts';
import type { Table } from '../table/table.ts';
import { continuing, layoutOf, type SheetLayout, type SheetTop, sheetTable, topOf } from './sheet-table.ts';
import type { Sheet, Workbook } from './workbook.ts';

export interface FoundSheet {
  name: string;
  /** What `sheet` calls it. */
  option: string;
  /** The rows under its header. For a long sheet this is estimated from its start. */
  size: number;
  isEstimate: boolean;
  headers: readonly string[];
  /** Its header names part numbers. Any other table may as well be a list of dealers. */
  isList: boolean;
  /** It has no header, and takes that of this sheet. */
  continues?: string | undefined;
}

interface ChosenSheets {
  /** Where there are several, each table's `file` names its sheet. */
  read: (FoundSheet & { table: Table })[];
  /** Tables that are too large to leave out in silence, but have no header that can be found. */
  unread: FoundSheet[];
  leftOut: NonNullable<FileReading['sheetsLeftOut']>;
}

type Candidate = FoundSheet & { sheet: Sheet; layout?: SheetLayout | undefined; error?: unknown };

/** Excel allows neither in the name of a sheet. */
export const ALL = '*';
export const SEPARATOR = '/';

/** A table without a header for part numbers, and without prices, counts from this many rows, and this share of the workbook's. */
const LEAST_ROWS = 5;
const LEAST_SHARE = 0.1;

const SAMPLE = { headers: 8, headerLength: 40 };

export async function chooseSheets(workbook: Workbook, options: ReadingOptions): Promise<ChosenSheets> {
  try {
    return await chosenSheets(workbook, options);
  } catch (error) {
    if (options.sheet === undefined) throw error;
    // A profile names the sheet of the supplier's workbook, which one of rejected rows does not have.
    const chosen = await chosenSheets(workbook, { ...options, sheet: undefined }).catch(() => undefined);
    if (chosen?.read[0]?.table.headers.some(isRejectsColumn)) return chosen;
    throw error;
  }
}

/** What a person chooses sheets by. One that is empty or damaged is no choice. */
export async function sheetSamples(workbook: Workbook): Promise<SheetSample[]> {
  const samples: SheetSample[] = [];
  for (const sheet of workbook.sheets) {
    const found = await candidateOf(workbook, sheet, {}, undefined).catch((error: unknown) => {
      if (!(error instanceof PartlineError)) throw error;
    });
    if (!found || found.headers.length === 0) continue;
    const { name, option, size, isEstimate } = found;
    const headers = found.headers
      .filter(Boolean)
      .slice(0, SAMPLE.headers)
      .map((header) => shortened(header, SAMPLE.headerLength));
    samples.push({ sheet: name, option, rows: size, isEstimate, isHidden: !sheet.isVisible, headers });
  }
  return samples;
}

export function namesOf(sheets: readonly { name: string }[], separator = ', '): string {
  return sheets
    .slice(0, 20)
    .map(({ name }) => JSON.stringify(name.slice(0, 40)))
    .join(separator);
}

async function chosenSheets(workbook: Workbook, options: ReadingOptions): Promise<ChosenSheets> {
  const { file, sheets } = workbook;
  const named = options.sheet === undefined || options.sheet === ALL ? undefined : namedSheets(workbook, options.sheet);
  const candidates: Candidate[] = [];
  for (const sheet of named ?? sheets.filter(({ isVisible }) => isVisible)) {
    const before = candidates.findLast(({ isList }) => isList);
    candidates.push(await candidateOf(workbook, sheet, optionsFor(options, { file, sheet: sheet.name }), before));
  }
  const filled = candidates.filter(({ headers }) => headers.length > 0);
  // Where it is plain which sheet is meant, its own error says most.
  const meant = named || candidates.length === 1 ? candidates : filled.length === 1 ? filled : [];
  for (const { layout, error } of meant) if (!layout) throw error;

  const least = Math.max(LEAST_ROWS, LEAST_SHARE * candidates.reduce((sum, { size }) => sum + size, 0));
  const usable = candidates.filter(({ layout }) => layout);
  const [chosen = usable.toSorted((a, b) => b.size - a.size).slice(0, 1)] = [
    usable.filter(
      ({ isList, layout, size }) => size >= (named || isList || layout?.uses.includes('price') ? 1 : least),
    ),
    usable.filter(({ isList }) => isList).slice(0, 1),
  ].filter(({ length }) => length > 0);
  if (chosen.length === 0) {
    const message = `No visible sheet has a column of part numbers; choose one of ${namesOf(sheets)} with \`sheet\`, and name the column with \`map\` sku=<column>.`;
    throw new PartlineError('FEED_UNUSABLE', message, { file, option: 'sheet' });
  }

  const read: ChosenSheets['read'] = [];
  for (const found of chosen) {
    const shownAs = `${file} [${found.name.replace(/[\p{Cc}\p{Cs}/\\]/gu, ' ').slice(0, 40)}]`;
    const table = await sheetTable(chosen.length === 1 ? file : shownAs, workbook, found.layout as SheetLayout);
    read.push({ ...found, table });
  }
  const leftOut = sheets
    .filter((sheet) => !chosen.some((found) => found.sheet === sheet))
    .map((sheet) => ({ sheet: sheet.name, why: whyLeftOut(sheet, candidates) }));
  return { read, unread: candidates.filter(({ layout, size }) => !layout && size >= least), leftOut };
}

function whyLeftOut(sheet: Sheet, candidates: readonly Candidate[]): ChosenSheets['leftOut'][number]['why'] {
  const found = candidates.find((candidate) => candidate.sheet === sheet);
  if (!found) return sheet.isVisible ? 'not chosen' : 'hidden';
  return found.isList || found.headers.length === 0 ? 'empty' : 'no part numbers';
}

/** `before` is the last list before it. */
async function candidateOf(
  { file, sheets }: Workbook,
  sheet: Sheet,
  options: ReadingOptions,
  before: Candidate | undefined,
): Promise<Candidate> {
  const top = await topOf(file, sheet);
  if (top.fault && top.rows.length === 0) throw top.fault;
  refuseOtherTables(file, top.rows, options);
  const own = layoutOf(sheet, top, options);
  const isReadable = own.isUsable && top.rows.length > 0;
  const isHeaded = isReadable && namesParts(own, options);
  const continued = !isHeaded && before?.layout && mayContinue(before.layout, top) ? before.layout : undefined;
  const layout = continued ? continuing(continued, sheet, top) : isReadable && own;
  const isList = isHeaded || continued !== undefined;
  // A title or a note is no row of a table.
  const rows = (layout || own).rows.filter((cells) => isList || cells.filter(Boolean).length > 1);
  const empty = new PartlineError('FEED_UNUSABLE', `The sheet ${JSON.stringify(sheet.name)} is empty.`, { file });
  const isNameable = sheet.name.trim() !== '' && sheet.name !== ALL && !sheet.name.includes(SEPARATOR);
  return {
    name: sheet.name,
    option: isNameable ? sheet.name : String(sheets.indexOf(sheet) + 1),
    size: Math.round(rows.length / top.share),
    isEstimate: top.share < 1,
    headers: top.rows.length > 0 ? (layout || own).headers : [],
    isList,
    continues: continued && (before?.continues ?? before?.name),
    sheet,
    layout: layout || undefined,
    error: top.rows.length > 0 ? noUsableColumn(file, namedHeaders(own), samplesOf(own)) : empty,
  };
}

function namesParts(layout: SheetLayout, options: ReadingOptions): boolean {
  const headers = namedHeaders(layout);
  return (
    headers.some(isRejectsColumn) || (!layout.isHeaderless && isUsable(claimedRoles({ headers, rows: [] }, options)))
  );
}

/** A name comes before a number, since a sheet may be called "2025". */
function namedSheets({ sheets, file }: Workbook, wanted: string): Sheet[] {
  const find = (text: string): Sheet | undefined =>
    sheets.find(({ name }) => name.trim().toLowerCase() === text.trim().toLowerCase()) ?? sheets[Number(text) - 1];
  const found = (find(wanted) ? [wanted] : wanted.split(SEPARATOR)).map((text) => {
    const sheet = find(text);
    if (sheet) return sheet;
    const message = `There is no sheet ${JSON.stringify(text)}; the sheets are ${namesOf(sheets)}.`;
    throw new PartlineError('INVALID_OPTION', message, { file, option: 'sheet' });
  });
  return sheets.filter((sheet) => found.includes(sheet));
}

/** Whether a sheet starts with a row like those of the list before it, as where that has outgrown its sheet. */
function mayContinue({ headers, rows }: SheetLayout, top: SheetTop): boolean {
  const first = top.rows.find(
    (cells) => cells.filter(Boolean).length >= Math.max(Math.min(2, headers.length), headers.length / 3),
  );
  if (first === undefined || first.length > headers.length || !/\d/.test(first.join())) return false;
  // A header of its own may have figures too, as `Price 1` has.
  if (first.some((cell) => /\p{L}/u.test(cell) && headers.includes(cell.trim()))) return false;
  const wholeRows = rows.filter((cells) => cells.filter(Boolean).length >= Math.min(2, headers.length));
  return headers.every((_, at) => {
    const cell = first[at] ?? '';
    const above = wholeRows.flatMap((cells) => cells[at]?.trim() || []);
    if (2 * above.length > wholeRows.length && !top.rows.some((cells) => cells[at])) return false;
    const isUnlike = (pattern: RegExp): boolean => !pattern.test(cell) && above.every((other) => pattern.test(other));
    return cell === '' || above.length === 0 || ![/\d/, /^[-\d.,]+$/].some(isUnlike);
  });
}
