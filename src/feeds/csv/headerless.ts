import type { ReadingOptions } from '../../model/schemas/index.ts';
import { claimedRoles } from '../columns/assign-roles.ts';
import { columnOf, LEAST_JUDGED, shareOf, type TableSample } from '../columns/cell-evidence.ts';
import { withoutHeadings } from '../columns/profile.ts';
import type { TextFile } from '../input/text-file.ts';
import { OWN_PREFIX } from '../own/own-columns.ts';
import { parseSome, SAMPLED_ROWS, separatorsOf } from './dialect.ts';
import type { TableLayout } from './find-header.ts';

/** A separator that text never holds, so that a table of one column keeps its commas. */
const NO_DELIMITER = '\x1f';
const MOST_COLUMNS = 30;

/** The layout of a file whose columns the caller names. The separator is the one that most often gives that many. */
export function headerless({ head }: TextFile, options: ReadingOptions): TableLayout | null {
  const { columns } = options;
  // Partline's own files always have a header.
  if (!columns || head.startsWith(OWN_PREFIX)) return null;
  const { delimiters, declaration } = separatorsOf(head, options);
  const [best] = (columns.length === 1 ? [NO_DELIMITER] : delimiters)
    .map((delimiter) => {
      const rows = parseSome(head.slice(declaration.length), delimiter, SAMPLED_ROWS);
      const fit = rows.reduce((sum, { length }) => sum + (length === columns.length ? 2 : Number(length > 1)), 0);
      return { delimiter, rows, fit };
    })
    .sort((a, b) => b.fit - a.fit);
  const { delimiter = NO_DELIMITER, rows = [] } = best ?? {};
  return { headers: columns, rows, delimiter, ...startAfter(declaration) };
}

/** The layout of a file that shows no header, if its values tell its columns. */
export function toldByValues({ head }: TextFile, options: ReadingOptions): TableLayout | undefined {
  const { delimiters, declaration } = separatorsOf(head, options);
  // The comma is tried last, since a file with another separator may have one in each price.
  for (const delimiter of delimiters.toReversed()) {
    const rows = parseSome(head.slice(declaration.length), delimiter, SAMPLED_ROWS);
    const width = Math.max(0, ...rows.map((cells) => cells.findLastIndex(Boolean) + 1));
    const sample = { headers: Array.from({ length: width }, (_, at) => `column ${at + 1}`), rows };
    if (width <= MOST_COLUMNS && beginsWithData(sample) && claimedRoles(sample, options).includes('sku')) {
      return { ...sample, delimiter, ...startAfter(declaration), isHeaderless: true };
    }
  }
  return undefined;
}

/** Some column holds figures, and none of those has a word at its top. */
function beginsWithData(sample: TableSample): boolean {
  const [{ headers }, rows] = [sample, withoutHeadings(sample)];
  const isFigure = (cell: string): boolean => /^\P{L}*\d\P{L}*\p{L}{0,3}\.?$/u.test(cell);
  const tops = headers.flatMap((_, at) => (shareOf(columnOf(rows, at), isFigure) >= 0.8 ? (rows[0]?.[at] ?? '') : []));
  return rows.length >= LEAST_JUDGED && tops.some(isFigure) && tops.every((cell) => cell === '' || isFigure(cell));
}

/** The rows begin at once, or after a line such as `sep=;`. */
function startAfter(declaration: string): Pick<TableLayout, 'headerLine' | 'firstLine' | 'start'> {
  const firstLine = declaration === '' ? 1 : 2;
  return { headerLine: firstLine, firstLine, start: declaration.length };
}
