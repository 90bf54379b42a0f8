import type { Options } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { ROW_LENGTH } from '../reader.ts';

const DELIMITERS = [',', ';', '\t', '|'];
export const SAMPLED_ROWS = 1000;

/** The separators that a file may use, and its first line where that declares one (`sep=;`). */
export function separatorsOf(head: string, { format }: ReadingOptions): { delimiters: string[]; declaration: string } {
  const [declaration = '', declared] = /^"?sep=([^\r\n])"?[,;\t ]*(?:\r\n?|\n|$)/i.exec(head) ?? [];
  return { delimiters: format === 'tsv' ? ['\t'] : declared ? [declared] : DELIMITERS, declaration };
}

export function parseSome(text: string, delimiter: string, count: number): string[][] {
  return parse(text, { ...parserOptions(delimiter), to: count, skip_records_with_error: true });
}

/**
 * Parses one record whose quoted cells may have spaces after them; `undefined` if text follows a closing quote.
 * Whole files are not parsed so, because `trim` refuses a cell such as `"Big" pipe`.
 */
export function parsePadded(record: Buffer, delimiter: string): string[] | undefined {
  try {
    return parse(record, { ...parserOptions(delimiter), trim: true })[0];
  } catch {
    return undefined;
  }
}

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
