import type { ReadingOptions } from '../model/schemas/index.ts';
import { openCsv } from './csv/csv-table.ts';
import { openBinaryWorkbook, openTextWorkbook } from './excel/open-workbook.ts';
import type { Workbook } from './excel/workbook.ts';
import { KNOWN_FORMATS, refuseOtherBytes, refuseOtherMarkup, refuseOtherText, unusable } from './foreign-formats.ts';
import type { LocalFile } from './input/local-file.ts';
import { TextFile } from './input/text-file.ts';
import { openJson } from './json/json-reader.ts';
import { openJsonLines } from './json/record-reader.ts';
import { type Rejects, rejectsInTable, rejectsInText } from './own/open-rejects.ts';
import type { FileReader } from './reader.ts';
import { optionsFor, scopedReader, standIn } from './scopes.ts';
import type { Table } from './table/table.ts';

const DECORATED_JSON = /^\s*(?:(?:\/[/*]|#|```)[^\r\n]*[\r\n]+){1,20}(?:\[\s*)?\{\s*"/;
/** What may stand before the root element. */
const PROLOG = /^(?:\s|<\?[^>]*>|<!--(?:(?!-->).)*-->|<!doctype[^>]*>)*/is;
const HTML_ROOT = /^<(?:html|head|body|meta|style)[\s>]/i;

/**
 * A file has one reader, or a workbook one for each sheet of its list.
 * A rejects file gives its reader later, once it is known what all the files of the feed carry.
 */
export async function openReaders(file: LocalFile, given: ReadingOptions): Promise<(FileReader | Rejects)[]> {
  const scope = { file: file.name };
  const options = optionsFor(given, scope);
  const rejects = file.path === undefined ? await rejectsInText(file, options.encoding) : undefined;
  if (rejects) return [rejects];
  const text = await textOf(file, options);
  const opened = await openFormat(file, text, options).catch((error: unknown) => standIn(scope, [], error));
  let readers: (FileReader | Rejects)[];
  if ('sheets' in opened) readers = await (await import('./excel/sheet-readers.ts')).sheetReaders(opened, given);
  else if (!('records' in opened)) readers = [{ ...opened, scope, options }];
  else
    readers = [
      (await rejectsInTable(opened, (carried) => openTable(file, carried))) ?? scopedReader(scope, opened, given),
    ];
  // This question comes first, since the others quote words that its answer may change.
  const [first, ...others] = readers;
  const question = text?.question ?? ('sheets' in opened ? opened.question : undefined);
  if (!question || !first || 'open' in first) return readers;
  return [{ ...first, questions: [question, ...(first.questions ?? [])] }, ...others];
}

export async function openTable(file: LocalFile, options: ReadingOptions): Promise<Table> {
  const opened = await openTableOrWorkbook(file, options);
  return 'sheets' in opened ? (await import('./excel/sheet-readers.ts')).onlySheet(opened, options) : opened;
}

/** Refuses a file that is neither a workbook nor lines of text. */
export async function isWorkbook(file: LocalFile, options: ReadingOptions): Promise<boolean> {
  // With a name for its column, any text is a table.
  return 'sheets' in (await openTableOrWorkbook(file, { ...options, columns: ['sku'] }));
}

async function openTableOrWorkbook(file: LocalFile, options: ReadingOptions): Promise<Table | Workbook> {
  const opened = await openFormat(file, await textOf(file, options), options);
  if ('sheets' in opened || 'records' in opened) return opened;
  throw unusable(file.name, 'no table; give a list of numbers, CSV or a workbook');
}

/** `undefined` for a binary workbook. */
async function textOf(file: LocalFile, { encoding }: ReadingOptions): Promise<TextFile | undefined> {
  if (file.path !== undefined) return undefined;
  refuseOtherBytes(file.name, file.head);
  const text = await TextFile.open(file, encoding);
  if (isBinary(text.head)) throw unusable(file.name, `binary, not text; ${KNOWN_FORMATS}`);
  return text;
}

/** The libraries for Excel and XML are loaded on first use. */
async function openFormat(
  file: LocalFile,
  text: TextFile | undefined,
  options: ReadingOptions,
): Promise<Table | Workbook | FileReader> {
  const { name } = file;
  if (!text) return openBinaryWorkbook(file, options.encoding);
  if (text.head.trim() === '') throw unusable(name, `empty; ${KNOWN_FORMATS}`);
  if (DECORATED_JSON.test(text.head)) throw unusable(name, 'JSON under a comment or a Markdown fence; remove that');

  const format = options.format ?? textFormatOf(text);
  const markup = format === 'bmecat' || format === 'xlsx' ? workbookMarkupOf(text) : undefined;
  if (markup) return openTextWorkbook(file, text, markup);
  switch (format) {
    case 'xlsx':
      throw unusable(name, 'text, not an .xlsx workbook; leave out `format`', 'format');
    case 'bmecat':
      return (await import('./bmecat/bmecat-reader.ts')).openBmecat(text, options);
    case 'json':
      return openJson(text, options);
    case 'jsonl':
      return openJsonLines(text, options);
    default:
      refuseOtherText(text, options);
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

/** Other XML may quote a table in a description, so one counts only before any CDATA. */
function workbookMarkupOf({ head, name }: TextFile): 'html' | 'xml' | undefined {
  const fromRoot = head.replace(PROLOG, '');
  refuseOtherMarkup(name, fromRoot);
  if (/^<(?:\w+:)?Workbook[\s>]/.test(fromRoot)) return 'xml';
  const [markup = ''] = fromRoot.split(/<!\[CDATA\[|<(?:\w+:)?BMECAT[\s>]/i, 1);
  return HTML_ROOT.test(markup) || (/<table[\s>]/i.test(markup) && /<t[dh][\s>]/i.test(markup)) ? 'html' : undefined;
}

/** One stray control character spoils only its row. */
function isBinary(head: string): boolean {
  const sample = head.slice(0, 4096);
  const controls = sample.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  return controls > 3 && controls > sample.length / 20;
}
