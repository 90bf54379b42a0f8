/**
 * A source may quote a price for several pieces, such as 12.50 per 100. That count is the *price unit*. Both are stored
 * as quoted, `['100', '12.5']`, and are divided only when the price is shown. That is because a feed may just say "the
 * product's usual unit", and the feed that gives that unit may be imported later.
 *
 * A price may also fall with the quantity ordered. These *breaks* are stored where the unit would be, as `['1=0.98
 * 10=0.83', '0.98']`. They are one value, so a newer price always replaces them all.
 */

import { keyOf } from '../keys.ts';
import { plainValue } from '../merging/statements.ts';
import type { PriceBreak } from '../rows/row.ts';
import { ATTRIBUTES, type Contribution, type Slot, type Value } from './facts.ts';

/** The attribute that gives a product's usual price unit. */
export const PRICE_QUANTITY = 'Price quantity';
/** Stored as a price's unit, it means that the unit is to be taken from the `PRICE_QUANTITY` attribute. */
export const USUAL_UNIT = 'usual';

const QUANTITY_SLOT: Slot = ATTRIBUTES + keyOf(PRICE_QUANTITY);
const DECIMAL_PLACES = 10;

/** The price of one piece, from a stored price. `contribution` is the one that stated it, and gives the usual unit. */
export function piecePrice(value: Value | undefined, contribution: Contribution | undefined): string | null {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value : null;
  if (value[1] === '') return null;
  const usual = contribution?.statements.find(({ values }) => values[QUANTITY_SLOT] !== undefined)?.values[
    QUANTITY_SLOT
  ];
  const unit = value[0] === USUAL_UNIT ? String(plainValue(usual)) : value[0];
  return scale(String(value[1]), '1', /^\d+(\.\d+)?$/.test(unit) && Number(unit) > 0 ? unit : '1');
}

/** The stored value for a list of price breaks. The price that the product shows is that of the smallest quantity. */
export function priceWithBreaks(breaks: readonly PriceBreak[]): Value {
  const sorted = breaks.toSorted(([a], [b]) => a - b);
  const [from, price] = sorted[0] as PriceBreak;
  if (sorted.length === 1 && from === 1) return price;
  return [sorted.map(([least, amount]) => `${least}=${amount ?? ''}`).join(' '), price ?? ''];
}

export function breaksIn(value: Value | undefined): PriceBreak[] | undefined {
  if (typeof value !== 'object' || !value?.[0].includes('=')) return undefined;
  return value[0].split(' ').map((pair) => {
    const [from, price] = pair.split('=');
    return [Number(from), price || null];
  });
}

/**
 * Computes `amount × factor ÷ quantity` on decimal texts. It uses integers, so that the result is rounded only once: to
 * `DECIMAL_PLACES`, half away from zero.
 */
export function scale(amount: string, factor: string, quantity: string): string {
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
