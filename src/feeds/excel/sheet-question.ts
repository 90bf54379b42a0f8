/**
 * Asks which sheets are the list, unless they plainly all are. The proposal is the main sheet, with every other one that
 * adds to it: one of its kind, one that prices other parts, or one with the stock or the links that it lacks.
 */

import type { PartlineError } from '../../model/errors.ts';
import { DEFAULT_WAREHOUSE } from '../../model/rows/row.ts';
import type { Question, ReadingOptions } from '../../model/schemas/index.ts';
import { quote } from '../cells/cell.ts';
import { namedColumns } from '../columns/assign-roles.ts';
import { findColumn, headerKey, keyOfHeaders } from '../columns/header-names.ts';
import { SAMPLED_ROWS } from '../csv/dialect.ts';
import { type Choice, examplesOf, FEW, joined, LAST_ROW } from '../questions.ts';
import type { FileReader } from '../reader.ts';
import { ValueDoubts } from '../row-questions/value-doubts.ts';
import { forReaders } from '../scopes.ts';
import { ALL, type FoundSheet, namesOf, SEPARATOR } from './choose-sheets.ts';
import { type Overlap, SheetComparison } from './sheet-overlap.ts';

export type OpenSheet = FoundSheet & { reader: FileReader };

/** A sheet with such a word in its name may hold other things than parts on sale. */
const SET_APART = new Set(
  `old previous archive archived backup copy obsolete discontinued deleted removed delisted inactive eol nla example
   examples sample template alt archiv kopie auslauf auslaufartikel entfallen geloscht beispiel muster vorlage stare
   archiwum wycofane przyklad ancien supprimes exemple antiguo descatalogados ejemplo vecchio obsoleti esempio oud
   vervallen voorbeeld архив старыи снятые пример`.split(/\s+/),
);
const STOCK = /^(?:quantity|stock)/;
const LINKS = /^(?:successor|predecessor|chain)/;
/** A few parts may stand in two sheets of one list. From this share on, the sheets are about the same parts. */
const MANY = 0.25;
const MOST_OFFERED_ALONE = 12;
const MOST_ANSWERS = 3;

/** `unread` are the large tables that no reader could be opened for. */
export async function sheetQuestion(
  sheets: readonly OpenSheet[],
  unread: readonly FoundSheet[],
  options: ReadingOptions,
): Promise<Question | undefined> {
  if (sheets.length + unread.length < 2) return undefined;
  const byRank = ranked(sheets, options);
  const taken = new Map<FileReader, OpenSheet>();
  const comparison = new SheetComparison();
  const overlaps = new Map<OpenSheet, Overlap>();
  const doubts = new Map(sheets.map((sheet) => [sheet, new ValueDoubts()]));
  for (const sheet of sheets.length > 1 ? byRank : []) {
    const overlap = await comparison
      .add(sheet.reader, (earlier) => taken.has(earlier), Number.POSITIVE_INFINITY, doubts.get(sheet))
      .catch(unlessBroken);
    overlaps.set(sheet, overlap);
    const [first] = taken.values();
    if (first ? addsTo(first, sheet, overlap, options) : !overlap.isBroken) taken.set(sheet.reader, sheet);
  }
  const [main = byRank[0] as OpenSheet] = taken.values();
  const others = byRank.filter((sheet) => sheet !== main);
  const doubt = doubtAbout(main, overlaps, unread, options);
  if (doubt === undefined) return undefined;

  const proposed = sheets.filter((sheet) => sheet === main || taken.has(sheet.reader));
  const choicesOf = (some: readonly OpenSheet[]): Choice[] => {
    const sheet =
      some.length === sheets.length && some.length > 1 ? ALL : some.map(({ option }) => option).join(SEPARATOR);
    const arePlaces = !options.warehouse && some.length > 1 && some.some((one) => isRecount(overlaps.get(one)));
    const choices = arePlaces ? warehouseChoices(some, { sheet }) : [{ text: describe(some), options: { sheet } }];
    const added = some.filter((one) => !proposed.includes(one));
    const further = added.flatMap((one) => questionsIn(one, sheets, doubts.get(one), options));
    if (!options.repeats && added.some((one) => (overlaps.get(one)?.repeated ?? 0) > FEW)) further.push([LAST_ROW]);
    return choices.flatMap((choice) => withAnswers(choice, further, sheets.length <= FEW));
  };
  const alone = [main, ...others.filter(({ continues }) => !continues)].slice(0, MOST_OFFERED_ALONE);
  const kinds = [
    sheets.filter(({ isList }) => isList),
    sheets.filter((sheet) => gives(sheet, /^price$/)),
    sheets.filter((sheet) => columnsOf(sheet) === columnsOf(main)),
  ];
  const choices = [
    ...choicesOf(proposed),
    ...choicesOf(sheets),
    ...kinds.flatMap((some) => (some.length > 1 ? choicesOf(some) : [])),
    ...alone.flatMap((sheet) => choicesOf([sheet])),
    ...unread.map((sheet) => ({
      text: `${describe([sheet])} (you will have to name its columns)`,
      options: { sheet: sheet.option },
    })),
  ];
  const distinct = new Map(choices.map((choice) => [JSON.stringify(choice.options), choice]));
  return { about: 'sheet', text: `Which sheets are the list? ${doubt}.`, choices: [...distinct.values()] };
}

/** What a sheet would ask if it were read, as the choices of each question. */
function questionsIn(
  { reader }: OpenSheet,
  sheets: readonly OpenSheet[],
  doubts: ValueDoubts | undefined,
  options: ReadingOptions,
): Choice[][] {
  const { questions = [], reading } = reader;
  const all = sheets.map((sheet) => sheet.reader);
  return [...questions, ...(doubts?.questions({ options, files: [reading], questions: [] }) ?? [])].map(
    ({ about, choices }) =>
      choices.map(({ text, options: own }) => ({
        text: `${topicOf(about, own)}: ${text}`,
        options: forReaders([{ reader, own }], all),
      })),
  );
}

/** "No price" says little without the cell that it is about. */
function topicOf(about: Question['about'], { value }: Choice['options']): string {
  return about === 'values' && value ? examplesOf(Object.keys(value)).replaceAll(':', ' ') : about;
}

/** Only the proposed sheets ask their questions, so a choice of others has the answers in it. `varies` offers the likeliest other ones too. */
function withAnswers(choice: Choice, questions: readonly Choice[][], varies: boolean): Choice[] {
  const proposals = questions.flatMap((choices) => choices.slice(0, 1));
  const others = questions.flatMap((choices, at) =>
    choices.slice(1, MOST_ANSWERS).map((one) => proposals.with(at, one)),
  );
  return [proposals, ...(varies ? others : [])].map((answers) => joined(choice, answers));
}

/** For sheets that the options have chosen. Their first rows are enough to show that they count the same parts. */
export async function warehouseQuestion(
  sheets: readonly OpenSheet[],
  { warehouse, warehouseFrom }: ReadingOptions,
): Promise<Question | undefined> {
  const counting = sheets.filter((sheet) => gives(sheet, /^quantity$/));
  if (warehouse || warehouseFrom || counting.length < 2) return undefined;
  const comparison = new SheetComparison();
  for (const { name, reader } of counting) {
    const overlap = await comparison.add(reader, () => true, SAMPLED_ROWS);
    if (!isRecount(overlap)) continue;
    const text = `Is each sheet a warehouse? ${quote(name)} counts parts that another sheet counts too, such as ${quote(overlap.example ?? '')}.`;
    return { about: 'warehouse', text, choices: warehouseChoices(counting, {}) };
  }
  return undefined;
}

function warehouseChoices(sheets: readonly FoundSheet[], options: ReadingOptions): Choice[] {
  return [
    { text: `${describe(sheets)}, each a warehouse`, options: { ...options, warehouseFrom: 'sheet' } },
    joined({ text: `${describe(sheets)}, all one warehouse`, options: { ...options, warehouse: DEFAULT_WAREHOUSE } }, [
      LAST_ROW,
    ]),
  ];
}

/** The main sheet first: the one with most to give. Of several that are about as good, the latest year or the first. */
function ranked(sheets: readonly OpenSheet[], options: ReadingOptions): OpenSheet[] {
  const worthOf = (sheet: OpenSheet): number => {
    const hasNamed = namedColumns(options).every(([, column]) => findColumn(sheet.headers, column) >= 0);
    if (sheet.continues || isSetApart(sheet)) return 0;
    return sheet.size * (gives(sheet, /^price$/) ? 10 : 1) * (hasNamed ? 1000 : 1);
  };
  const best = Math.max(...sheets.map(worthOf));
  const yearOf = ({ name }: OpenSheet): number => Number(/\b20\d\d\b/.exec(name)?.[0] ?? 0);
  const first = sheets.filter((sheet) => worthOf(sheet) >= 0.8 * best).sort((a, b) => yearOf(b) - yearOf(a));
  return [...first, ...sheets.filter((sheet) => !first.includes(sheet)).sort((a, b) => worthOf(b) - worthOf(a))];
}

function addsTo(main: OpenSheet, sheet: OpenSheet, overlap: Overlap, { columns, warehouse }: ReadingOptions): boolean {
  // Names that the caller gives to the columns fit any sheet.
  if (columns || isSetApart(sheet) || overlap.differing > MANY * overlap.parts) return false;
  // A name with a figure in it is more likely a day or a version than a place.
  if (isRecount(overlap)) return !warehouse && !/\d/.test(sheet.name);
  const headers = new Set(main.headers.map(headerKey).filter(Boolean));
  const common = sheet.headers.filter((header) => headers.has(headerKey(header)));
  const isOfItsKind =
    2 * common.length >= Math.min(headers.size, sheet.headers.filter(Boolean).length) ||
    (gives(main, /^name$/) && readColumnsOf(sheet) === readColumnsOf(main));
  const completes = [STOCK, LINKS].some((field) => gives(sheet, field) && !gives(main, field));
  const pricesOthers = [main, sheet].every((one) => gives(one, /^price$/)) && overlap.shared <= MANY * overlap.parts;
  return isOfItsKind || pricesOthers || (completes && overlap.shared > 0);
}

/** A damaged working copy must not keep the list out. If it is chosen, reading it reports the fault. */
function unlessBroken(error: PartlineError): Overlap {
  if (error.code !== 'FEED_BROKEN') throw error;
  return { parts: 1, shared: 1, differing: 1, recounted: 0, repeated: 0, isBroken: true };
}

/** A sentence without its end. */
function doubtAbout(
  main: OpenSheet,
  overlaps: ReadonlyMap<OpenSheet, Overlap>,
  unread: readonly FoundSheet[],
  { columns }: ReadingOptions,
): string | undefined {
  if (unread.length > 0) return `No column of ${namesOf(unread)} is known to hold part numbers`;
  for (const [sheet, { parts, shared, example, isBroken }] of overlaps) {
    const [name, both] = [quote(sheet.name), namesOf([main, sheet], ' and ')];
    if (isBroken) return `${name} cannot be read to its end`;
    if (isSetApart(sheet)) return `By its name, ${name} may not hold parts on sale`;
    if (sheet === main) continue;
    if (columns) return `${both} could each hold the parts`;
    if (sheet.continues) return `${name} has no header, but may continue ${quote(sheet.continues)}`;
    if (columnsOf(sheet) !== columnsOf(main)) return `${both} differ in their columns`;
    if (example !== undefined) return `${name} has its own values for ${quote(example)}, which another sheet has too`;
    // They may yet differ in a column that an answer has read.
    if (shared > MANY * parts && sheet.reader.questions?.length) return `${both} list the same parts`;
  }
  return undefined;
}

/** Sheets that agree in a number, a name and a price may each have attributes of their own. */
function columnsOf(sheet: OpenSheet): string {
  const isPriceList = gives(sheet, /^name$/) && gives(sheet, /^price$/);
  return isPriceList ? readColumnsOf(sheet) : keyOfHeaders(sheet.headers);
}

function readColumnsOf({ headers, reader }: OpenSheet): string {
  return keyOfHeaders(headers.filter((_, at) => reader.reading.columns[at]?.field !== 'attribute'));
}

function gives({ reader }: OpenSheet, field: RegExp): boolean {
  return reader.reading.columns.some((column) => field.test(column.field));
}

export function isSetApart({ name }: { name: string }): boolean {
  return name.split(/\P{L}+|(?<=\p{Ll})(?=\p{Lu})/u).some((word) => SET_APART.has(headerKey(word)));
}

function isRecount(overlap: Overlap | undefined): boolean {
  return overlap !== undefined && overlap.recounted > MANY * overlap.parts;
}

/** `Pumps: 120 rows of SKU, Name, Price, …` */
function describe(sheets: readonly FoundSheet[]): string {
  const size = sheets.reduce((sum, { size }) => sum + size, 0);
  const isEstimate = sheets.some((sheet) => sheet.isEstimate);
  const count = (isEstimate ? Number(size.toPrecision(2)) : size).toLocaleString('en');
  const rows = `${isEstimate ? 'about ' : ''}${count} ${size === 1 ? 'row' : 'rows'}`;
  const names = examplesOf(sheets.map(({ name }) => name));
  if (sheets.length > 1) return `${sheets.length} sheets (${names}): ${rows}`;
  return `${names}: ${rows} of ${examplesOf(sheets.flatMap(({ headers }) => headers.filter(Boolean)))}`;
}
