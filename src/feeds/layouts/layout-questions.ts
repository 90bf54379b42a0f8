/** What is asked where a file has lost something that its layout had: a column, or most of a column's values. */
import type { FileReading, Question, ReadingOptions } from '../../model/schemas/index.ts';
import { quote } from '../cells/cell.ts';
import { examplesOf } from '../questions.ts';
import type { FileReader } from '../reader.ts';
import { columnKey } from '../reading-options.ts';
import { inScopeOf, optionsFor } from '../scopes.ts';
import { type Pair, pairsOf } from './find-layout.ts';
import { fieldsByColumn, type KnownTable, type Layout } from './layout.ts';

const MOST_OFFERED = 8;
/** Fewer rows than these show nothing about a share. */
const LEAST_ROWS = 10;

/** The fields whose loss is asked about, each with its name for a buyer. */
const WATCHED: Record<string, [about: Question['about'], name: string]> = {
  sku: ['sku', 'part number'],
  variant: ['repeats', 'variant'],
  name: ['name', 'name'],
  price: ['price', 'price'],
  quantity: ['stock', 'stock'],
  stock: ['stock', 'stock'],
  warehouse: ['warehouse', 'warehouse'],
  successor: ['links', 'successor'],
  predecessor: ['links', 'predecessor'],
  chain: ['links', 'chain of numbers'],
  currency: ['terms', 'currency'],
  status: ['terms', 'status'],
  price_unit: ['terms', 'unit of the price'],
  discount: ['terms', 'discount'],
  price_from: ['terms', 'first day of the price'],
  price_until: ['terms', 'last day of the price'],
  min_quantity: ['terms', 'quantity from which a price holds'],
};

const SHARES = [
  { count: 'priced', about: 'price', what: 'a price' },
  { count: 'stocked', about: 'stock', what: 'stock' },
  { count: 'linked', about: 'links', what: 'a link' },
] as const;

/** `stated` are the caller's options and the proposals so far. */
export function lostColumns(layout: Layout, readers: readonly FileReader[], stated: ReadingOptions): Question[] {
  const asked = new Map<string, { question: Question; askers: FileReader[] }>();
  for (const pair of pairsOf(layout, readers).filter(({ resemblance }) => resemblance < 1)) {
    const { reader, table } = pair;
    const { map, extract } = optionsFor(stated, reader.scope ?? table);
    const [present, known] = [fieldsByColumn(reader.reading), fieldsByColumn(table)];
    const kept = new Set([...known].flatMap(([column, field]) => (present.has(column) ? field : [])));
    for (const lost of table.columns.filter(({ field }) => !kept.has(field) && !(field in { ...map, ...extract }))) {
      kept.add(lost.field);
      const question = whatReplaces(lost, pair, known, Object.values(map ?? {}));
      if (!question) continue;
      const key = JSON.stringify(question.choices.map(({ options }) => options));
      asked.set(key, { question, askers: [...(asked.get(key)?.askers ?? []), reader] });
    }
  }
  // Two fields may propose the same column, so the second is asked once the first has taken it.
  const [first] = asked.values();
  return first ? [inScopeOf(first.askers, readers, first.question)] : [];
}

function whatReplaces(
  { column: lost, field }: KnownTable['columns'][number],
  { reader, table }: Pair,
  known: ReadonlyMap<string, string>,
  taken: readonly string[],
): Question | undefined {
  const [role = '', warehouse] = field.split(/:(.*)/s);
  const [about, name] = WATCHED[role] ?? [];
  // A program that writes Partline's own keys leaves out those that it has nothing to say about.
  if (!about || (table.hasKeys && (lost === field || field === 'stock'))) return undefined;
  const place = table.columns.findIndex(({ column }) => column === lost);
  const samples = new Map(reader.samples?.().map(({ column, values }) => [column, values]));
  const holdsFigures = about === 'price' || about === 'stock';
  const offered = reader.reading.columns.flatMap(({ column, field: now }, at) => {
    const [values = [], isNew] = [samples.get(column), !known.has(columnKey(column))];
    const isUnread = (now === 'attribute' || now === 'ignored') && !taken.includes(column);
    const couldBeIt = holdsFigures ? values.some(isFigure) : isNew && (values.length > 0 || !reader.samples);
    if (now !== field && !(isUnread && couldBeIt)) return [];
    const text = `${column}: ${examplesOf(values) || 'empty'}`;
    const isLikely = isNew && at === place && (about !== 'links' || values.some((value) => /\d/.test(value)));
    return { text, options: { map: { [field]: column } }, rank: now === field ? 0 : isLikely ? 1 : 3 };
  });
  // Without its variants every part would have another number, so that is asked even where no column could hold them.
  if (offered.length === 0 && role !== 'variant') return undefined;
  // `force` takes the first choice, so a column that merely could be the lost one comes after "none".
  const none = about === 'sku' ? [] : [{ text: 'None of them', options: { map: { [field]: '' } }, rank: 2 }];
  const byRank = (a: { rank: number }, b: { rank: number }): number => a.rank - b.rank;
  const choices = [...offered.sort(byRank).slice(0, MOST_OFFERED), ...none].sort(byRank);
  const what = role === 'stock' && warehouse ? `${name} in ${warehouse}` : name;
  return {
    about,
    text: `The column ${quote(lost)}, which held the ${what} last time, has gone. Which column holds it now?`,
    choices: choices.map(({ text, options }) => ({ text, options })),
  };
}

function isFigure(value: string): boolean {
  return /^\D{0,4}\d[\d\s.,']*\D{0,5}$/.test(value);
}

/** `files` are the readers' readings with their counts. */
export function lostValues(
  pin: Layout,
  readers: readonly FileReader[],
  files: readonly FileReading[],
  { sparse = [] }: ReadingOptions,
): Question[] {
  const found = pairsOf(pin, readers).flatMap(({ reader, table }) => {
    const now = files[readers.indexOf(reader)];
    return now && hasSameFields(table, now) ? collapsedShares(table, now).map((share) => ({ share, table, now })) : [];
  });
  return SHARES.flatMap((share) => {
    const { table, now } = found.find((one) => one.share === share) ?? {};
    const { count, about, what } = share;
    if (!table?.counts || !now?.counts || sparse.includes(about)) return [];
    const [before, after] = [table.counts, now.counts].map(
      (counts) => `${counts[count].toLocaleString('en-US')} of ${counts.rows.toLocaleString('en-US')}`,
    );
    const place = readers.length > 1 ? ` in ${quote(now.sheet ?? now.file)}` : '';
    return {
      about,
      text: `Only ${after} rows${place} give ${what}, where ${before} did last time. Is the file right?`,
      choices: [{ text: 'Yes, import it as it is', options: { sparse: [about] } }],
    };
  });
}

/** Those that have fallen to less than half. */
export function collapsedShares({ counts: before }: KnownTable, { counts: now }: Pick<KnownTable, 'counts'>) {
  return SHARES.filter(({ count }) => {
    if (!before || !now || before[count] < LEAST_ROWS) return false;
    const expected = (before[count] / before.rows) * now.rows;
    return now[count] < expected / 2 && expected - now[count] >= LEAST_ROWS;
  });
}

/** Whether the same fields are read from the same columns. Attributes may come and go. */
function hasSameFields(before: KnownTable, now: FileReading): boolean {
  const fieldsOf = (table: Pick<KnownTable, 'columns'>): string =>
    JSON.stringify([...fieldsByColumn(table)].filter(([, field]) => !['attribute', 'ignored'].includes(field)).sort());
  return fieldsOf(before) === fieldsOf(now);
}
