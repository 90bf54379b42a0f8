import { PartlineError } from '../../model/errors.ts';
import type { RejectedRow, Row } from '../../model/rows/row.ts';
import type { ColumnSample, FileReading, ReadingOptions } from '../../model/schemas/index.ts';
import { withChoice } from '../../model/with-choice.ts';
import { namedColumns, noUsableColumn } from '../columns/assign-roles.ts';
import { samplesOf } from '../columns/column-samples.ts';
import { columnFinder, headerKey } from '../columns/header-names.ts';
import type { RowChunk } from '../feed.ts';
import { LINE_BREAK, type TextFile } from '../input/text-file.ts';
import { type FileReader, ROW_LENGTH } from '../reader.ts';
import { isObject, tryParsing } from './exact-json.ts';
import { pathsWithin } from './nested-fields.ts';
import { recordRow, rejectRecord } from './record-row.ts';
import { judgeKeys, textAt } from './record-sample.ts';
import { RecordShapes } from './record-shapes.ts';

export interface RecordTexts {
  texts: string[];
  /** The line on which each starts. */
  lines: number[];
  fraction: number;
  /** The one line of this chunk ends the file without a line break. */
  isUnterminated: boolean;
}

const REPORTED_KEYS = 1000;
const OFFERED_PATHS = 200;
const SAMPLED_RECORDS = 20;

export function openJsonLines(file: TextFile, options: ReadingOptions, isFromProgram = false): Promise<FileReader> {
  return openRecords(file, 'jsonl', () => lineChunks(file), options, isFromProgram);
}

/** Reads JSON records, whether they are lines or the members of an array. */
export async function openRecords(
  file: TextFile,
  format: 'json' | 'jsonl',
  records: () => AsyncIterable<RecordTexts>,
  options: ReadingOptions,
  isFromProgram = false,
): Promise<FileReader> {
  const { settled, questions } = await judgeKeys(records(), options, isFromProgram);
  const shapes = new RecordShapes(withChoice(settled, options));
  const { columns, samples } = await surveyKeys(file, records(), shapes, options);
  return {
    reading: { file: file.name, format, encoding: file.encoding, columns },
    columns: null,
    questions,
    settled,
    samples,
    read: (time) => readRows(file, records(), Object.assign(shapes, { time })),
  };
}

/** Reads on until it has seen a usable record and every key that an option names: in most files, one chunk. */
async function surveyKeys(
  file: TextFile,
  records: AsyncIterable<RecordTexts>,
  shapes: RecordShapes,
  options: ReadingOptions,
): Promise<{ columns: FileReading['columns']; samples(): ColumnSample[] }> {
  const first: Record<string, unknown>[] = [];
  const fields = new Map<string, string>();
  const offered = new Set<string>();
  const awaited = namedColumns(options).map(([, column]) => column);
  let isUsable = false;
  let isEmpty = true;
  for await (const { texts, lines } of records) {
    for (const [at, text] of texts.entries()) {
      isEmpty &&= text === '';
      const parsed = tryParsing(text)?.value;
      if (!isObject(parsed)) continue;
      const record = shapes.nested.widen(parsed);
      if (first.length < SAMPLED_RECORDS) first.push(record);
      const { plan, attributesKey } = shapes.of(record, Object.values(record), {
        file: file.name,
        line: lines[at] as number,
      });
      isUsable ||= plan.isUsable;
      for (const { column, field } of plan.reading) {
        const isNews = (fields.get(column) ?? 'ignored') === 'ignored';
        if (isNews && (fields.size < REPORTED_KEYS || field !== 'attribute')) fields.set(column, field);
        const isOpen = !plan.columns.sku || (field === 'attribute' && column !== attributesKey);
        if (!isOpen || offered.size >= OFFERED_PATHS) continue;
        for (const path of pathsWithin(record[column], column).slice(0, OFFERED_PATHS)) offered.add(path);
      }
    }
    if (isUsable && awaited.map(columnFinder([...fields.keys()])).every((at) => at >= 0)) break;
  }
  // These can be mapped. Until then, they are kept only within their object's attribute.
  const listed = new Set([...fields.keys()].map(headerKey));
  for (const path of offered) if (!listed.has(headerKey(path))) fields.set(path, 'ignored');
  const headers = [...fields.keys()];
  const samples = (): ColumnSample[] =>
    samplesOf({ headers, rows: first.map((record) => headers.map((key) => textAt(record, key))) });
  if (isUsable || isEmpty) return { columns: [...fields].map(([column, field]) => ({ column, field })), samples };
  if (fields.size > 0) throw noUsableColumn(file.name, headers, samples());
  const message = 'The file holds no record; give objects such as {"sku":"A"}, in an array or one on each line.';
  throw new PartlineError('FEED_UNUSABLE', message, { file: file.name });
}

async function* readRows(
  file: TextFile,
  records: AsyncIterable<RecordTexts>,
  shapes: RecordShapes,
): AsyncGenerator<RowChunk> {
  for await (const { texts, lines, fraction, isUnterminated } of records) {
    const rows: (Row | RejectedRow)[] = [];
    for (let at = 0; at < texts.length; at++) {
      const text = (texts[at] as string).trim();
      if (text === '') continue;
      const place = { file: file.name, line: lines[at] as number };
      const parsed = tryParsing(text);
      if (parsed === undefined && isUnterminated) {
        throw new PartlineError('FEED_BROKEN', 'The file ends in the middle of this record; fetch it again.', place);
      }
      if (isObject(parsed?.value)) parsed.value = shapes.nested.widen(parsed.value);
      const row = parsed ? recordRow(parsed, shapes, place) : rejectRecord('The record is not valid JSON.', place);
      row.original = text;
      rows.push(row);
    }
    yield { rows, fraction };
  }
}

export async function* lineChunks(file: TextFile): AsyncGenerator<RecordTexts> {
  let firstLine = 1;
  let rest = '';
  let endedInReturn = false;
  for await (const { text, fraction } of file.chunks()) {
    const lines = (endedInReturn && text.startsWith('\n') ? text.slice(1) : text).split(LINE_BREAK);
    endedInReturn = text.endsWith('\r');
    lines[0] = rest + lines[0];
    if (lines[0].length > ROW_LENGTH) {
      const message = `This line is longer than ${ROW_LENGTH} characters; put each record on a line of its own.`;
      throw new PartlineError('FEED_BROKEN', message, { file: file.name, line: firstLine });
    }
    rest = lines.pop() ?? '';
    yield { texts: lines, lines: lines.map((_, at) => firstLine + at), fraction, isUnterminated: false };
    firstLine += lines.length;
  }
  yield { texts: [rest], lines: [firstLine], fraction: 1, isUnterminated: true };
}
