/** Tells quantities from which a price holds from those in stock. */
import { keyOf } from '../../model/keys.ts';
import type { TableSample } from './cell-evidence.ts';

const MOST_WATCHED = 1000;

/** Whether a column of quantities holds price breaks: a number comes again with more pieces, at a lower price. */
export function showsBreaks(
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

export function figureIn(cell = ''): number {
  return Number.parseFloat(cell.replace(/[.,](?=\d{3}(?!\d))/g, '').replace(',', '.'));
}
