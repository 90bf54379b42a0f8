import { scale } from '../../model/decimals.ts';
import { quote, RowFault } from '../cells/cell.ts';
import { POINT_IS_DECIMAL, readDecimal } from '../cells/decimal.ts';
import { child, children, type Element, keyword, text } from './element.ts';
import { type Head, territoriesOf } from './head.ts';
import { periodOf } from './period.ts';

export interface Price {
  amount: string;
  /** Only where the file leaves open for how many pieces the amount is. */
  unit?: string | undefined;
  currency: string | undefined;
  /** The territories that it is for, where they may not be the buyer's. */
  onlyIn?: string | undefined;
}

const ABROAD = Number.POSITIVE_INFINITY;
const PREFERRED_TYPES = ['net_customer', 'net_list', 'gros_list'];

/** The price of one order unit at that time, else the next one to come. `onNotValid` hears where none is valid then. */
export function priceOf(product: Element, head: Head, time: number, onNotValid: () => void): Price | undefined {
  const lists = children(product, 'PRODUCT_PRICE_DETAILS').filter((list) => pricesIn(list).length > 0);
  if (lists.length === 0) return undefined;
  const nearest = lists.flatMap(pricesIn).reduce((least, price) => Math.min(least, distanceOf(price, head)), ABROAD);
  const nearestIn = (list: Element): Element[] => pricesIn(list).filter((price) => distanceOf(price, head) === nearest);
  const chosenAt = (when: number): Element | undefined =>
    choose(lists.filter((list) => isValid(list, head.zone, when)).flatMap(nearestIn), head);
  let chosen = chosenAt(time);
  if (!chosen) {
    onNotValid();
    // Price lists are sent ahead of their day, and nothing would bring such a price in later.
    const starts = lists
      .filter((list) => nearestIn(list).length > 0)
      .map((list) => periodOf(list, 'valid_start_date', head.zone)?.first ?? time);
    chosen = chosenAt(Math.min(...starts.filter((start) => start > time)));
  }
  if (!chosen) return undefined;

  const amount = decimal(text(chosen, 'PRICE_AMOUNT'), 'price');
  if (amount === undefined) return undefined;
  if (amount.startsWith('-')) throw new RowFault(`The price ${quote(amount)} is negative.`);
  const factor = decimal(text(chosen, 'PRICE_FACTOR') ?? head.priceFactor, 'price factor') ?? '1';
  const units = decimal(unitFactorOf(chosen), 'price unit factor') ?? '1';
  const quantity = scale(decimal(priceQuantityOf(product), 'price quantity') ?? '1', units, '1');
  if (Number(quantity) <= 0) throw new RowFault(`The price quantity ${quote(quantity)} must be more than 0.`);
  const price = scale(amount, factor, quantity);
  const isForUsualQuantity = head.transaction === 'T_UPDATE_PRICES' && priceQuantityOf(product) === undefined;
  const placeOf = (one: Element): string => territoriesOf(one, head.areas).join(', ');
  const place = placeOf(chosen);
  const isInDoubt =
    nearest === ABROAD &&
    (head.territories.length > 0 || lists.flatMap(pricesIn).some((other) => placeOf(other) !== place));
  return {
    amount: price,
    unit: isForUsualQuantity ? 'usual' : undefined,
    currency: currencyOf(chosen, head),
    onlyIn: isInDoubt ? place : undefined,
  };
}

/** For a person to mend. Unless it is one plain amount, it is no number, so it cannot be imported by mistake. */
export function priceAsWritten(product: Element, head: Head): Price {
  const prices = children(product, 'PRODUCT_PRICE_DETAILS').flatMap(pricesIn);
  const step = (sign: string, by = '1'): string => (by === '1' ? '' : ` ${sign} ${by}`);
  const amounts = prices.map(
    (price) =>
      text(price, 'PRICE_AMOUNT') +
      step('*', text(price, 'PRICE_FACTOR') ?? head.priceFactor) +
      step('/', priceQuantityOf(product)) +
      step('/', unitFactorOf(price)),
  );
  return {
    amount: amounts.join(' or '),
    currency: currencyOf(
      choose(prices, head, () => 1),
      head,
    ),
  };
}

function pricesIn(list: Element): Element[] {
  return children(list, 'PRODUCT_PRICE').filter(
    (price) => text(price, 'PRICE_AMOUNT') !== undefined && keyword(price, 'price_type') !== 'on_request',
  );
}

function isValid(list: Element, zone: string, time: number): boolean {
  const [start, end] = [periodOf(list, 'valid_start_date', zone), periodOf(list, 'valid_end_date', zone)];
  return (start?.first ?? time) <= time && time <= (end?.last ?? time);
}

/** The place of a price's territory among the catalog's. `DE` covers `DE-NW`, and a price that names none covers all. */
function distanceOf(price: Element, { territories, areas }: Head): number {
  const own = territoriesOf(price, areas);
  if (own.length === 0) return 0;
  const at = territories.findIndex((territory) => own.includes(territory) || own.includes(territory.slice(0, 2)));
  return at < 0 ? ABROAD : at;
}

/** By type, then in the catalog's currency if it can be, then the lowest tier, then the first. */
function choose(prices: Element[], head: Head, tier = tierOf): Element | undefined {
  if (prices.length <= 1) return prices[0];
  const types = prices.map((price) => keyword(price, 'price_type'));
  const type = PREFERRED_TYPES.find((preferred) => types.includes(preferred)) ?? types[0];
  const isForeign = (price: Element): number => Number(currencyOf(price, head) !== head.currency);
  return prices
    .filter((_, at) => types[at] === type)
    .sort((a, b) => isForeign(a) - isForeign(b) || tier(a) - tier(b))[0];
}

function tierOf(price: Element): number {
  return Number(decimal(text(price, 'LOWER_BOUND'), 'lower bound') ?? 1);
}

function currencyOf(price: Element | undefined, head: Head): string | undefined {
  return text(price, 'PRICE_CURRENCY') ?? head.currency;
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
