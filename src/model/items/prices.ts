/**
 * A source may quote an amount for several pieces: its *price unit*. Both are stored as quoted, and divided when the
 * price is shown. The unit may be "the usual one" for the product, which only a later feed of the source may give.
 *
 * A price may also fall with the quantity. Its *breaks* are stored in the unit's place, as `1=0.98 10=0.83`, so that a
 * newer price always replaces them all.
 */

import { keyOf } from '../keys.ts';
import { plainValue } from '../merging/statements.ts';
import type { PriceBreak } from '../rows/row.ts';
import { ATTRIBUTES, type Contribution, type Slot, type Value } from './facts.ts';

/** The attribute that gives a product's usual price unit, and the unit that stands for it. */
export const PRICE_QUANTITY = 'Price quantity';
export const USUAL_UNIT = 'usual';

const QUANTITY_SLOT: Slot = ATTRIBUTES + keyOf(PRICE_QUANTITY);
const DECIMAL_PLACES = 10;

/** The price of one piece. `contribution` has stated the value, which is an amount, or a unit and an amount. */
export function piecePrice(value: Value | undefined, contribution: Contribution | undefined): string | null {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value : null;
  if (value[1] === '') return null;
  const usual = contribution?.statements.find(({ values }) => values[QUANTITY_SLOT] !== undefined)?.values[
    QUANTITY_SLOT
  ];
  const unit = value[0] === USUAL_UNIT ? String(plainValue(usual)) : value[0];
  return scale(String(value[1]), '1', /^\d+(\.\d+)?$/.test(unit) && Number(unit) > 0 ? unit : '1');
}

/** The product's price is that of the least quantity. */
export function priceWithBreaks(breaks: readonly PriceBreak[]): Value {
  const sorted = breaks.toSorted(([a], [b]) => a - b);
  const [from, price] = sorted[0] as PriceBreak;
  if (sorted.length === 1 && from === 1) return price;
  return [sorted.map(([least, amount]) => `${least}=${amount ?? ''}`).join(' '), price ?? ''];
}

export function breaksIn(value: Value | undefined): PriceBreak[] | undefined {
  if (typeof value !== 'object' || !value?.[0].includes('=')) return undefined;
  return value[0].split(' ').map((step) => {
    const [from, price] = step.split('=');
    return [Number(from), price || null];
  });
}

/** `amount × factor ÷ quantity` in whole numbers, rounded once, half away from zero. */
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
