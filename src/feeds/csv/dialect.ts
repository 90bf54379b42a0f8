import type { Options } from 'csv-parse';
import { ROW_LENGTH } from '../reader.ts';

export const DELIMITERS = [',', ';', '\t', '|'];

/** Tables as people save them: mixed line ends, bare quotes, ragged rows, a space after the separator. */
export function parserOptions(delimiter: string): Options {
  return {
    delimiter,
    record_delimiter: ['\n', '\r\n', '\r'],
    relax_quotes: true,
    relax_column_count: true,
    skip_empty_lines: true,
    ltrim: true,
    max_record_size: ROW_LENGTH,
  };
}

export function countLineBreaks(cells: readonly string[]): number {
  let count = 0;
  for (const cell of cells) {
    if (cell.includes('\n') || cell.includes('\r')) count += cell.match(/\r\n|\n|\r/g)?.length ?? 0;
  }
  return count;
}
