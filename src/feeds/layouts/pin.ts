/** What a feed pins for its source's next files. */
import type { FileReading, ReadingOptions } from '../../model/schemas/index.ts';
import type { FileReader } from '../reader.ts';
import { columnKey } from '../reading-options.ts';
import { type Match, pairsOf } from './find-layout.ts';
import { answersOf, fieldsByColumn, type KnownTable, type Layout, layoutOf } from './layout.ts';
import { collapsedShares } from './layout-questions.ts';

/** `files` are the readers' readings with their counts. `null` where there is nothing to go by, or too much. */
export function pinOf(
  readers: readonly FileReader[],
  files: readonly FileReading[],
  options: ReadingOptions,
  earlier: Match | undefined,
  currencies: string[],
): Layout | null {
  if (files.some(({ columns }) => columns.length === 0)) return null;
  const pairs = earlier ? pairsOf(earlier.layout, readers) : [];
  const judged = readers.map((reader) => judgedColumns(reader, pairs.find((pair) => pair.reader === reader)?.table));
  const [first] = readers;
  const answers = answersOf({
    ...options,
    // A file in plain ASCII needs no code page, and the next may need it again.
    encoding: options.encoding ?? earlier?.layout.options.encoding,
    // Without a header, only their places tell which columns are the known ones.
    columns:
      options.columns ?? (readers.length === 1 && first?.reading.isHeaderless ? first.table?.headers : undefined),
  });
  const counted = readers.map((reader, at) => ({ ...reader, reading: files[at] as FileReading }));
  const pin = layoutOf(counted, answers, (at) => judged[at] ?? []);
  if (!pin.tables) return null;
  return {
    ...pin,
    currencies: currencies.length > 0 ? currencies : earlier?.layout.currencies,
    isUnasked: isUnasked(earlier) || undefined,
  };
}

export function isUnasked(match: Match | undefined): boolean {
  return match?.resemblance === 1 && match.layout.isUnasked === true;
}

/** An empty column has not shown what it is, so it keeps the meaning that it had, if any. */
function judgedColumns({ reading, samples }: FileReader, earlier: KnownTable | undefined): KnownTable['columns'] {
  const empty = new Set(samples?.().flatMap(({ column, values }) => (values.length === 0 ? column : [])));
  const known = earlier && fieldsByColumn(earlier);
  return reading.columns.map(({ column, field }) => {
    const isOpen = field === 'attribute' && empty.has(column) && known?.get(columnKey(column)) !== field;
    return { column, field: isOpen ? 'ignored' : field };
  });
}

/** Whether a delta's pin can be spared, because one that is in force says as much. */
export function addsNothing(pin: Layout, held: Layout): boolean {
  if (JSON.stringify(pin.options) !== JSON.stringify(held.options) || pin.isUnasked !== held.isUnasked) return false;
  if (pin.currencies?.some((currency) => !held.currencies?.includes(currency))) return false;
  const hasSameHeaders = pin.headerIds.every((id) => held.headerIds.includes(id));
  return (pin.tables ?? []).every((table, at) => {
    const before = held.tables?.[at];
    if (!before || !(hasSameHeaders || table.hasKeys) || table.sheet !== before.sheet) return false;
    const known = fieldsByColumn(before);
    const isKnown = ([column, field]: [string, string]): boolean =>
      field === known.get(column) || field === 'ignored' || (field === 'attribute' && !known.has(column));
    // More rows give better shares to compare with.
    const hasGrown = (table.counts?.rows ?? 0) > 2 * (before.counts?.rows ?? 0);
    return [...fieldsByColumn(table)].every(isKnown) && !hasGrown && collapsedShares(before, table).length === 0;
  });
}
