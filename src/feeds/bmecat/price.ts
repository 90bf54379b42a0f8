import { quote, RowFault } from '../cells/cell.ts';
import { POINT_IS_DECIMAL, readDecimal } from '../cells/decimal.ts';
import { child, children, type Element, keyword, text } from './element.ts';
import type { Head } from './head.ts';
import { periodOf } from './period.ts';

export interface Price {
  amount: string;
  currency: string | undefined;
}

const PREFERRED_TYPES = ['net_customer', 'net_list'];
const DECIMAL_PLACES = 10;

/** The price of one order unit at that time; `not-valid` where the product has prices, but only for other times. */
export function priceOf(product: Element, head: Head, time: number): Price | 'not-valid' | undefined {
  const lists = children(product, 'PRODUCT_PRICE_DETAILS').filter((list) => pricesIn(list).length > 0);
  if (lists.length === 0) return undefined;
  const chosen = choose(lists.filter((list) => isValid(list, head.zone, time)).flatMap(pricesIn), head);
  if (!chosen) return 'not-valid';

  const amount = decimal(text(chosen, 'PRICE_AMOUNT'), 'price');
  if (amount === undefined) return undefined;
  const factor = decimal(text(chosen, 'PRICE_FACTOR') ?? head.priceFactor, 'price factor') ?? '1';
  const quantity = decimal(priceQuantityOf(product), 'price quantity') ?? '1';
  if (Number(quantity) <= 0) throw new RowFault(`The price quantity ${quote(quantity)} must be more than 0.`);
  return { amount: scale(amount, factor, quantity), currency: currencyOf(chosen, head) };
}

/** For a person to mend. Unless it is one plain amount, it is no number, so it cannot be imported by mistake. */
export function priceAsWritten(product: Element, head: Head): Price {
  const prices = children(product, 'PRODUCT_PRICE_DETAILS').flatMap(pricesIn);
  const step = (sign: string, by = '1'): string => (by === '1' ? '' : ` ${sign} ${by}`);
  const amounts = prices.map(
    (price) =>
      text(price, 'PRICE_AMOUNT') +
      step('*', text(price, 'PRICE_FACTOR') ?? head.priceFactor) +
      step('/', priceQuantityOf(product)),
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

function decimal(written: string | undefined, what: string): string | undefined {
  return written === undefined ? undefined : readDecimal(written, POINT_IS_DECIMAL, what);
}

/** `amount × factor ÷ quantity` in whole numbers, rounded once, half away from zero. */
function scale(amount: string, factor: string, quantity: string): string {
  if (factor === '1' && quantity === '1') return amount;
  const [a, f, q] = [fractionOf(amount), fractionOf(factor), fractionOf(quantity)];
  const dividend = a.digits * f.digits * q.unit * 10n ** BigInt(DECIMAL_PLACES);
  const divisor = a.unit * f.unit * q.digits;
  const rounded = (2n * (dividend < 0n ? -dividend : dividend) + divisor) / (2n * divisor);
  const digits = rounded.toString().padStart(DECIMAL_PLACES + 1, '0');
  const plain = `${digits.slice(0, -DECIMAL_PLACES)}.${digits.slice(-DECIMAL_PLACES)}`.replace(/\.?0+$/, '');
  return dividend < 0n && rounded > 0n ? `-${plain}` : plain;
}

function fractionOf(value: string): { digits: bigint; unit: bigint } {
  const [whole = '', places = ''] = value.split('.');
  return { digits: BigInt(whole + places), unit: 10n ** BigInt(places.length) };
}
