/** Prices what a plan is short of: for each offer, how many must be ordered and what they cost. */
import { compareDecimals, scale } from '../decimals.ts';
import { compareKeys } from '../keys.ts';
import type { Offer, Seller, Settings } from '../schemas/index.ts';

export function sellerOf(offer: Offer, sku: string, wanted: number): Seller {
  const { source, currency, stock, breaks = [], min_order = 1, order_multiple = 1, lead_days = null } = offer;
  // Below its first break, a supplier has named no price.
  const least = Math.max(wanted, min_order, breaks[0]?.min_quantity ?? 1);
  // Rounded, since 0.3 ÷ 0.1 is not quite 3 in binary.
  const steps = Math.ceil(Number((least / order_multiple).toPrecision(15)));
  const quantity = Number((steps * order_multiple).toPrecision(15));
  const { price } = breaks.findLast(({ min_quantity }) => min_quantity <= quantity) ?? offer;
  const total =
    price && scale(price, quantity.toLocaleString('en', { useGrouping: false, maximumFractionDigits: 10 }), '1');
  return { sku, source, price, currency, quantity, total, stock, lead_days };
}

/**
 * Part by part, the cheapest total first. Currencies that have a rate are compared with each other; each of the others follows as a
 * group of its own, and offers without a price come last.
 */
export function cheapestFirst(sellers: readonly Seller[], rates: Settings['rates'] = {}): Seller[] {
  const groupOf = (seller: Seller): string =>
    seller.total === null ? '2' : rateOf(seller, rates) ? '0' : `1${seller.currency ?? '~'}`;
  const worthOf = (seller: Seller): string => scale(seller.total ?? '0', rateOf(seller, rates) ?? '1', '1');
  const parts = new Map([...new Set(sellers.map(({ sku }) => sku))].map((sku, at) => [sku, at]));
  return sellers.toSorted(
    (a, b) =>
      Number(parts.get(a.sku)) - Number(parts.get(b.sku)) ||
      compareKeys(groupOf(a), groupOf(b)) ||
      compareDecimals(worthOf(a), worthOf(b)) ||
      compareKeys(a.source, b.source),
  );
}

/** Of one part's sellers, cheapest first: the only one, or the cheapest. Without prices or rates to compare by, none is chosen. */
export function supplierAmong([first, ...others]: readonly Seller[], rates: Settings['rates'] = {}): string | null {
  if (!first) return null;
  const hasRate = (seller: Seller): boolean => rateOf(seller, rates) !== undefined;
  const losesToFirst = (other: Seller): boolean =>
    first.total !== null &&
    (other.total === null || other.currency === first.currency || (hasRate(first) && hasRate(other)));
  return others.every(losesToFirst) ? first.source : null;
}

function rateOf({ currency }: Seller, rates: NonNullable<Settings['rates']>): string | undefined {
  return currency !== null && Object.hasOwn(rates, currency) ? rates[currency] : undefined;
}
