import { finished } from 'node:stream/promises';
import { CsvError, Parser } from 'csv-parse';
import { PartlineError } from '../../model/errors.ts';
import { LINE_BREAK, type TextFile } from '../input/text-file.ts';
import { ROW_LENGTH } from '../reader.ts';
import type { RecordChunk } from '../table/table.ts';
import { countLineBreaks, parserOptions } from './dialect.ts';
import type { TableLayout } from './find-header.ts';

const OPEN_QUOTE =
  'A quote opened in this row is never closed, so the rows after it cannot be read; close or remove it.';
const CUT_SHORT =
  'The file ends in the middle of this row; fetch it again or, if it is whole, end it with a line break.';
const TOO_LONG = `This row is longer than ${ROW_LENGTH} characters; look for a quote that is not closed.`;
/** csv-parse holds back a few bytes at the end of a chunk. */
const LOOKAHEAD = 16;
const SPACE_AFTER_QUOTE = /" +(?:[,;|\t\r\n]|$)/;

/** Collects records as they are parsed, which spares a stream event for each. */
class Collector extends Parser {
  records: string[][] = [];
  emptyLinesBefore: number[] = [];

  override push(record: string[] | null): boolean {
    if (record !== null) {
      this.records.push(record);
      this.emptyLinesBefore.push(this.info.empty_lines);
    }
    return true;
  }
}

/** The records under the header. Where the file breaks off, the sound ones come first, and then `FEED_BROKEN`. */
export async function* csvRecords(file: TextFile, layout: TableLayout): AsyncGenerator<RecordChunk> {
  const parser = new Collector(parserOptions(layout.delimiter));
  const outcome = finished(parser, { readable: false }).catch((error: unknown) => error);
  const broken = (message: string, line: number): PartlineError =>
    new PartlineError('FEED_BROKEN', message, { file: file.name, line });
  // csv-parse's own count takes a CRLF inside a cell for two lines.
  let nextLine = layout.firstLine;
  let text = '';
  let hasShortRows = false;

  function* take(fraction: number, endsMidLine: boolean): Generator<RecordChunk> {
    const records = parser.records.splice(0);
    const emptyLines = parser.emptyLinesBefore.splice(0);
    const hasQuotes = text.includes('"');
    const lines: number[] = [];
    if (hasQuotes && SPACE_AFTER_QUOTE.test(text)) for (const cells of records) unquotePadded(cells, text);
    for (const cells of records) {
      const line = nextLine + (emptyLines[lines.length] ?? 0);
      const breaks = hasQuotes ? countLineBreaks(cells) : 0;
      const isShort = cells.length < layout.headers.length && (cells.length > 1 || cells[0]?.trim() !== '');
      const isCut = isShort && endsMidLine && !hasShortRows && cells === records.at(-1);
      if (isCut || (breaks > 0 && swallowsRows(cells, text, layout))) {
        yield { records: records.slice(0, lines.length), lines, text, fraction };
        throw broken(isCut ? CUT_SHORT : OPEN_QUOTE, line);
      }
      hasShortRows ||= isShort;
      nextLine += 1 + breaks;
      lines.push(line);
    }
    yield { records, lines, text, fraction };
  }

  for await (const chunk of file.chunks(layout.start)) {
    text += chunk.text;
    const failure = await new Promise((resolve) => parser.write(chunk.text, resolve));
    const hasRecords = parser.records.length > 0;
    yield* take(chunk.fraction, false);
    if (failure) break;
    if (hasRecords) text = text.slice(-chunk.text.length - LOOKAHEAD);
  }
  parser.end();
  const error = await outcome;
  yield* take(1, !error && !/[\r\n][ \t]*$/.test(text.slice(-LOOKAHEAD)));
  if (!error) return;
  if (!(error instanceof CsvError)) throw error;
  throw broken(error.code === 'CSV_MAX_RECORD_SIZE' ? TOO_LONG : OPEN_QUOTE, nextLine + parser.info.empty_lines);
}

/** Whether a record of several lines is really several rows, between a stray quote and the next one. */
function swallowsRows(cells: readonly string[], text: string, { delimiter, headers }: TableLayout): boolean {
  // The parser keeps the opening quote of a cell that it could not close properly.
  const isMisquoted = (cell: string): boolean =>
    cell.startsWith('"') && LINE_BREAK.test(cell) && !wasQuoted(cell, text);
  if (cells.some(isMisquoted)) return true;
  // A later inch mark closes it properly, but then every line has the cells of a whole row.
  const lines = cells.join(delimiter).split(LINE_BREAK);
  const isWholeRow = (line: string): boolean => line.split(delimiter).length === headers.length;
  return lines.length > 2 && lines.every(isWholeRow);
}

/** The parser leaves the quotes on a cell that has spaces after them, and its own trimming refuses `"Big" pipe`. */
function unquotePadded(cells: string[], text: string): void {
  for (const [at, cell] of cells.entries()) {
    const inner = /^"(.*)" +$/s.exec(cell)?.[1];
    if (inner !== undefined && wasQuoted(inner, text)) cells[at] = inner;
  }
}

function wasQuoted(cell: string, text: string): boolean {
  return text.includes(`"${cell.replaceAll('"', '""')}"`);
}
