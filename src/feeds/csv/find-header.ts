import { PartlineError } from '../../model/errors.ts';
import { isNumberKind } from '../../model/numbers/numbers.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { claimedRoles, isUsable, noUsableColumn } from '../columns/assign-roles.ts';
import type { TableSample } from '../columns/cell-evidence.ts';
import { samplesOf } from '../columns/column-samples.ts';
import { ROLES } from '../columns/header-names.ts';
import type { TextFile } from '../input/text-file.ts';
import { ATTRIBUTE_PREFIX, isRejectsColumn } from '../own/own-columns.ts';
import { recogniseShop } from '../table/shop-exports.ts';
import { COMMENT_MARK, type Table } from '../table/table.ts';
import { parseSome, SAMPLED_ROWS, separatorsOf } from './dialect.ts';
import { lineBreaksIn } from './record-splitter.ts';
import { aligned, mayBeHeaderRow, stackings } from './stacked-header.ts';

export interface TableLayout extends TableSample, Pick<Table, 'headerRows' | 'isHeaderless'> {
  delimiter: string;
  headerLine: number;
  /** The line after the header, and its place in the text. */
  firstLine: number;
  start: number;
}

interface Candidate {
  line: number;
  delimiter: string;
  cells: string[];
  filled: number;
  /** How many of the cells name a field; 0 where they make no usable table. */
  known: number;
  /** The same, whether or not they do. */
  named: number;
}

const SEARCHED_LINES = 100;
const LINES_IN_A_HEADER = 20;

/** The header is the line, and the separator the one, that names the most fields. */
export function findHeader({ head, name }: TextFile, options: ReadingOptions): TableLayout {
  const lines = head.split(/(?<=\n|\r(?!\n))/);
  const { delimiters, declaration } = separatorsOf(head, options);

  let best: Candidate | undefined;
  let widest: Candidate | undefined;
  let likeliest: Candidate | undefined;
  const wordy: Candidate[] = [];
  for (let at = declaration ? 1 : 0; at < Math.min(lines.length, SEARCHED_LINES); at++) {
    const first = lines[at] ?? '';
    if (first.trim() === '') continue;
    // Below a good header, a line with a figure is a row, and trying it would cost most of the search.
    if (best && best.known >= 3 && parseSome(first, best.delimiter, 1)[0]?.some(isFigure)) continue;
    const text = first.includes('"') ? lines.slice(at, at + LINES_IN_A_HEADER).join('') : first;
    const [found] = delimiters
      .map((delimiter) => candidateOf(text, at + 1, delimiter, options))
      .sort((a, b) => b.known - a.known || b.cells.length - a.cells.length);
    if (found === undefined) continue;
    if (mayBeHeaderRow(found.cells) || (found.named > 1 && !found.cells.some(isFigure))) wordy.push(found);
    if (!likeliest && headsNextLine(found, lines[at + 1] ?? '')) likeliest = found;
    // A line with only one known word, such as the type "part", is likely data if an earlier line has as many cells.
    // So is one with several figures, or with any below a line that names fields.
    const isWeak =
      found.known <= 1 ||
      (found.known <= 2 && found.cells.filter(isFigure).length > (wordy.some(({ named }) => named > 1) ? 0 : 1));
    const isChance = isWeak && found.filled > 1 && found.filled <= (widest?.filled ?? 0);
    if (found.known > 0 && !isChance && (best === undefined || isBetter(found, best))) best = found;
    // A remark with commas in it is no row of the table.
    if (found.filled > (widest?.filled ?? 0) && !(first.startsWith('#') && found.known === 0)) widest = found;
  }
  // Neither of a header's two rows may be enough by itself.
  best ??= wordy
    .slice(0, LINES_IN_A_HEADER)
    .find((found) => found.known === 0 && fieldsNamedBy(wholeHeader(found, lines, options).cells, options) > 0);
  // The user may name a column without a header as the refusal does.
  const named = likeliest && {
    ...likeliest,
    cells: likeliest.cells.map((cell, at) => cell.trim() || `column ${at + 1}`),
  };
  if (!best && named && options.map && fieldsNamedBy(named.cells, options) > 0)
    return layoutUnder(named, head, lines, options);
  // Where no header names the number, the values may yet show it.
  const fieldsOf = (found: Candidate): number => (found.named > 1 ? found.named : 0);
  const [widestWordy] = wordy.toSorted((a, b) => fieldsOf(b) - fieldsOf(a) || b.filled - a.filled);
  for (const candidate of best ? [best] : new Set([widestWordy, widest?.cells.some(isFigure) ? undefined : widest])) {
    const layout = candidate && layoutUnder(candidate, head, lines, options);
    if (layout && isBorneOut(layout, options)) return layout;
    if (layout && best) throw noUsableColumn(name, layout.headers, samplesOf(layout));
  }
  if (hasFixedWidths(lines.slice(0, SEARCHED_LINES))) {
    const message =
      'The file has columns of fixed width and no separator; split them in a spreadsheet, and save it as CSV with a header.';
    throw new PartlineError('FEED_UNUSABLE', message, { file: name });
  }
  const found = named ?? widest;
  throw noUsableColumn(name, found?.cells ?? [], found && samplesOf(layoutUnder(found, head, lines, options)));
}

/** Words in most of its cells, and as many cells as the next line has. */
function headsNextLine({ cells, filled, delimiter }: Candidate, next: string): boolean {
  const isWords = filled > 1 && 2 * filled > cells.length && !cells.some(isFigure);
  return isWords && parseSome(next, delimiter, 1)[0]?.length === cells.length;
}

/** Nearly all lines are padded to one length. */
function hasFixedWidths(lines: readonly string[]): boolean {
  const length = lines[1]?.length;
  const padded = lines.filter((line) => line.length === length && /\S {2,}\S/.test(line) && !/[;\t|]|,\D/.test(line));
  return padded.length > 2 && padded.length >= 0.7 * lines.length;
}

function isFigure(cell: string): boolean {
  return /^[\d.,]+$/.test(cell);
}

/** Words that the values do not bear out are no header. */
function isBorneOut(layout: TableLayout, options: ReadingOptions): boolean {
  if (layout.headers.some(isRejectsColumn)) return true;
  return isUsable(claimedRoles(layout, recogniseShop(layout, options)?.options ?? options));
}

function layoutUnder(best: Candidate, head: string, lines: readonly string[], options: ReadingOptions): TableLayout {
  const { cells, lastLine, parts } = wholeHeader(best, lines, options);
  const start = lines.slice(0, lastLine).join('').length;
  const rows = parseSome(head.slice(start), best.delimiter, SAMPLED_ROWS);
  const written = tidied(cells);
  const headers = tidied(aligned({ headers: written, rows }));
  const isAsWritten = parts.length === 1 && headers.every((header, at) => header === written[at]);
  return {
    headers,
    headerRows: isAsWritten ? undefined : parts.map(tidied),
    rows,
    delimiter: best.delimiter,
    headerLine: best.line,
    firstLine: lastLine + 1,
    start,
  };
}

function tidied(cells: readonly string[]): string[] {
  const headers = cells.map((cell) => (cell.startsWith(ATTRIBUTE_PREFIX) ? cell : cell.trim().replace(/\s+/g, ' ')));
  return headers.slice(0, headers.findLastIndex((header) => header !== '') + 1);
}

/** The row above or below belongs to the header if the two name more fields, or if it divides some of the header's columns. */
function wholeHeader(
  { line, delimiter, cells }: Candidate,
  lines: readonly string[],
  options: ReadingOptions,
): { cells: string[]; lastLine: number; parts: string[][] } {
  const lastLine = line + lineBreaksIn(cells.join());
  const rowAt = (at: number): string[] => parseSome(lines[at] ?? '', delimiter, 1)[0] ?? [];
  const [above, below] = [rowAt(line - 2), rowAt(lastLine)];
  const { named, isUsable } = fieldsIn(cells, options);
  // A header with only a name must come out the same before and after the user has said that this is the number.
  const namedBy = (names: readonly string[]): number =>
    isUsable || named === 0 ? fieldsNamedBy(names, options) : fieldsIn(names, options).named;
  // A part that lacks its number has no text where the header has none.
  const roles = claimedRoles({ headers: cells, rows: [] }, options);
  const skuAt = roles.indexOf(roles.includes('sku') ? 'sku' : 'name');
  const divides = below[skuAt] === '' && below.some((cell, at) => cell !== '' && !cells[at]);
  const ways = [
    {
      upper: cells,
      lower: below,
      lastLine: lastLine + 1,
      least: Math.max(named, 1),
      isOpen: divides && mayBeHeaderRow(below),
    },
    { upper: above, lower: cells, lastLine, least: Math.max(named + 1, 3), isOpen: mayBeHeaderRow(above) },
  ];
  for (const { upper, lower, lastLine, least } of ways.filter(({ isOpen }) => isOpen)) {
    const stacked = stackings(upper, lower).find((names) => namedBy(names) >= least);
    if (stacked) return { cells: stacked, lastLine, parts: [upper, lower] };
  }
  return { cells, lastLine, parts: [cells] };
}

function fieldsNamedBy(cells: readonly string[], options: ReadingOptions): number {
  const { named, isUsable } = fieldsIn(cells, options);
  return isUsable ? named : 0;
}

function fieldsIn(cells: readonly string[], options: ReadingOptions): { named: number; isUsable: boolean } {
  const sample = { headers: cells.map((cell) => cell.trim()), rows: [] };
  const roles = claimedRoles(sample, recogniseShop(sample, options)?.options ?? options);
  // Words such as OEM and Alternative are common in rows too.
  return { named: new Set(roles.filter((role) => role && !isNumberKind(role))).size, isUsable: isUsable(roles) };
}

function candidateOf(text: string, line: number, delimiter: string, options: ReadingOptions): Candidate {
  const cells = parseSome(text.replace(COMMENT_MARK, ''), delimiter, 1)[0] ?? [];
  // The header of a rejects file needs no known field: its rows say what the columns mean.
  const { named, isUsable } = fieldsIn(cells, options);
  const count = (isUsable ? named : 0) + cells.filter(isRejectsColumn).length * ROLES.length;
  // A comment that lists the columns is the header only where there is no other.
  const known = count > 0 && text.startsWith('#') ? count - 0.5 : count;
  return { line, delimiter, cells, filled: cells.filter((cell) => cell.trim() !== '').length, known, named };
}

/** A title such as "Part" names a field too, so on a tie a line of several cells beats a line of one. */
function isBetter(later: Candidate, earlier: Candidate): boolean {
  return later.known > earlier.known || (later.known === earlier.known && earlier.filled === 1 && later.filled > 1);
}
