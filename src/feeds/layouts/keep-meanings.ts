/** Makes the columns and sheets that a pin knows mean what they meant. Most files read so anyway, and get no option. */
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { namedColumns } from '../columns/assign-roles.ts';
import { addsUp, columnFinder, isOfferRole } from '../columns/header-names.ts';
import { overlaid } from '../overlaid.ts';
import type { FileReader } from '../reader.ts';
import { columnKey, normaliseOptions } from '../reading-options.ts';
import { forReaders } from '../scopes.ts';
import { hasNewSheet, type Match, type Pair, type Probe, pairsOf } from './find-layout.ts';
import { fieldsByColumn, type Layout } from './layout.ts';

/** A column that is put back may hand its field on to another, which then has to be put back too. */
const MOST_ROUNDS = 5;

export async function keepingMeanings({ layout, options: answers }: Match, probe: Probe): Promise<ReadingOptions> {
  let options = normaliseOptions(answers);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const readers = await probe(options);
    const pairs = pairsOf(layout, readers);
    const each = pairs.map((pair) => ({ reader: pair.reader, own: restoring(pair, layout) }));
    const sheet = options.sheet ?? sheetsToRestore(layout, readers);
    const vat = pairs.some(keptItsTax) ? '0' : undefined;
    const next = normaliseOptions(overlaid(options, { ...forReaders(each, readers), sheet, vat }));
    if (JSON.stringify(next) === JSON.stringify(options)) break;
    options = next;
  }
  return options;
}

/** The options for those known columns that are now read in another way, or asked about. */
function restoring({ reader, table }: Pair, { isUnasked }: Layout): ReadingOptions {
  const { reading, questions = [], options = {} } = reader;
  const known = fieldsByColumn(table);
  const named = questions.flatMap(({ choices }) => choices.flatMap((choice) => namedColumns(choice.options)));
  const inDoubt = new Set(named.map(([, column]) => columnKey(column)));
  const explained = new Set(Object.keys(options.value ?? {}).map((key) => key.split(':')[0]));
  // A field that is cut out of another column is listed like a column, and no option can name it.
  const find = columnFinder(reader.table?.headers ?? reading.columns.map(({ column }) => column));
  const [map, attributes]: [Record<string, string>, string[]] = [{}, []];
  for (const { column, field: now } of reading.columns) {
    const was = known.get(columnKey(column)) ?? 'ignored';
    if (was === 'ignored' || (was === now && !inDoubt.has(columnKey(column))) || find(column) < 0) continue;
    if (was === 'attribute') {
      // An older release knew no discounts or days of a price, so nobody has chosen to leave a clear one unread.
      const isClear = !inDoubt.has(columnKey(column)) && !questions.some(({ about }) => about === 'terms');
      if (isUnasked && isOfferRole(now) && isClear) continue;
      // Whoever explains a column's words wants it read.
      if (!explained.has(now)) attributes.push(column);
      continue;
    }
    const alike = table.columns.flatMap((other) => (other.field === was ? columnKey(other.column) : []));
    const place = alike.indexOf(columnKey(column));
    // Neither price breaks nor an object of warehouses can be mapped.
    if (addsUp(was) || (alike.length === 1 && was !== 'stock')) map[place === 0 ? was : `${was}:${place + 1}`] = column;
  }
  return { map, attributes };
}

/** The rate of tax in the price is asked for, though that column went in last time with no tax taken off. */
function keptItsTax({ reader, table }: Pair): boolean {
  const known = fieldsByColumn(table);
  const price = reader.reading.columns.find(({ field }) => field === 'price');
  const isAsked = reader.questions?.some(({ about, choices }) => about === 'terms' && choices[0]?.options.vat);
  return (
    isAsked === true && known.get(columnKey(price?.column ?? '')) === 'price' && ![...known.values()].includes('vat')
  );
}

function sheetsToRestore(layout: Layout, readers: readonly FileReader[]): string | undefined {
  const pinned = new Set(layout.tables?.flatMap(({ sheet }) => sheet ?? []));
  const isAsPinned = ({ scope, questions = [] }: FileReader): boolean =>
    pinned.has(scope?.sheet ?? '') && !questions.some(({ about }) => about === 'sheet');
  const leftOut = readers
    .flatMap(({ reading }) => reading.sheetsLeftOut ?? [])
    .filter(({ why }) => why === 'not chosen');
  const present = [...readers.map(({ scope }) => scope?.sheet), ...leftOut.map(({ sheet }) => sheet)];
  const kept = [...pinned].filter((sheet) => present.includes(sheet));
  if (hasNewSheet(layout, readers) || (readers.every(isAsPinned) && readers.length >= kept.length)) return undefined;
  return kept.join('/') || undefined;
}
