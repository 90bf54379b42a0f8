/** Judges the keys of the first records as the columns of a table, since one record cannot confirm a vague key. */
import { numberKindOf } from '../../model/numbers/number-headers.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { MOST_COLUMNS_JUDGED } from '../columns/claims.ts';
import { fieldOf, knownHeader } from '../columns/header-names.ts';
import type { Suggestion } from '../columns/neighbours.ts';
import { settledColumns } from '../columns/settle-columns.ts';
import { suggestionsFor } from '../columns/suggestions.ts';
import { SAMPLED_ROWS } from '../csv/dialect.ts';
import { HEAD_LENGTH } from '../input/text-file.ts';
import { isObject, type JsonObject, jsonText, tryParsing } from './exact-json.ts';
import { isExport, NestedFields } from './nested-fields.ts';
import { withNested } from './record-shapes.ts';

export interface JudgedKeys {
  /** The vague keys that the values confirm, by field. */
  map: Record<string, string>;
  guesses: Suggestion[];
  suggestions: Suggestion[];
}

export async function judgeKeys(
  chunks: AsyncIterable<{ texts: string[] }>,
  options: ReadingOptions,
): Promise<JudgedKeys> {
  const nested = new NestedFields(options);
  const records = (await firstRecords(chunks)).map((record) => nested.widen(record));
  const headers = [...new Set(records.flatMap(Object.keys))];
  if (headers.length > MOST_COLUMNS_JUDGED || records.some(isExport)) return { map: {}, guesses: [], suggestions: [] };
  const cellOf = (value: unknown): string =>
    typeof value === 'object' || value === undefined ? '' : (jsonText(value) ?? '');
  const rows = records.map((record) => headers.map((key) => (Object.hasOwn(record, key) ? cellOf(record[key]) : '')));
  // An object under a key such as "Migration" holds fields, and is none itself.
  const isGroup = (key: string): boolean => !knownHeader(key) && records.some((record) => isObject(record[key]));
  const sample = { headers: headers.map((key) => (isGroup(key) ? '' : key)), rows };
  const neighbours = settledColumns(
    sample,
    withNested(
      options,
      records.flatMap((record) => nested.recognisedIn(record)),
    ),
  );
  const claims = neighbours.columns.flatMap(({ header, claim }) =>
    claim ? { ...claim, header, field: fieldOf(claim) } : [],
  );
  // A manufacturer's number needs no values to stand in for the SKU.
  const counts = new Map<string, number>();
  for (const { field } of claims) counts.set(field, (counts.get(field) ?? 0) + 1);
  const vague = claims.filter(
    ({ basis, field, header }) => basis === 'hunch' && !numberKindOf(header) && counts.get(field) === 1,
  );
  const hasValues = ({ column }: Suggestion): boolean => rows.some((cells) => cells[headers.indexOf(column)]);
  return {
    map: Object.fromEntries(vague.map(({ field, header }) => [field, header])),
    guesses: neighbours.guesses,
    suggestions: suggestionsFor(neighbours).filter(hasValues),
  };
}

async function firstRecords(chunks: AsyncIterable<{ texts: string[] }>): Promise<JsonObject[]> {
  const records: JsonObject[] = [];
  let length = 0;
  try {
    for await (const { texts } of chunks) {
      for (const text of texts) {
        const record = tryParsing(text)?.value;
        if (isObject(record)) records.push(record);
        length += text.length;
        if (records.length >= SAMPLED_ROWS || length >= HEAD_LENGTH) return records;
      }
    }
  } catch {
    // Reading the file reports the fault.
  }
  return records;
}
