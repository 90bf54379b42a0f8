import { PartlineError } from '../model/errors.ts';
import { openBmecat } from './bmecat/bmecat-reader.ts';
import { openCsv } from './csv/csv-table.ts';
import type { ReadingOptions } from './feed.ts';
import type { LocalFile } from './input/local-file.ts';
import { TextFile } from './input/text-file.ts';
import { openJsonLines } from './jsonl/jsonl-reader.ts';
import type { FileReader } from './reader.ts';
import type { Table } from './table/table.ts';
import { tableReader } from './table/table-reader.ts';

const FOREIGN_BYTES: [start: string, kind: string][] = [
  ['PK\x03\x04', 'a zip archive or an Excel workbook'],
  ['\xd0\xcf\x11\xe0', 'an Excel 97 workbook'],
  ['\x1f\x8b', 'compressed with gzip'],
  ['%PDF-', 'a PDF document'],
  ['SQLite format 3', 'a database'],
];

const FOREIGN_TEXT: [start: RegExp, kind: string][] = [[/^\s*\[\s*[{\]]/, 'a JSON array']];

export async function openReader(file: LocalFile, options: ReadingOptions): Promise<FileReader> {
  const opened = await open(file, options);
  return 'records' in opened ? tableReader(opened, options) : opened;
}

export async function openTable(file: LocalFile, options: ReadingOptions): Promise<Table> {
  const opened = await open(file, options);
  if ('records' in opened) return opened;
  throw new PartlineError('FEED_UNUSABLE', 'The file is no table; give a list of numbers, CSV or a workbook.', {
    file: file.name,
  });
}

/** Picks a format by the option, else by what the file holds, else by its name. */
async function open(file: LocalFile, options: ReadingOptions): Promise<Table | FileReader> {
  const refuse = (kind: string): PartlineError =>
    new PartlineError('FEED_UNUSABLE', `The file is ${kind}; a feed is CSV, TSV or JSON Lines with a part to a row.`, {
      file: file.name,
    });

  const start = file.head.toString('latin1');
  for (const [magic, kind] of FOREIGN_BYTES) if (start.startsWith(magic)) throw refuse(kind);

  const text = await TextFile.open(file, options.encoding);
  if (text.head.trim() === '') throw refuse('empty');
  if (isBinary(text.head)) throw refuse('binary, not text');
  if (options.format ? options.format === 'bmecat' : /^\s*<[?!a-z]/i.test(text.head)) return openBmecat(text, options);
  for (const [pattern, kind] of FOREIGN_TEXT) if (!options.format && pattern.test(text.head)) throw refuse(kind);

  const isJson = options.format
    ? options.format === 'jsonl'
    : /^\s*\{\s*["}]/.test(text.head) || /\.(jsonl|ndjson)$/i.test(file.name);
  return isJson ? openJsonLines(text, options) : openCsv(text, options);
}

/** One stray control character spoils only its row. */
function isBinary(head: string): boolean {
  const sample = head.slice(0, 4096);
  const controls = sample.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  return controls > 3 && controls > sample.length / 20;
}
