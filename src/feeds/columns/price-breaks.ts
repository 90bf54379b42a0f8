/** Tells quantities from which a price holds from those in stock. */
import { PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import type { Place } from '../../model/rows/row.ts';
import { quote } from '../cells/cell.ts';
import type { TableSample } from './cell-evidence.ts';
import { type Column, MOST_COLUMNS_JUDGED } from './claims.ts';
import { indexIn, isBareQuantity, isMadeOf, kindsIn } from './header-meanings.ts';
import type { WordKind } from './header-words.ts';
import type { Neighbours } from './neighbours.ts';

const OF_A_BREAK: WordKind[] = ['break', 'digits', 'unit', 'from', 'filler'];
const OF_ITS_QUANTITY: WordKind[] = [...OF_A_BREAK, 'minimum', 'price', 'level', 'unknown'];
const OF_ITS_PRICE: WordKind[] = [...OF_A_BREAK, 'net', 'money'];
const MOST_WATCHED = 1000;

/** A bare "Quantity", or a least order, is the start of a price break where the rows show that. */
export function findBreaks(neighbours: Neighbours): void {
  // Beside stock, a "Min Quantity" may be the level at which to reorder.
  if (neighbours.has('quantity')) {
    neighbours.drop(({ role, basis }, { header }) => role === 'min_quantity' && basis === 'list' && header !== role);
  }
  const [[sku], [price]] = [neighbours.of('sku'), neighbours.of('price')];
  if (!sku || !price || neighbours.has('min_quantity')) return;
  const hasPlaces = neighbours.has('warehouse') || neighbours.has('bin');
  for (const column of neighbours.columns.slice(0, MOST_COLUMNS_JUDGED).filter(({ isOpen }) => isOpen)) {
    const isLeast = isLeastOrder(column.header);
    if (!isLeast && (hasPlaces || column.claim?.role !== 'quantity' || !isBareQuantity(column.header))) continue;
    const verdict = showsBreaks(neighbours.rows, [sku.at, column.at, price.at]);
    if (!isLeast) neighbours.bareQuantity = column;
    if (verdict === 'perhaps' && !isLeast) neighbours.doubtfulQuantity = column;
    else if (verdict !== 'no') {
      column.claim = { role: 'min_quantity', rank: 0, basis: 'hunch' };
      neighbours.doubtfulQuantity = undefined;
      neighbours.bareQuantity = undefined;
      return;
    }
  }
}

function isLeastOrder(header: string): boolean {
  const allowed: WordKind[] = ['order', 'quantity', 'unit', 'buyer', 'filler'];
  return (
    isMadeOf(header, ['moq', 'minimum'], allowed) ||
    (isMadeOf(header, ['order'], allowed) && kindsIn(header).has('quantity'))
  );
}

/** Whether a column of quantities holds price breaks: a number comes again with more pieces, at a lower price. */
function showsBreaks(
  rows: TableSample['rows'],
  [skuAt, quantityAt, priceAt]: readonly [number, number, number],
): 'yes' | 'no' | 'perhaps' {
  const amountIn = (cell = ''): number =>
    Number.parseFloat(
      cell
        .slice(0, 40)
        .replace(/[^\d.,]|[.,](?=.*[.,])/g, '')
        .replace(',', '.'),
    );
  const bySku = new Map<string, Map<number, number>>();
  for (const cells of rows) {
    const [sku, quantity] = [keyOf(cells[skuAt] ?? ''), figureIn(cells[quantityAt])];
    if (sku === '' || Number.isNaN(quantity)) continue;
    bySku.set(sku, (bySku.get(sku) ?? new Map()).set(quantity, amountIn(cells[priceAt])));
  }
  const all = [...bySku.values()].map((steps) => [...steps].sort(([a], [b]) => a - b));
  const repeated = all.filter(({ length }) => length > 1);
  const falling = repeated.filter((steps) => {
    const prices = steps.map(([, price]) => price).filter((price) => !Number.isNaN(price));
    return new Set(prices).size > 1 && prices.every((price, at) => price <= (prices[at - 1] ?? price));
  });
  if (falling.length === 0 || 2 * falling.length < repeated.length) return 'no';
  const quantities = all.flat().map(([quantity]) => quantity);
  const round = quantities.filter((one) => one > 0 && (one <= 3 || one % 5 === 0 || one % 6 === 0));
  const isLadder = falling.length > 1 || falling.some((steps) => steps.length > 2 || steps[0]?.[0] === 1);
  if (isLadder && round.length >= 0.9 * quantities.length) return 'yes';
  return 5 * falling.flat().length >= quantities.length ? 'perhaps' : 'no';
}

/** Keeps the later rows that repeat the number before them, since the first rows may have had no breaks. */
export class LateBreaks {
  readonly #columns: readonly [sku: number, quantity: number, price: number];
  readonly #rows = new Set<readonly string[]>();
  #last: readonly string[] = [];

  constructor(columns: readonly [sku: number, quantity: number, price: number]) {
    this.#columns = columns;
  }

  add(cells: readonly string[]): void {
    const skuAt = this.#columns[0];
    if (cells[skuAt] === this.#last[skuAt] && this.#rows.size < MOST_WATCHED) this.#rows.add(this.#last).add(cells);
    this.#last = cells;
  }

  areShown(): boolean {
    return showsBreaks([...this.#rows], this.#columns) === 'yes';
  }
}

export function stockOrBreaks(header: string, place: Place): PartlineError {
  const message = `Is ${quote(header)} the stock, or the quantity from which a price holds? Numbers come again with more pieces at a lower price. Choose with \`map\` quantity=<column> or \`map\` min_quantity=<column>.`;
  return new PartlineError('FEED_AMBIGUOUS', message, { ...place, option: 'map' });
}

/** `Qty 1, Price 1, Qty 2, Price 2`, where the quantities rise along each row. */
export function pairedBreaks(
  rows: TableSample['rows'],
  columns: readonly Column[],
): [quantity: Column, price: Column][] {
  const numbered = columns.filter(({ header, claim }) => indexIn(header) !== undefined && claim?.basis !== 'option');
  const pairs = numbered.flatMap((price): [Column, Column][] => {
    if (!price.isOpen || !isMadeOf(price.header, ['price', 'cost'], OF_ITS_PRICE)) return [];
    const quantity = numbered.find(
      (other) =>
        other !== price &&
        indexIn(other.header) === indexIn(price.header) &&
        isMadeOf(other.header, ['quantity', 'break'], OF_ITS_QUANTITY),
    );
    return quantity ? [[quantity, price]] : [];
  });
  const rises = (cells: readonly string[]): boolean =>
    pairs
      .map(([{ at }]) => figureIn(cells[at]))
      .filter((figure) => figure > 0)
      .every((figure, at, all) => figure >= (all[at - 1] ?? 0));
  const areApart = new Set(pairs.flat()).size === 2 * pairs.length;
  return pairs.length > 1 && areApart && rows.filter(rises).length >= 0.95 * rows.length ? pairs : [];
}

function figureIn(cell = ''): number {
  return Number.parseFloat(cell.replace(/[.,](?=\d{3}(?!\d))/g, '').replace(',', '.'));
}
