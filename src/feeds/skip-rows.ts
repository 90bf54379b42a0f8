/** The option `skip`, which leaves out rows that are no parts, or not those of this feed. */
import { invalidOption, PartlineError } from '../model/errors.ts';
import type { Original } from '../model/rows/row.ts';
import type { ReadingOptions } from '../model/schemas/index.ts';
import { parseRule } from './columns/extract.ts';
import { columnFinder } from './columns/header-names.ts';
import { isObject, jsonText, tryParsing } from './json/exact-json.ts';
import type { FileReader } from './reader.ts';

export function withRowsSkipped(readers: FileReader[], { skip = [] }: ReadingOptions): FileReader[] {
  const rules = skip.map((rule) => parseRule(rule, (why) => invalidOption('skip', `No rows can be skipped: ${why}.`)));
  const unused = new Set(rules);
  const skipping = readers.map((reader): FileReader => {
    const { reading } = reader;
    const names = reading.columns.map(({ column }) => column);
    const tests = rules.flatMap((rule) => {
      const at = columnFinder(names)(rule.column);
      if (at < 0) return [];
      unused.delete(rule);
      return (row: Original = []) => rule.pattern.matcher(cellOf(row, at, names[at] as string).trim()).find();
    });
    if (tests.length === 0) return reader;
    return {
      ...reader,
      async *read(time) {
        let skipped = 0;
        for await (const { rows, fraction } of reader.read(time)) {
          const kept = rows.filter(({ original }) => !tests.some((matches) => matches(original)));
          skipped += rows.length - kept.length;
          reading.skipped = skipped;
          yield { rows: kept, fraction };
        }
      },
    };
  });
  const [missing] = unused;
  if (!missing) return skipping;
  const message = `There is no column "${missing.column}" to skip rows by.`;
  throw new PartlineError('FEED_UNUSABLE', message, { file: readers[0]?.reading.file, option: 'skip' });
}

/** A table's cell by its position, or a record's by its key or path. */
export function cellOf(row: Original, at: number, key: string): string {
  if (typeof row !== 'string') return row[at] ?? '';
  const record = tryParsing(row)?.value;
  if (!isObject(record)) return '';
  return jsonText(record[key] ?? key.split('.').reduce<unknown>((within, step) => Object(within)[step], record)) ?? '';
}
