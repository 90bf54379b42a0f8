import type { ReadingOptions } from '../../model/schemas/index.ts';
import { RecordSplitter } from './record-splitter.ts';

const DELIMITERS = [',', ';', '\t', '|'];
export const SAMPLED_ROWS = 1000;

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
