/** Which changes of a price the guard counts against a feed. */
import { contributionOn, firstDayOf, isPriceSlot } from '../../model/items/dated-prices.ts';
import { contributionOf } from '../../model/items/facts.ts';
import { type Item, itemOn } from '../../model/items/item.ts';
import { type Price, priceIn } from '../../model/items/prices.ts';
import type { Key } from '../../model/keys.ts';
import type { Day } from '../../model/rows/row.ts';
import type { ItemUpdate } from '../tasks/item-update.ts';

export const PRICE_FACTOR = 2;
/** A selling price may well be twice a supplier's. Ten times as much is more likely another unit. */
const FACTOR_BETWEEN_SOURCES = 10;

type Move = [from: string, to: string];

/**
 * The old and the new price where they are too far apart, and the currencies where they differ. It is `null` where the
 * feed gives no price, or there was none before. An announced price is compared with what would have held on its day.
 *
 * The source's own prices are compared and not those that show, because another source's may always have been
 * different, and because an offer is quoted even where it is outranked.
 */
export function priceMovesIn(
  { work, before, after }: ItemUpdate,
  source: Key,
  today: Day,
): { price?: Move; currency?: Move } | null {
  const values = work.entry?.values ?? {};
  if (before.view === after.view) return values.price && before.view.price !== null ? {} : null;
  const firstDays = Object.keys(values).flatMap((slot) =>
    values[slot] && isPriceSlot(slot) ? (firstDayOf(slot) ?? today) : [],
  );
  const priceOn = ({ facts }: Item, day: Day): Price => priceIn(contributionOn(contributionOf(facts, source), day));
  let moves: ReturnType<typeof priceMovesIn> = null;
  for (const day of new Set(firstDays.map((first) => (first > today ? first : today)))) {
    const [held, next] = [priceOn(before, day), priceOn(after, day)];
    const old = held.amount === null ? priceOn(before, today) : held;
    if (old.amount !== null) {
      moves ??= {};
      if (isLeap(old, next, PRICE_FACTOR)) moves.price = [old.amount, next.amount as string];
      if (next.amount !== null && !isComparable(old, next)) moves.currency = [old.currency, next.currency] as Move;
      continue;
    }
    const { price: amount, currency } = itemOn(before, day).view;
    if (amount === null) continue;
    moves ??= {};
    const takesOver = itemOn(after, day).view.price === next.amount;
    if (takesOver && isLeap({ amount, currency }, next, FACTOR_BETWEEN_SOURCES))
      moves.price = [amount, next.amount as string];
  }
  return moves;
}

function isLeap(old: Price, next: Price, least: number): boolean {
  if (next.amount === null) return false;
  const [from, to] = [Math.abs(Number(old.amount)), Math.abs(Number(next.amount))];
  // Rounded, since 0.7 × 10 is not quite 7 in binary.
  const factor = Number(Math.max(to / from, from / to).toPrecision(12));
  return from > 0 && (to === 0 || (isComparable(old, next) && factor >= least));
}

function isComparable({ currency: a }: Price, { currency: b }: Price): boolean {
  return a === null || b === null || a === b;
}
