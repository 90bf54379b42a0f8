import type { PlainRecord } from '../../support/dated-feed.ts';
import type { Dice } from '../../support/dice.ts';
import { BRANDED_VALUES } from '../../support/random-feeds.ts';
import { OFFER_CELLS, randomOfferColumns, withPriceDays } from './offers.ts';

/** Stands for the day of the feed, as where a supplier's export dates every link afresh. */
const TONIGHT = 'tonight';

/** More than the library writes into each item. */
const MANY_ATTRIBUTES = ['colour', 'finish', ...Array.from({ length: 16 }, (_, index) => `extra${index}`)];

const COLUMNS: readonly (readonly string[])[] = [
  ['name'],
  ['name', 'price'],
  ['price', 'currency'],
  ['name', 'colour'],
  ['quantity'],
  ['warehouse', 'quantity'],
  ['name', 'quantity'],
  ['price', 'warehouse', 'quantity'],
  ['price', 'quantity', 'successor'],
  ['name', 'successor'],
  ['name', 'predecessor'],
  ['price', 'chain'],
  ['successor', 'link_from'],
  ['price', 'successor', 'link_quantity', 'link_from', 'link_until'],
  ['name', 'stock', 'attributes'],
  ['name', ...MANY_ATTRIBUTES],
  ['price', 'quantity', ...MANY_ATTRIBUTES.slice(1)],
];

const STOCK_COLUMNS = COLUMNS.filter((columns) => columns.includes('quantity') || columns.includes('stock'));

/** What the feeds of a seed are mostly about. Without one, sources would seldom meet over the same thing. */
export type Theme = 'anything' | 'old parts' | 'stock' | 'brands' | 'old brands' | 'offers';

/** A series has one of these, beside its other columns. */
const THEME_COLUMNS: Partial<Record<Theme, string[][]>> = {
  'old parts': [['status']],
  brands: [['brand'], ['brand'], ['brand', 'ean'], ['brand', 'ean', 'mpn']],
  'old brands': [['brand', 'status']],
};

function randomColumns(dice: Dice, theme: Theme): string[] {
  if (theme === 'offers') return randomOfferColumns(dice);
  return [...dice.pick(theme === 'stock' ? STOCK_COLUMNS : COLUMNS), ...dice.pick(THEME_COLUMNS[theme] ?? [[]])];
}

export function randomWarehouse(dice: Dice, theme: Theme): { warehouse?: string } {
  return dice.chance(theme === 'stock' ? 40 : 15) ? { warehouse: dice.pick(['Berlin', 'Berlin', 'Lyon']) } : {};
}

/** A source's nightly export: always the same columns, and mostly the rows of the night before. */
export class Series {
  readonly heading: { source: string; warehouse?: string };
  readonly format: 'csv' | 'jsonl';
  readonly #dice: Dice;
  readonly #skus: readonly string[];
  readonly #columns: readonly string[];
  readonly #restlessness: number;
  readonly #rows: PlainRecord[];
  readonly #absent = new Set<number>();
  readonly #mistyped = new Set<number>();

  /** A series with a status says of most that they are discontinued, which gives the archive work. */
  constructor(dice: Dice, source: string, skus: readonly string[], theme: Theme) {
    this.heading = { source, ...randomWarehouse(dice, theme) };
    this.#dice = dice;
    this.#skus = skus;
    this.#columns = randomColumns(dice, theme);
    const isWide = this.#columns.length > 16;
    this.format = !this.#columns.includes('stock') && (isWide || dice.chance(25)) ? 'csv' : 'jsonl';
    this.#restlessness = dice.pick([10, 30, 50]);
    // Some SKUs have a second row, as for another warehouse.
    this.#rows = [...skus, ...skus.filter(() => dice.chance(12))].map((sku) => this.#row(sku));
    for (const at of this.#rows.keys()) if (dice.chance(15)) this.#absent.add(at);
  }

  nextNight(asOf: string): PlainRecord[] {
    for (const at of this.#rows.keys()) if (this.#dice.chance(this.#restlessness)) this.#change(at);
    if (this.#absent.size === this.#rows.length) this.#absent.delete(0);
    const records = this.#rows.flatMap((row, at): PlainRecord[] => {
      if (this.#absent.has(at)) return [];
      return [dated(this.#mistyped.has(at) ? mistyped(row) : row, asOf)];
    });
    return this.#dice.chance(30) ? this.#dice.shuffled(records) : records;
  }

  /** A few rows with the same columns, of which the next night knows nothing. */
  interjection(asOf: string): PlainRecord[] {
    return this.#dice.several(1, 2, () => dated(this.#row(this.#dice.pick(this.#skus)), asOf));
  }

  #change(at: number): void {
    const dice = this.#dice;
    if (this.#absent.delete(at) || (dice.chance(70) && this.#mistyped.delete(at))) return;
    if (dice.chance(30)) {
      this.#absent.add(at);
    } else if (dice.chance(25)) {
      this.#mistyped.add(at);
    } else {
      const column = dice.pick(this.#columns.slice(0, 5));
      this.#rows[at] = { ...this.#rows[at], [column]: this.#cell(column) };
    }
  }

  #row(sku: string): PlainRecord {
    return { sku, ...Object.fromEntries(this.#columns.map((column) => [column, this.#cell(column)])) };
  }

  #cell(column: string): unknown {
    const dice = this.#dice;
    const sku = () => dice.pick(this.#skus);
    if (column.startsWith('extra')) return dice.chance(8) ? dice.pick(['left', 'right']) : '';
    if (column === 'warehouse') return dice.pick(['Berlin', 'Lyon']);
    if (column === 'link_quantity') return dice.pick(['', '', 2]);
    if (column === 'link_from') return dice.pick(['', TONIGHT, TONIGHT, '2020-01-03', '2021-06-01']);
    if (column === 'link_until') return dice.pick(['', '', '2021-12-31', '2998-06-01']);
    if (column === 'stock') return dice.pick([null, {}, { Berlin: 4 }, { Berlin: 1, Lyon: 25 }]);
    if (column === 'attributes') return dice.pick([null, {}, { colour: 'red' }, { size: 'L' }]);
    if (column === 'status') return dice.chance(75) ? 'discontinued' : dice.pick(['active', '', null]);
    if (dice.chance(25)) return dice.pick(['', '', null]);
    if (column === 'quantity') return dice.pick([0, 1, 4]);
    if (column === 'successor' || column === 'predecessor') return dice.chance(20) ? `${sku()};${sku()}` : sku();
    if (column === 'chain') return `${sku()} <- ${sku()}`;
    return dice.pick(BRANDED_VALUES[column] ?? OFFER_CELLS[column] ?? []);
  }
}

function dated(row: PlainRecord, asOf: string): PlainRecord {
  return withPriceDays(row.link_from === TONIGHT ? { ...row, link_from: asOf.slice(0, 10) } : row, asOf);
}

function mistyped(row: PlainRecord): PlainRecord {
  const column = ['price', 'quantity'].find((numeric) => numeric in row);
  return column ? { ...row, [column]: 'abc' } : row;
}
