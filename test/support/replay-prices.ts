// What a source's price is on a day. Nothing that was said is ever forgotten here, unlike in the library, so the two
// agree only on days that are not before the feeds' own.
import type { Offer } from '../../src/index.ts';
import type { DatedFeed } from './dated-feed.ts';
import type { Statement } from './replay-ledger.ts';
import { keyOf, PRICE_COLUMNS, type ReadRecord } from './replay-record.ts';

export type ReplayedPrice = Pick<Offer, 'price' | 'currency' | 'list_price' | 'discount' | 'price_until'>;

interface Said extends Statement {
  /** It is empty where there is no first day, and so sorts before all days. */
  from: string;
  /** A full feed has the column, and leaves it blank. */
  isWithdrawal: boolean;
}

export class ReplayPrices {
  /** Oldest first. */
  readonly #said: Said[] = [];

  apply(feed: DatedFeed, rows: ReadRecord[]): void {
    const all = rows.flatMap(({ sku, values, columns, days: { from = '', until } }) =>
      PRICE_COLUMNS.flatMap((field): Said[] => {
        const value = values.find(([name]) => name === field)?.[1];
        const isWithdrawal = value === undefined;
        if (sku === null || (isWithdrawal && !(feed.full && columns.includes(field)))) return [];
        const last = field === 'price' && value ? until : undefined;
        return [{ feed, key: keyOf(sku), field, value: value ?? null, from, until: last, isWithdrawal }];
      }),
    );
    // Of two lines with one first day the later counts, unless it is blank.
    const inOrder = [...all.filter((said) => said.isWithdrawal), ...all.filter((said) => !said.isWithdrawal)];
    this.#said.push(...inOrder.toSorted((a, b) => a.from.localeCompare(b.from)));
  }

  /** For each source and field, the statement that has taken effect last, unless that is withdrawn or has run out. */
  on(key: string, day: string): Statement[] {
    const begun = this.#said
      .filter((said) => said.key === key && said.from <= day)
      .sort((a, b) => effectiveDayOf(a).localeCompare(effectiveDayOf(b)));
    const isLast = (said: Said) =>
      said === begun.findLast(({ feed, field }) => feed.source === said.feed.source && field === said.field);
    return begun.filter((said) => isLast(said) && !said.isWithdrawal && day <= (said.until ?? day));
  }

  /** The prices that begin after that day. One that only goes on is not announced. */
  announced(key: string, source: string, day: string): NonNullable<Offer['announced']> {
    const priceOn = (one: string) => netPriceIn(this.on(key, one).filter(({ feed }) => feed.source === source));
    const firstDays = new Set(this.#said.filter((said) => said.key === key && said.from > day).map(({ from }) => from));
    return [...firstDays].sort().flatMap((from) => {
      const price = priceOn(from);
      const isNew = JSON.stringify(price) !== JSON.stringify(priceOn(dayBefore(from)));
      return price.price !== null && isNew ? [{ price_from: from, ...price }] : [];
    });
  }
}

/** What one piece costs by one source's statements of one day. */
export function netPriceIn(statements: readonly Statement[]): ReplayedPrice {
  const [price, currency, unit, discount] = PRICE_COLUMNS.map((field) => statements.find((one) => one.field === field));
  const shown = { price: null, currency: (currency?.value ?? null) as string | null };
  if (!price || price.value === null) return shown;
  const [list, percent] = [Number(price.value) / Number(unit?.value ?? 1), Number(discount?.value ?? 0)];
  return {
    ...shown,
    price: decimal((list * (100 - percent)) / 100),
    ...(percent !== 0 && { list_price: decimal(list), discount: String(percent) }),
    ...(price.until && { price_until: price.until }),
  };
}

function effectiveDayOf({ feed, from }: Said): string {
  return [feed.asOf.slice(0, 10), from].sort()[1] as string;
}

function dayBefore(day: string): string {
  return new Date(Date.parse(day) - 1).toISOString().slice(0, 10);
}

/** The tests' figures are short enough for a float. */
function decimal(amount: number): string {
  return String(Number(amount.toFixed(10)));
}
