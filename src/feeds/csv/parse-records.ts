/** The records under a header, each with its line. A quote that swallows rows, or a file that is cut short, breaks the feed. */
import { finished } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { PartlineError } from '../../model/errors.ts';
import { LINE_BREAK, type TextChunk } from '../input/text-file.ts';
import { ROW_LENGTH } from '../reader.ts';
import type { RecordChunk } from '../table/table.ts';
import { countLineBreaks, parsePadded, parserOptions } from './dialect.ts';
import type { TableLayout } from './find-header.ts';

const OPEN_QUOTE =
  'A quote opened in this row is never closed, so the rows after it cannot be read; close or remove it.';
const CUT_SHORT =
  'The file ends in the middle of this row; fetch it again or, if it is whole, end it with a line break.';
const TOO_LONG = `This row is longer than ${ROW_LENGTH} characters; look for a quote that is not closed.`;

export type RecordLayout = Pick<TableLayout, 'headers' | 'delimiter' | 'firstLine'>;

/** Gives a chunk of records for each chunk of text, and one more at the end. */
export async function* parseRecords(
  file: string,
  chunks: AsyncIterable<TextChunk>,
  layout: RecordLayout,
): AsyncGenerator<RecordChunk> {
  const parser = parse(parserOptions(layout.delimiter));
  const outcome = finished(parser).catch((error: unknown) => error);
  const parsed: { cells: string[]; emptyLines: number; end: number }[] = [];
  // A flowing stream hands each record over as it is parsed, so `info` is that of this record.
  parser.on('data', (cells) => parsed.push({ cells, emptyLines: parser.info.empty_lines, end: parser.info.bytes }));
  const broken = (message: string, line: number): PartlineError =>
    new PartlineError('FEED_BROKEN', message, { file, line });
  // csv-parse's own count takes a CRLF inside a cell for two lines.
  let nextLine = layout.firstLine;
  let hasShortRows = false;
  /** The bytes after the last record that was taken, and their offset. */
  let source = Buffer.alloc(0);
  let offset = 0;

  function take(text: string, fraction: number, endsMidLine: boolean): RecordChunk {
    const chunk: RecordChunk = { records: [], lines: [], text, fraction };
    const hasQuotes = text.includes('"');
    let start = offset;
    for (const record of parsed) {
      const line = nextLine + record.emptyLines;
      const mayBePadded = hasQuotes && record.cells.some((cell) => cell.startsWith('"'));
      const padded = mayBePadded && parsePadded(source.subarray(start - offset, record.end - offset), layout.delimiter);
      const cells = padded || record.cells;
      const breaks = hasQuotes ? countLineBreaks(cells) : 0;
      if (breaks > 0 && ((!padded && cells.some(isLeftOpen)) || areWholeRows(cells, layout)))
        throw broken(OPEN_QUOTE, line);
      const isShort = cells.length < layout.headers.length && (cells.length > 1 || cells[0]?.trim() !== '');
      if (isShort && endsMidLine && !hasShortRows && record === parsed.at(-1)) throw broken(CUT_SHORT, line);
      hasShortRows ||= isShort;
      nextLine += 1 + breaks;
      start = record.end;
      chunk.records.push(cells);
      chunk.lines.push(line);
    }
    parsed.length = 0;
    source = source.subarray(start - offset);
    offset = start;
    return chunk;
  }

  for await (const { text, fraction } of chunks) {
    const [carried, bytes] = [source.toString(), Buffer.from(text)];
    source = Buffer.concat([source, bytes]);
    if (await new Promise((resolve) => parser.write(bytes, resolve))) break;
    yield take(carried + text, fraction, false);
  }
  parser.end();
  const error = await outcome;
  const rest = source.toString();
  // This comes first, because a fault in the records before the parser's error is the earlier one.
  const last = take(rest, 1, !error && !/[\r\n][ \t]*$/.test(rest.slice(-100)));
  if (error instanceof CsvError) {
    throw broken(error.code === 'CSV_MAX_RECORD_SIZE' ? TOO_LONG : OPEN_QUOTE, nextLine + parser.info.empty_lines);
  }
  if (error) throw error;
  yield last;
}

/** The parser keeps the opening quote of a cell that it could not close properly. */
function isLeftOpen(cell: string): boolean {
  return cell.startsWith('"') && LINE_BREAK.test(cell);
}

/** A later inch mark closes a stray quote properly. Each line of the record then has the cells of a whole row. */
function areWholeRows(cells: readonly string[], { delimiter, headers }: RecordLayout): boolean {
  const lines = cells.join(delimiter).split(LINE_BREAK);
  return lines.length > 2 && lines.every((line) => line.split(delimiter).length === headers.length);
}
