/** Which column of an order holds the number and which the quantity, by its header, its cells and the catalog. */

import { PartlineError } from '../../model/errors.ts';
import type { Question, ReadingOptions } from '../../model/schemas/index.ts';
import { quote } from '../cells/cell.ts';
import { namedColumns, noUsableColumn } from '../columns/assign-roles.ts';
import { columnOf } from '../columns/cell-evidence.ts';
import { extractionsIn } from '../columns/extract.ts';
import { findColumn } from '../columns/header-names.ts';
import { examplesOf } from '../questions.ts';
import { arePositions, figureIn, isMoney, STRENGTH, strengthOf } from './evidence.ts';
import { type HeaderKind, headerKind, QUANTITY_KINDS } from './header-kind.ts';

export interface OrderSample {
  file: string;
  /** Empty where the order has none. */
  headers: readonly string[];
  rows: readonly (readonly string[])[];
  known: ReadonlySet<string>;
}

/** Positions from 0. Extracted cells come after the table's own. */
export interface ChosenColumns {
  skuAt: number;
  quantityAt: number | undefined;
}

interface Column {
  at: number;
  kind: HeaderKind;
  cells: string[];
}

const MOST_COLUMNS = 200;
const SHOWN_RIVALS = 4;

export function chooseColumns(sample: OrderSample, options: ReadingOptions): ChosenColumns {
  const { file, headers, rows } = sample;
  const named = namedColumns(options).map(([use, name]) => {
    const at = findColumn(headers, name);
    if (at >= 0) return at;
    const message = `There is no column ${quote(name)} to ${use}; correct \`map\`, or name the columns with \`columns\`.`;
    throw new PartlineError('FEED_UNUSABLE', message, { file, option: 'map' });
  });
  const stated = (role: 'sku' | 'quantity'): number | undefined => {
    const extracted = extractionsIn(headers, options).findIndex((one) => one.role === role);
    if (extracted >= 0) return headers.length + extracted;
    const at = findColumn(headers, options.map?.[role] ?? (options.columns ? role : ''));
    return at >= 0 && headers[at] !== '' ? at : undefined;
  };
  const width = Math.min(MOST_COLUMNS, Math.max(headers.length, ...rows.map(({ length }) => length)));
  const columns = Array.from({ length: width }, (_, at) => ({
    at,
    kind: headerKind(headers[at] ?? ''),
    cells: columnOf(rows, at),
  })).filter(({ at }) => !named.includes(at));

  const skuAt = stated('sku') ?? numberColumn(columns, sample).at;
  const others = columns.filter(({ at }) => at !== skuAt);
  if (headers.length === 0) return { skuAt, quantityAt: quantityByCells(others, skuAt, sample)?.at };
  const eligible = options.columns ? others.filter(({ kind }) => kind !== 'unknown') : others;
  return { skuAt, quantityAt: stated('quantity') ?? quantityByHeader(eligible, skuAt, sample)?.at };
}

function numberColumn(columns: readonly Column[], sample: OrderSample): Column {
  const { file, headers, rows, known } = sample;
  const possible = columns.filter(({ kind }) => ['sku', 'number', 'unknown'].includes(kind));
  const ofKind = (kind: HeaderKind): Column[] => possible.filter((column) => column.kind === kind);
  const leading = (least: number, among = possible): Column[] => {
    const counts = among.map(({ cells }) => cells.filter((cell) => strengthOf(cell, known) >= least).length);
    return among.filter((_, at) => 2 * (counts[at] as number) > Math.max(...counts));
  };
  const proven = leading(STRENGTH.plain);
  const named = ofKind('sku').filter(({ cells }) => cells.length > 0);
  const choices = [
    proven.filter(({ kind }) => kind === 'sku'),
    // A header that says one thing while the catalog says another is a question.
    proven.some(({ kind }) => kind === 'number') ? proven : [...named, ...proven],
    leading(
      STRENGTH.short,
      ofKind('number').filter(({ cells }) => !arePositions(cells)),
    ),
    leading(STRENGTH.lookalike),
    ofKind('sku'),
    ofKind('number'),
    possible.filter(({ cells }) => cells.length > 0 && !cells.some(figureIn) && rows.some((row) => row.some(figureIn))),
    leading(STRENGTH.short),
  ];
  const [first, ...rivals] = choices.find(({ length }) => length > 0) ?? [];
  if (!first) throw noUsableColumn(file, headers.length > 0 ? headers : (rows[0] ?? []));
  if (rivals.every(({ cells }) => cells.join() === first.cells.join())) return first;
  throw question('sku', [first, ...rivals], sample);
}

function quantityByHeader(columns: readonly Column[], skuAt: number, sample: OrderSample): Column | undefined {
  const named = QUANTITY_KINDS.map((kind) => columns.filter((column) => column.kind === kind));
  // "Units" may hold "pcs", and a column may be left blank.
  const filled = named.map((some) => some.filter(({ cells }) => cells.some(figureIn))).find(({ length }) => length > 0);
  if (filled && filled.length > 1) throw question('quantity', filled, sample);
  const chosen = filled?.[0] ?? named[0]?.[0] ?? named[1]?.[0];
  if (chosen) return chosen;
  const figures = columns.filter(({ cells }) => cells.some((cell) => figureIn(cell) || isMoney(cell)));
  const values = figures.filter(({ at, cells }) => at > 0 || !arePositions(cells));
  const open = values.filter(({ kind, cells }) => ['amount', 'unknown'].includes(kind) && areCounts(cells));
  // Without a price beside it, an amount is no total.
  if (open.length === 0 || (values.length === 1 && open[0]?.kind === 'amount')) return open[0];
  throw question('quantity', open, sample, skuAt);
}

function quantityByCells(columns: readonly Column[], skuAt: number, sample: OrderSample): Column | undefined {
  const counts = columns.filter(({ cells }) => areCounts(cells));
  const withUnit = counts.filter(({ cells }) => cells.some((cell) => figureIn(cell) && figureIn(cell) !== cell));
  const isPosition = ({ at, cells }: Column): boolean => at < skuAt && arePositions(cells);
  const [first, ...rivals] = withUnit.length > 0 ? withUnit : counts.filter((column) => !isPosition(column));
  if (!first) {
    // 1, 2, 3 may be positions, and 2.00 a price.
    const doubtful = columns.filter(
      (one) => isPosition(one) || (one.cells.length > 0 && one.cells.every((cell) => /^\d+[.,]00$/.test(cell))),
    );
    if (doubtful.length > 0) throw question('quantity', doubtful, sample, skuAt);
    return undefined;
  }
  if (rivals.length > 0) throw question('quantity', [first, ...rivals], sample, skuAt);
  // The number usually comes first. The other way round, it must be the only reading that fits.
  const numbers = columnOf(sample.rows, skuAt);
  const knownIn = (cells: string[]): number => cells.filter((cell) => sample.known.has(cell)).length;
  const fitsSwapped =
    numbers.every((cell) => /^[1-9]\d*$/.test(cell)) && knownIn(first.cells) >= Math.max(1, knownIn(numbers));
  if (first.at < skuAt && fitsSwapped)
    throw question('sku', [first, { at: skuAt, kind: 'unknown', cells: numbers }], sample);
  return first;
}

/** Half of the cells will do, so that a slip in one line does not cost the others. */
function areCounts(cells: readonly string[]): boolean {
  const counts = cells.filter((cell) => figureIn(cell) && !/^\d{10}/.test(cell));
  return counts.length > 0 && 2 * counts.length >= cells.length && 2 * cells.filter(isMoney).length < cells.length;
}

function question(
  role: 'sku' | 'quantity',
  all: readonly Column[],
  sample: OrderSample,
  skuAt?: number,
): PartlineError {
  const rivals = all.slice(0, SHOWN_RIVALS);
  const { file, headers } = sample;
  const names = rivals.map(({ at, cells }) =>
    headers[at] ? quote(headers[at]) : `column ${at + 1} (${quote(cells[0] ?? '')})`,
  );
  const asked = `Is the ${role === 'sku' ? 'part number' : role} in ${names.join(' or in ')}?`;
  const about = role === 'sku' ? 'sku' : 'stock';
  const questionsWith = (optionsOf: (column: Column, at: number) => ReadingOptions): Question[] => {
    const choices = rivals.map((column, at) => ({
      text: `${names[at]}: ${examplesOf(column.cells)}`,
      options: optionsOf(column, at),
    }));
    return [{ about, text: asked, choices }];
  };
  if (rivals.every(({ at }) => headers[at])) {
    const refusal = role === 'quantity' && rivals.length === 1 ? ', or leave it out with `ignore`' : '';
    return new PartlineError('FEED_AMBIGUOUS', `${asked} Choose with \`map\` ${role}=<column>${refusal}.`, {
      file,
      option: 'map',
      questions: questionsWith(({ at }) => ({ map: { [role]: headers[at] as string } })),
    });
  }
  const answers = rivals.map((chosen) => {
    const other = role === 'sku' ? rivals.find((one) => one !== chosen && areCounts(one.cells))?.at : skuAt;
    const nameAt = (at: number): string =>
      at === chosen.at ? role : at === other ? { sku: 'quantity', quantity: 'sku' }[role] : 'other';
    return Array.from({ length: Math.max(chosen.at, other ?? 0) + 1 }, (_, at) => nameAt(at));
  });
  const refusal = rivals.length === 1 ? ', with "other" for "quantity" if it is none' : '';
  const message = `${asked} Add a header row, or name the columns: ${answers.map((columns) => `\`columns\` ${columns}`).join(' or ')}${refusal}.`;
  return new PartlineError('FEED_AMBIGUOUS', message, {
    file,
    option: 'columns',
    questions: questionsWith((_, at) => ({ columns: answers[at] })),
  });
}
