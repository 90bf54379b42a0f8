import type { ReadingOptions } from '../../model/schemas/index.ts';
import { RecordSplitter } from './record-splitter.ts';

const DELIMITERS = [',', ';', '\t', '|'];
export const SAMPLED_ROWS = 1000;
/** Two texts in one cell may well be a list of numbers. */
export const LEAST_WRAPPED = 3;

/** The separators that a file may use, and its first line where that declares one (`sep=;`). */
export function separatorsOf(head: string, { format }: ReadingOptions): { delimiters: string[]; declaration: string } {
  const [declaration = '', declared] = /^"?sep=([^\r\n])"?[,;\t ]*(?:\r\n?|\n|$)/i.exec(head) ?? [];
  return { delimiters: format === 'tsv' ? ['\t'] : declared ? [declared] : DELIMITERS, declaration };
}

export function parseSome(text: string, delimiter: string, count: number): string[][] {
  const splitter = new RecordSplitter(text, delimiter);
  const records: string[][] = [];
  for (let cells = splitter.next(); cells; cells = records.length < count ? splitter.next() : null) records.push(cells);
  return records;
}

/**
 * A spreadsheet that expects another separator takes a whole line for one cell, and may save it in quotes. Such a record
 * is split again, if that gives most of the `width` columns. A sentence differs by the space after its first comma.
 */
export function unwrapped(cells: string[], delimiter: string, width: number): string[] {
  const [line = ''] = cells;
  if (cells.length > 1 || width < LEAST_WRAPPED || line[line.indexOf(delimiter) + 1] === ' ') return cells;
  const [inner = [], more] = parseSome(line, delimiter, 2);
  return !more && inner.length >= Math.max(LEAST_WRAPPED, 0.75 * width) ? inner : cells;
}
