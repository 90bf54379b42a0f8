/** Chooses the sheets that hold a workbook's list. Where that is in doubt, it asks. */
import { PartlineError } from '../../model/errors.ts';
import type { FileReading, ReadingOptions } from '../../model/schemas/index.ts';
import { claimedRoles } from '../columns/assign-roles.ts';
import { columnOf } from '../columns/cell-evidence.ts';
import { headerKey } from '../columns/header-names.ts';
import { refuseOtherTables } from '../foreign-formats.ts';
import { isRejectsColumn } from '../own/own-columns.ts';
import { optionsFor } from '../scopes.ts';
import type { Table } from '../table/table.ts';
import { layoutByValues, layoutOf, type SheetLayout, type SheetTop, sheetTable, topOf } from './sheet-table.ts';
import type { Sheet, Workbook } from './workbook.ts';

export interface ChosenSheets {
  /** Where there are several, each table's `file` names its sheet. */
  read: { sheet: string; table: Table }[];
  leftOut: NonNullable<FileReading['sheetsLeftOut']>;
}

/** Excel allows neither in the name of a sheet. */
const ALL = '*';
const SEPARATOR = '/';

/** A sheet with such a word in its name may hold other things than parts on sale. */
const SET_APART = new Set(
  `old previous archive archived backup copy obsolete discontinued deleted removed delisted inactive eol nla example
   examples sample template alt archiv kopie auslauf auslaufartikel entfallen geloscht beispiel muster vorlage stare
   archiwum wycofane przyklad ancien supprimes exemple antiguo descatalogados ejemplo vecchio obsoleti esempio oud
   vervallen voorbeeld архив старыи снятые пример`.split(/\s+/),
);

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

/** `doubt` is a sentence without its end. */
export function whichSheets(file: string, doubt: string, takesOne = false): PartlineError {
  const ways = takesOne ? '' : `: one name, several with ${SEPARATOR} between them, or "${ALL}" for all`;
  const message = `${doubt}; choose with \`sheet\`${ways}.`;
  return new PartlineError('FEED_AMBIGUOUS', message, { file, option: 'sheet' });
}

export function namesOf(names: readonly string[], separator = ', '): string {
  return names
    .slice(0, 20)
    .map((name) => JSON.stringify(name.slice(0, 40)))
    .join(separator);
}

async function chosenSheets(workbook: Workbook, options: ReadingOptions): Promise<ChosenSheets> {
  const { file, sheets } = workbook;
  const named = options.sheet === undefined || options.sheet === ALL ? undefined : namedSheets(workbook, options.sheet);
  const candidates = named ?? sheets.filter(({ isVisible }) => isVisible);
  const reasons = new Map<Sheet, ChosenSheets['leftOut'][number]['why']>();
  const usable: SheetLayout[] = [];
  const unusable: { sheet: Sheet; top: SheetTop; error: unknown }[] = [];
  for (const sheet of candidates) {
    const top = await topOf(file, sheet);
    refuseOtherTables(file, top.rows, options);
    reasons.set(sheet, 'empty');
    try {
      usable.push(await layoutOf(file, sheet, top, optionsFor(options, { file, sheet: sheet.name })));
    } catch (error) {
      if ((error as PartlineError).code !== 'FEED_UNUSABLE') throw error;
      const before = usable.at(-1);
      if (before && mayContinue(before, top)) {
        const doubt = `The sheet ${namesOf([sheet.name])} has no header, but may continue ${namesOf([before.sheet.name])}`;
        if (options.sheet === undefined) throw whichSheets(file, doubt);
        usable.push({ ...before, sheet, rows: top.rows, headerLine: 1, after: 0 });
      } else if (named || candidates.length === 1 || top.rows.length > 0) {
        reasons.set(sheet, 'no part numbers');
        // Only the first is looked at again.
        if (unusable.length < 2) unusable.push({ sheet, top, error });
      }
    }
  }
  const [first, second] = unusable;
  const byValues =
    first && !second && usable.length === 0 && (await layoutByValues(file, first.sheet, first.top, options));
  if (byValues) usable.push(byValues);
  else if (first && (named || candidates.length === 1)) throw first.error;
  if (usable.length === 0) {
    const message = `No visible sheet has a column of part numbers; choose one of ${namesOf(sheets.map(({ name }) => name))} with \`sheet\`, and name the column with \`map\` sku=<column>.`;
    throw new PartlineError('FEED_UNUSABLE', message, { file, option: 'sheet' });
  }

  const filled = usable.filter(({ rows }) => rows.length > 0);
  const layouts = filled.length > 0 ? filled : usable;
  if (options.sheet === undefined) requireOneList(file, layouts, options);
  const read: ChosenSheets['read'] = [];
  for (const layout of layouts) {
    const { name } = layout.sheet;
    const shownAs = layouts.length === 1 ? file : `${file} [${name.replace(/[\p{Cc}\p{Cs}/\\]/gu, ' ').slice(0, 40)}]`;
    read.push({ sheet: name, table: await sheetTable(shownAs, workbook, layout) });
  }
  const leftOut = sheets
    .filter((sheet) => !layouts.some((layout) => layout.sheet === sheet))
    .map((sheet) => ({ sheet: sheet.name, why: reasons.get(sheet) ?? (sheet.isVisible ? 'not chosen' : 'hidden') }));
  return { read, leftOut };
}

/** A name comes before a number, since a sheet may be called "2025". */
function namedSheets({ sheets, file }: Workbook, wanted: string): Sheet[] {
  const find = (text: string): Sheet | undefined =>
    sheets.find(({ name }) => name.trim().toLowerCase() === text.trim().toLowerCase()) ?? sheets[Number(text) - 1];
  const found = (find(wanted) ? [wanted] : wanted.split(SEPARATOR)).map((text) => {
    const sheet = find(text);
    if (sheet) return sheet;
    const message = `There is no sheet ${JSON.stringify(text)}; the sheets are ${namesOf(sheets.map(({ name }) => name))}.`;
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
  const wholeRows = rows.filter((cells) => cells.filter(Boolean).length >= Math.min(2, headers.length));
  return first.every((cell, at) => {
    const above = columnOf(wholeRows, at);
    const isUnlike = (pattern: RegExp): boolean => !pattern.test(cell) && above.every((other) => pattern.test(other));
    return cell === '' || above.length === 0 || ![/\d/, /^[-\d.,]+$/].some(isUnlike);
  });
}

/** Sheets that agree in a number, a name and a price may each have attributes of their own. */
function columnsOf(layout: SheetLayout, options: ReadingOptions): string {
  const roles = claimedRoles(layout, options);
  const isPriceList = roles.includes('name') && roles.includes('price');
  const telling = layout.headers.filter((_, at) => !isPriceList || roles[at]);
  return telling.map(headerKey).filter(Boolean).sort().join();
}

function requireOneList(file: string, layouts: readonly SheetLayout[], options: ReadingOptions): void {
  const { columns } = options;
  const [first, second] = layouts;
  if (first === undefined || second === undefined) return;
  // Names that the caller gives to columns fit any sheet.
  const other = columns ? second : layouts.find((layout) => columnsOf(layout, options) !== columnsOf(first, options));
  if (other) {
    const names = namesOf([first.sheet.name, other.sheet.name], ' and ');
    const doubt = `The sheets ${names} could each hold the parts`;
    throw columns ? whichSheets(file, doubt, true) : whichSheets(file, `${doubt}, and differ in their columns`);
  }
  const apart = layouts.find(({ sheet }) => sheet.name.split(/\P{L}+/u).some((word) => SET_APART.has(headerKey(word))));
  if (apart === undefined) return;
  const names = namesOf([first.sheet.name, (apart === first ? second : apart).sheet.name], ' and ');
  throw whichSheets(file, `The sheets ${names} have the same columns, but by their names may not be one list`);
}
