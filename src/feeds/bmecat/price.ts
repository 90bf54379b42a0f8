/** A product's prices: one for each period, with its tiers as breaks. */
import { countsOn, type Days, overlapAmong, turningDaysOf } from '../../model/days.ts';
import { lessTax, scale } from '../../model/decimals.ts';
import { overlappingPrices } from '../../model/rows/entry.ts';
import type { Day, PriceBreak, RowPrice } from '../../model/rows/row.ts';
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { addDays } from '../../model/time.ts';
import { quote, RowFault } from '../cells/cell.ts';
import { readCurrency } from '../cells/currency.ts';
import { POINT_IS_DECIMAL, readDecimal } from '../cells/decimal.ts';
import { priceDays, readTaxRate } from '../cells/offer-terms.ts';
import { child, children, type Element, keyword, text } from './element.ts';
import { type Head, territoriesOf } from './head.ts';
import { daysOf } from './period.ts';

export interface Prices {
  /** In the order of their days. */
  prices: RowPrice[];
  /** For how many order units they are. A price update may leave that to its catalog. */
  unit: string | undefined;
  notes: string[];
}

/** One `PRODUCT_PRICE`. */
interface Tier {
  amount: string;
  least: number;
  /** The place of its type among those that are preferred. */
  rank: number;
  currency: string | undefined;
  vat: string | undefined;
  isNet: boolean;
  days: Days;
}

const ABROAD = Number.POSITIVE_INFINITY;
const PREFERRED_TYPES = ['net_customer', 'net_list', 'gros_list'];
const GROSS = PREFERRED_TYPES.indexOf('gros_list');

/** `minOrder` is the least order, up to which every tier is as good as one for a single piece. */
export function pricesOf(product: Element, head: Head, options: ReadingOptions, minOrder: number): Prices {
  const lists = children(product, 'PRODUCT_PRICE_DETAILS');
  const all = lists.flatMap(pricesIn);
  if (all.length === 0) return { prices: [], unit: undefined, notes: [] };
  const nearest = all.reduce((least, price) => Math.min(least, distanceOf(price, head)), ABROAD);
  const types = [...new Set([...PREFERRED_TYPES, ...all.map((price) => keyword(price, 'price_type'))])];
  const placeOf = (price: Element): string => territoriesOf(price, head.areas).join(', ');
  const [place, otherPlace] = nearest === ABROAD ? new Set(all.map(placeOf)) : [];
  const counts = (price: Element): boolean => (place ? placeOf(price) === place : distanceOf(price, head) === nearest);
  const tiers = lists.flatMap((list) => {
    const prices = pricesIn(list).filter(counts);
    if (prices.length === 0) return [];
    const { from = options.priceFrom, until } = daysOf(list, head.zone);
    const days = priceDays(from, until);
    return prices.flatMap((price) => tierOf(price, types.indexOf(keyword(price, 'price_type')), days, head, options));
  });
  const periods = [undefined, ...turningDaysOf(tiers.map(({ days }) => days))].map((from) => {
    const valid = tiers.filter(({ days }) => (from === undefined ? !days.from : countsOn(days, from)));
    return { from, ladder: ladderOf(valid, head, minOrder, text(product, 'SUPPLIER_PID') ?? '') };
  });

  const stated = decimal(priceQuantityOf(product), 'price quantity');
  if (Number(stated) <= 0) throw new RowFault(`The price quantity ${quote(stated ?? '')} must be more than 0.`);
  const unit = stated ?? (head.transaction === 'T_UPDATE_PRICES' ? undefined : '1');
  const isGrossKept = periods.some(({ ladder }) => ladder.some(({ rank, vat }) => rank === GROSS && !vat));
  const notes = [
    ...(place && (otherPlace || head.territories.length > 0)
      ? [`has no price for the catalog's territory; that for ${place} counts`]
      : []),
    ...(isGrossKept ? ['has a gross price without its TAX, so none is taken off; give the rate as `vat`'] : []),
  ];
  return { prices: datedPrices(periods, unit === undefined), unit, notes };
}

function tierOf(price: Element, rank: number, days: Days, head: Head, options: ReadingOptions): Tier[] {
  const amount = decimal(text(price, 'PRICE_AMOUNT'), 'price');
  if (amount === undefined) return [];
  if (amount.startsWith('-')) throw new RowFault(`The price ${quote(amount)} is negative.`);
  const factor = decimal(text(price, 'PRICE_FACTOR') ?? head.priceFactor, 'price factor') ?? '1';
  const units = decimal(unitFactorOf(price), 'price unit factor') ?? '1';
  if (factor.startsWith('-')) throw new RowFault(`The price factor ${quote(factor)} is negative.`);
  if (Number(units) <= 0) throw new RowFault(`The price unit factor ${quote(units)} must be more than 0.`);
  const tax =
    rank === GROSS ? (text(price, 'TAX') ?? text(child(price, 'TAX_DETAILS'), 'TAX') ?? options.vat) : undefined;
  return [
    {
      amount: scale(amount, factor, units),
      least: Math.max(0, Number(decimal(text(price, 'LOWER_BOUND'), 'lower bound') ?? 1)) || 1,
      rank,
      currency: currencyOf(price, head),
      vat: tax && readTaxRate(tax),
      // The factor is how a catalog gives its buyer's discount.
      isNet: rank === 0 || factor !== '1',
      days,
    },
  ];
}

/**
 * The breaks among the prices of one day. The first is the best real price for the least quantity. A better type takes
 * over from its own first tier on, so `net_customer` 7 from 1,000 pieces follows `net_list` 10 for one.
 */
function ladderOf(valid: readonly Tier[], head: Head, minOrder: number, sku: string): Tier[] {
  const real = preferring(valid, ({ amount }) => amount !== '0');
  const tiers = preferring(real, ({ rank }) => rank < PREFERRED_TYPES.length);
  const isForeign = ({ currency }: Tier): number => Number(currency !== currencyOf(undefined, head));
  // A price without an end gives way to one that begins later.
  const laterFirst = (a: Tier, b: Tier): number => (b.days.from ?? '').localeCompare(a.days.from ?? '');
  const byQuantity = (a: Tier, b: Tier): number => a.least - b.least || a.rank - b.rank || laterFirst(a, b);
  const [first] = tiers.toSorted(
    (a, b) =>
      Math.max(a.least, minOrder) - Math.max(b.least, minOrder) ||
      a.rank - b.rank ||
      isForeign(a) - isForeign(b) ||
      byQuantity(a, b),
  );
  if (!first) return [];
  const ladder = [first];
  for (const tier of tiers.filter(({ currency }) => currency === first.currency).sort(byQuantity)) {
    const last = ladder.at(-1) as Tier;
    const isRival = tier.least === last.least && tier.rank === last.rank && tier.amount !== last.amount;
    const overlap = isRival && overlapAmong([last.days, tier.days]);
    if (overlap) throw new RowFault(overlappingPrices(sku, overlap));
    const isSuperseded = tier.rank === last.rank && !tier.days.until && laterFirst(tier, last) > 0;
    if (tier.least > last.least && tier.rank <= last.rank && !isSuperseded) ladder.push(tier);
  }
  return ladder;
}

/** Those that pass the test, or all where none does. */
function preferring(tiers: readonly Tier[], test: (tier: Tier) => boolean): readonly Tier[] {
  return tiers.some(test) ? tiers.filter(test) : tiers;
}

/** A period that has the same tiers as the one before it is no new price. */
function datedPrices(
  periods: readonly { from: Day | undefined; ladder: Tier[] }[],
  isForUsualQuantity: boolean,
): RowPrice[] {
  const changes = periods.filter(({ ladder }, at) => {
    const before = periods[at - 1]?.ladder ?? [];
    return ladder.length !== before.length || ladder.some((tier, step) => tier !== before[step]);
  });
  return changes.flatMap(({ from, ladder }, at): RowPrice | [] => {
    const [first] = ladder;
    if (!first) return [];
    const next = changes[at + 1]?.from;
    const vat = ladder.every((tier) => tier.vat === first.vat) ? first.vat : undefined;
    const breaks = ladder.map(
      (tier): PriceBreak => [tier.least, tier.vat === vat ? tier.amount : lessTax(tier.amount, tier.vat ?? '0')],
    );
    return {
      amount: breaks[0]?.[1] ?? null,
      breaks: breaks.length > 1 || first.least !== 1 ? breaks : undefined,
      currency: first.currency,
      from,
      until: next && first.days.until === addDays(next, -1) ? first.days.until : undefined,
      vat,
      isNet: ladder.some(({ isNet }) => isNet) || undefined,
      isForUsualQuantity: isForUsualQuantity || undefined,
    };
  });
}

/** For a person to mend. Unless it is one plain amount, it is no number, so it cannot be imported by mistake. */
export function priceAsWritten(product: Element, head: Head): { price: string; currency: string | undefined } {
  const step = (sign: string, by = '1'): string => (by === '1' ? '' : ` ${sign} ${by}`);
  const lists = children(product, 'PRODUCT_PRICE_DETAILS');
  const amounts = lists.flatMap((list) => {
    const isDated = list.children.some(({ name }) => /DATE/.test(name));
    return pricesIn(list).map(
      (price) =>
        text(price, 'PRICE_AMOUNT') +
        step('*', text(price, 'PRICE_FACTOR') ?? head.priceFactor) +
        step('/', priceQuantityOf(product)) +
        step('/', unitFactorOf(price)) +
        (keyword(price, 'price_type') === 'gros_list' ? ' with tax' : '') +
        (isDated ? ' on some days' : ''),
    );
  });
  const currencies = new Set(lists.flatMap(pricesIn).map((price) => text(price, 'PRICE_CURRENCY') ?? head.currency));
  return { price: amounts.join(' or '), currency: currencies.has(head.currency) ? head.currency : [...currencies][0] };
}

function pricesIn(list: Element): Element[] {
  return children(list, 'PRODUCT_PRICE').filter(
    (price) => text(price, 'PRICE_AMOUNT') !== undefined && keyword(price, 'price_type') !== 'on_request',
  );
}

/** The place of a price's territory among the catalog's. `DE` covers `DE-NW`, and a price that names none covers all. */
function distanceOf(price: Element, { territories, areas }: Head): number {
  const own = territoriesOf(price, areas);
  if (own.length === 0) return 0;
  const at = territories.findIndex((territory) => own.includes(territory) || own.includes(territory.slice(0, 2)));
  return at < 0 ? ABROAD : at;
}

function currencyOf(price: Element | undefined, head: Head): string | undefined {
  const written = text(price, 'PRICE_CURRENCY') ?? head.currency;
  return written && readCurrency(written);
}

function priceQuantityOf(product: Element): string | undefined {
  return text(child(product, 'PRODUCT_ORDER_DETAILS'), 'PRICE_QUANTITY');
}

/** How many order units make the unit that a price is for. */
function unitFactorOf(price: Element): string | undefined {
  return text(child(price, 'PRICE_BASE'), 'PRICE_UNIT_FACTOR');
}

function decimal(written: string | undefined, what: string): string | undefined {
  return written === undefined ? undefined : readDecimal(written, POINT_IS_DECIMAL, what);
}
