/** Finds a rejects file however it was saved, and what its rows carry, before any column is given a meaning. */

import type { ReadingOptions } from '../../model/schemas/index.ts';
import { headerKey } from '../columns/header-names.ts';
import { openCsv } from '../csv/csv-table.ts';
import type { Sign } from '../feed.ts';
import { encodingOf } from '../input/encoding.ts';
import type { LocalFile } from '../input/local-file.ts';
import { TextFile } from '../input/text-file.ts';
import { tryParsing } from '../json/exact-json.ts';
import { openJson } from '../json/json-reader.ts';
import { lineChunks } from '../json/record-reader.ts';
import type { FileReader } from '../reader.ts';
import { isFiller, type Table } from '../table/table.ts';
import { shapeOf, tableReader } from '../table/table-reader.ts';
import { type LabelledRow, labelledRow, requireOneFeed } from './carried-options.ts';
import { CAUSE_COLUMN, FEED_COLUMN, isRejectsColumn, REJECTS_COLUMNS } from './own-columns.ts';

export interface Rejects {
  /** The first rejected row, with which all others agree. */
  first: LabelledRow | undefined;
  open(options: ReadingOptions): Promise<FileReader>;
}

const JSON_KEY = new RegExp(`"(?:${REJECTS_COLUMNS.join('|')})"\\s*:`);
const JSON_LABEL = new RegExp(`"${FEED_COLUMN}"\\s*:\\s*("[^"]*")`, 'g');
const JSON_LINE_WITH_CAUSE = new RegExp(`^\\s*\\{.*"${CAUSE_COLUMN}"\\s*:`);

/** `codePage` is the encoding that the caller gave, which counts only where the file is not Unicode. */
export async function rejectsInText(file: LocalFile, codePage: string | undefined): Promise<Rejects | undefined> {
  // This spares other files a second opening. Without its NULs, UTF-16 reads as ASCII.
  if (!/partline.?(?:line|cause|feed)/i.test(file.head.toString('latin1').replaceAll('\0', ''))) return undefined;
  const { name: detected } = await encodingOf(file);
  const fits = codePage !== undefined && ![codePage, detected].some((name) => /^(?:utf|ucs)/i.test(name));
  const text = await TextFile.open(file, fits ? codePage : detected);
  if (/^\s*(?:\[\s*)?\{/.test(text.head)) return JSON_KEY.test(text.head) ? rejectsInJson(text) : undefined;
  let table: Table;
  try {
    table = openCsv(text, {});
  } catch {
    // A file that only mentions such a column may need the caller's options to show its header.
    return undefined;
  }
  return rejectsInTable(table, async () => table);
}

/** `reopen` is for a workbook, where the options decide which cells are amounts. */
export async function rejectsInTable(
  table: Table,
  reopen: (options: ReadingOptions) => Promise<Table>,
): Promise<Rejects | undefined> {
  const { file, format, encoding, headers } = table;
  if (!headers.some(isRejectsColumn)) return undefined;
  const [causeAt = -1, labelAt = -1] = [CAUSE_COLUMN, FEED_COLUMN].map((name) =>
    headers.findIndex((header) => headerKey(header) === headerKey(name)),
  );
  const labels = new Labels(file);
  let isEmpty = true;
  for await (const { records, lines } of table.records()) {
    for (const [at, cells] of records.entries()) {
      if (isFiller(cells, headers)) continue;
      isEmpty = false;
      const text = cells[labelAt]?.trim() ?? '';
      // A row that someone added has no cause either, and is read as the others are.
      if (text !== '' || cells[causeAt]?.trim()) labels.add(text, lines[at] as number);
    }
  }
  // The rows carry the column mapping, so a file without rows is read as empty, whatever its header.
  const empty: FileReader = {
    reading: { file, format, encoding, columns: [] },
    columns: null,
    table: shapeOf(headers, table, []),
    async *read() {},
  };
  return {
    first: labels.first,
    open: async (options) => (isEmpty ? empty : tableReader(await reopen(options), options, [...labels.shown])),
  };
}

/** Finds the labels by pattern, since a row that is not mended yet may not be valid JSON. */
async function rejectsInJson(file: TextFile): Promise<Rejects> {
  const labels = new Labels(file.name);
  for await (const { texts, lines } of lineChunks(file)) {
    for (const [at, text] of texts.entries()) {
      const found = [...text.matchAll(JSON_LABEL)].map(([, json = '']) => String(tryParsing(json)?.value ?? json));
      if (found.length === 0 && JSON_LINE_WITH_CAUSE.test(text)) found.push('');
      for (const label of found) labels.add(label, lines[at] as number);
    }
  }
  return { first: labels.first, open: (options) => openJson(file, options) };
}

/** The labels of one file's rows. */
class Labels {
  first: LabelledRow | undefined;
  readonly shown = new Set<Sign>();
  readonly #file: string;
  #last: string | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  add(text: string, line: number): void {
    if (text === this.#last) return;
    this.#last = text;
    const row = labelledRow(text, { file: this.#file, line });
    this.first ??= row;
    requireOneFeed(this.first, row);
    for (const sign of row.label?.shown ?? []) this.shown.add(sign);
  }
}
