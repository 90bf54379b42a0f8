import type { DatedFeed } from './dated-feed.ts';
import { ReplayLinks } from './replay-links.ts';
import { ReplayListings } from './replay-listings.ts';
import { ReplayPrices } from './replay-prices.ts';
import { keyOf, NUMBER_COLUMNS, PRICE_COLUMNS, type ReadRecord, readRecords, warehouseOf } from './replay-record.ts';

export interface Statement {
  feed: DatedFeed;
  key: string;
  /** `sku`, a field's name, `attribute:<name>` or `stock:<warehouse key>`. Without a name, the last two empty all. */
  field: string;
  value: string | number | null;
  warehouse?: string;
  /** The source has stated stock here before, and now gives none. */
  isSoldOut?: true;
  /** The last day of a price. */
  until?: string | undefined;
}

/** Whether `field` is `wanted`, or stands for its whole family. */
export function covers(field: string, wanted: string): boolean {
  return field === wanted || (field.endsWith(':') && wanted.startsWith(field));
}

/** All that feeds have said and not withdrawn, oldest first. It needs no stamps, since feeds come in order of time. */
export class ReplayLedger {
  readonly links = new ReplayLinks();
  readonly listings = new ReplayListings();
  readonly prices = new ReplayPrices();
  readonly #feeds: DatedFeed[] = [];
  /** Without what makes a price. */
  readonly #statements = new Map<string, Statement[]>();

  apply(feed: DatedFeed): void {
    const rows = readRecords(feed);
    const sound = rows.filter((row) => !row.rejected);
    if (feed.full) this.#withdraw(feed, rows);
    for (const said of statementsIn(feed, sound)) this.#say(said);
    this.listings.apply(feed, rows);
    this.links.apply(feed, sound);
    this.prices.apply(feed, sound);
    this.#feeds.push(feed);
  }

  /** The keys of the products. */
  keys(): string[] {
    return [...this.#statements.keys()];
  }

  /** What counts on that day, oldest first. Those that another source's hide are among them. */
  about(key: string, day: string): Statement[] {
    const age = ({ feed }: Statement) => this.#feeds.indexOf(feed);
    return [...this.#undated(key), ...this.prices.on(key, day)].sort((a, b) => age(a) - age(b));
  }

  #undated(key: string): Statement[] {
    return this.#statements.get(key) ?? [];
  }

  #say(said: Statement): void {
    this.#takeBack(said.feed, said.key, said.field, said);
  }

  #withdraw(feed: DatedFeed, rows: ReadRecord[]): void {
    const hasStock = rows.some((row) => row.hasStockColumns);
    for (const key of this.keys()) {
      const own = rows.filter((row) => row.sku !== null && keyOf(row.sku) === key);
      const columns = new Set(own.flatMap((row) => (row.rejected ? [] : row.columns)));
      if (hasStock && !own.some((row) => row.rejected)) columns.add(`stock:${warehouseOf(feed, rows) ?? ''}`);
      for (const column of columns) this.#takeBack(feed, key, column);
    }
  }

  /** Takes back what the feed's source has said of a field or a family. Its stock there is sold out. */
  #takeBack(feed: DatedFeed, key: string, field: string, instead?: Statement): void {
    const gone = this.#undated(key).filter((s) => s.feed.source === feed.source && covers(field, s.field));
    const soldOut = gone
      .filter((s) => s.warehouse !== undefined && s.field !== instead?.field)
      .map((s): Statement => ({ ...s, feed, value: null, isSoldOut: true }));
    this.#statements.set(
      key,
      [...this.#undated(key).filter((s) => !gone.includes(s)), ...soldOut].concat(instead ?? []),
    );
  }
}

/** What a later line takes back, the feed has never said. */
function statementsIn(feed: DatedFeed, rows: ReadRecord[]): Statement[] {
  let all: Statement[] = [];
  const say = (said: Statement) => {
    all = [...all.filter(({ key, field }) => key !== said.key || !covers(said.field, field)), said];
  };
  for (const { sku, emptied, values, stock } of rows) {
    if (sku === null) continue;
    const key = keyOf(sku);
    say({ feed, key, field: 'sku', value: sku });
    for (const field of emptied) say({ feed, key, field, value: null });
    for (const [field, value] of values.filter(([name]) => !PRICE_COLUMNS.includes(name))) {
      const addsUp = value !== null && NUMBER_COLUMNS.some((kind) => kind === field);
      const earlier = addsUp && all.find((said) => said.key === key && said.field === field)?.value;
      say({ feed, key, field, value: earlier ? `${earlier};${value}` : value });
    }
    for (const [warehouse, value] of stock) say({ feed, key, field: `stock:${keyOf(warehouse)}`, value, warehouse });
  }
  return all;
}
