import { PartlineError } from '../model/errors.ts';
import type { ReadingOptions } from '../model/schemas/index.ts';
import { openCsv } from './csv/csv-table.ts';
import type { LocalFile } from './input/local-file.ts';
import { TextFile } from './input/text-file.ts';
import { openJson } from './json/json-reader.ts';
import { openJsonLines } from './json/record-reader.ts';
import { type Rejects, rejectsInTable, rejectsInText } from './own/open-rejects.ts';
import type { FileReader } from './reader.ts';
import type { Table } from './table/table.ts';
import { tableReader } from './table/table-reader.ts';

const KNOWN_FORMATS = 'a feed is CSV, TSV, Excel (.xlsx), JSON or BMEcat';

const FOREIGN_BYTES: [start: string, problem: string][] = [
  ['\xd0\xcf\x11\xe0', 'an old .xls workbook, or one with a password; save it as .xlsx without one, or as CSV'],
  ['\x1f\x8b', 'compressed with gzip twice; unpack it once'],
  ['%PDF-', `a PDF document; ${KNOWN_FORMATS}`],
  ['SQLite format 3', `a database; ${KNOWN_FORMATS}`],
];

const DECORATED_JSON = /^\s*(?:(?:\/[/*]|#|```)[^\r\n]*[\r\n]+){1,20}(?:\[\s*)?\{\s*"/;

/** A rejects file gives its reader later, once it is known what all the files of the feed carry. */
export async function openReader(file: LocalFile, options: ReadingOptions): Promise<FileReader | Rejects> {
  const rejects = file.path === undefined ? await rejectsInText(file, options.encoding) : undefined;
  if (rejects) return rejects;
  const opened = await openFormat(file, options);
  if (!('records' in opened)) return opened;
  const reopen = (carried: ReadingOptions): Promise<Table> => openTable(file, { ...carried, sheet: options.sheet });
  return (await rejectsInTable(opened, reopen)) ?? tableReader(opened, options);
}

export async function openTable(file: LocalFile, options: ReadingOptions): Promise<Table> {
  const opened = await openFormat(file, options);
  if ('records' in opened) return opened;
  throw unusable(file, 'no table; give a list of numbers, CSV or a workbook');
}

/** The libraries for Excel and XML are loaded on first use. */
async function openFormat(file: LocalFile, options: ReadingOptions): Promise<Table | FileReader> {
  if (file.path !== undefined) {
    return (await import('./excel/excel-table.ts')).openExcel(file.name, file.path, options);
  }
  const start = file.head.toString('latin1', 0, 300);
  for (const [magic, problem] of FOREIGN_BYTES) if (start.startsWith(magic)) throw unusable(file, problem);
  if (start.startsWith('ustar', 257) && start.includes('\0')) throw unusable(file, 'a tar archive; unpack it');

  const text = await TextFile.open(file, options.encoding);
  if (text.head.trim() === '') throw unusable(file, `empty; ${KNOWN_FORMATS}`);
  if (isBinary(text.head)) throw unusable(file, `binary, not text; ${KNOWN_FORMATS}`);
  if (DECORATED_JSON.test(text.head)) throw unusable(file, 'JSON under a comment or a Markdown fence; remove that');
  switch (options.format ?? textFormatOf(text)) {
    case 'xlsx':
      throw unusable(file, 'text, not an .xlsx workbook; leave out `format`', 'format');
    case 'bmecat':
      return (await import('./bmecat/bmecat-reader.ts')).openBmecat(text);
    case 'json':
      return openJson(text, options);
    case 'jsonl':
      return openJsonLines(text, options);
    default:
      return openCsv(text, options);
  }
}

/** By what the file holds, else by its name. */
function textFormatOf({ head, name }: TextFile): ReadingOptions['format'] {
  if (/^\s*<[?!a-z]/i.test(head)) return 'bmecat';
  if (/^\s*(?:\[\s*(?:[{\]]|$)|\{\s*["}])/.test(head)) return 'json';
  if (/\.(?:jsonl|ndjson)(?:\.gz)?$/i.test(name)) return 'jsonl';
  return /\.json(?:\.gz)?$/i.test(name) && /^\s*[[{]/.test(head) ? 'json' : 'csv';
}

/** One stray control character spoils only its row. */
function isBinary(head: string): boolean {
  const sample = head.slice(0, 4096);
  const controls = sample.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  return controls > 3 && controls > sample.length / 20;
}

function unusable({ name }: LocalFile, problem: string, option?: string): PartlineError {
  return new PartlineError('FEED_UNUSABLE', `The file is ${problem}.`, { file: name, option });
}
