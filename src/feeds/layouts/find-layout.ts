/** Finds the layout that the files in hand resemble most, and fits its options to what has changed in them. */
import type { ReadingOptions } from '../../model/schemas/index.ts';
import type { FileReader } from '../reader.ts';
import { columnKey, columnOfRule, filtered, normaliseOptions } from '../reading-options.ts';
import { forReaders, optionsFor } from '../scopes.ts';
import { fieldsByColumn, headerIdOf, type KnownTable, type Layout, sheetsLeftOutBy } from './layout.ts';

/** Two headers resemble each other where more than this share of their columns are in both. */
const LEAST_RESEMBLANCE = 0.5;

/** Opens the files with these options beneath the given ones. Gives no reader where they cannot be read in that way. */
export type Probe = (options: ReadingOptions) => Promise<readonly FileReader[]>;

export type Layouts = AsyncIterable<Layout> | Iterable<Layout>;

/** A table in hand, and the one that it was in the layout. */
export interface Pair {
  reader: FileReader;
  table: KnownTable;
  /** Up to 1, for the same header. */
  resemblance: number;
}

export interface Match {
  layout: Layout;
  options: ReadingOptions;
  resemblance: number;
}

/** Which line is the header depends on the options, so each layout is tried on the files. Of equals, the first wins. */
export async function findLayout(
  layouts: Layouts,
  given: ReadingOptions,
  probe: Probe,
  { isPin }: { isPin: boolean },
): Promise<Match | undefined> {
  let best: Match | undefined;
  for await (const layout of layouts) {
    const [only, other] = layout.tables ?? [];
    // The options of a single table hold whatever its file and its sheet are called now.
    let options = only && !other ? unscopedFor(only, layout.options) : layout.options;
    if (options.columns && !given.columns && !lacksHeader(await probe({}), options.columns)) continue;
    // A pinned code page would garble the file of a supplier who has changed to Unicode.
    if (isPin && options.encoding && (await probe({})).some(({ reading }) => reading.encoding?.startsWith('utf')))
      options = { ...options, encoding: undefined };
    if (given.sheet === undefined) options = { ...options, sheet: await sheetFor(layout, options, probe, isPin) };
    let readers = await probe(options);
    if (readers.length === 0) readers = await probe(withColumnOptions({ ...options, skip: undefined }, {}));
    const pairs = pairsOf(layout, readers);
    if (pairs.length === 0 || 2 * pairs.length < readers.length) continue;
    const resemblance = pairs.reduce((sum, pair) => sum + pair.resemblance, 0) / readers.length;
    if (resemblance <= (best?.resemblance ?? 0)) continue;
    best = { layout, resemblance, options: fitted(options, pairs, readers) };
    if (resemblance === 1) break;
  }
  return best;
}

export function pairsOf(layout: Layout, readers: readonly FileReader[]): Pair[] {
  const { headerIds, columns } = layout;
  const tables = layout.tables ?? [{ file: '', columns: columns.map((column) => ({ column, field: 'ignored' })) }];
  const known = tables.map((table) => ({ table, fields: fieldsByColumn(table) }));
  return readers.flatMap((reader) => {
    const own = [...fieldsByColumn(reader.reading).keys()];
    const pairs = known.map(({ table, fields }) => {
      const shared = own.filter((column) => fields.has(column)).length;
      return { reader, table, resemblance: (2 * shared) / (own.length + fields.size) || 0 };
    });
    const isNamesake = ({ table }: Pair): number => Number(table.sheet === reader.scope?.sheet);
    const [best] = pairs.sort((a, b) => b.resemblance - a.resemblance || isNamesake(b) - isNamesake(a));
    if (best && headerIds.includes(headerIdOf(reader))) return { ...best, resemblance: 1 };
    return best && best.resemblance > LEAST_RESEMBLANCE ? best : [];
  });
}

/** Names for columns would fit any file, so they count only for one that has no header and as many columns. */
function lacksHeader(readers: readonly FileReader[], names: readonly string[]): boolean {
  return readers.every(({ reading: { isHeaderless, columns }, refusal, questions = [] }) => {
    const mayLackIt = isHeaderless || refusal || questions.some(({ about }) => about === 'sku');
    return mayLackIt && (columns.length === 0 || Math.abs(columns.length - names.length) <= 1);
  });
}

/**
 * The `sheet` option with today's names: a sheet that has gone is replaced by a new one with its columns. Where a pinned
 * sheet has got a new rival, such as next month's list, there is no option, and so the sheets are chosen afresh.
 */
async function sheetFor(
  layout: Layout,
  options: ReadingOptions,
  probe: Probe,
  isPin: boolean,
): Promise<string | undefined> {
  const { sheet } = options;
  if (sheet === undefined || sheet === '*') return sheet;
  const asBefore = await probe(options);
  if (asBefore.length > 0 && !(isPin && hasNewSheet(layout, asBefore))) return sheet;
  const [first] = layout.tables ?? [];
  // The lists of a JSON file are one table, so their columns cannot be compared one by one.
  if (first?.hasKeys) return undefined;
  const ofAnySheet = first ? unscopedFor(first, options) : options;
  const alike = pairsOf(layout, await probe({ ...ofAnySheet, sheet: '*' }))
    .flatMap(({ reader }) => reader.scope?.sheet ?? [])
    .filter((name) => !layout.otherSheets?.includes(name));
  if (alike.length > (layout.tables?.length ?? 1)) return undefined;
  return asBefore.length > 0 ? sheet : alike.join('/') || undefined;
}

export function hasNewSheet({ tables = [], otherSheets = [] }: Layout, readers: readonly FileReader[]): boolean {
  const known = new Set([...tables.map(({ sheet }) => sheet), ...otherSheets]);
  const names = [...readers.flatMap(({ scope }) => scope?.sheet ?? []), ...sheetsLeftOutBy(readers)];
  return names.some((name) => !known.has(name));
}

/** Gives each table in hand the column options that it had, under its present name. */
function fitted(options: ReadingOptions, pairs: readonly Pair[], readers: readonly FileReader[]): ReadingOptions {
  const present = new Set(readers.flatMap(({ reading }) => reading.columns.map(({ column }) => columnKey(column))));
  const isThere = (column: string): boolean => present.has(columnKey(column));
  const each = pairs.map(({ reader, table, resemblance }) => {
    const its = optionsFor(options, table);
    const known = fieldsByColumn(table);
    // "There is no such column" was said of the columns that there were.
    const isSame = resemblance === 1 || reader.reading.columns.every(({ column }) => known.has(columnKey(column)));
    const own = normaliseOptions({
      map: filtered(its.map, (column) => (column === '' ? isSame : isThere(column))),
      extract: filtered(its.extract, (rule) => isThere(columnOfRule(rule))),
      ignore: its.ignore?.filter(isThere),
      attributes: its.attributes?.filter(isThere),
    });
    return { reader, own };
  });
  const skip = options.skip?.filter((rule) => isThere(columnOfRule(rule)));
  return withColumnOptions({ ...options, skip }, forReaders(each, readers));
}

function unscopedFor(table: KnownTable, options: ReadingOptions): ReadingOptions {
  return withColumnOptions(options, optionsFor(options, table));
}

function withColumnOptions(
  options: ReadingOptions,
  { map, extract, ignore, attributes }: ReadingOptions,
): ReadingOptions {
  return { ...options, map, extract, ignore, attributes };
}
