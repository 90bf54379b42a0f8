/**
 * A price update may quote an amount for "the usual number of units" of a product, which only the source's catalog
 * gives. That may be imported later, so the amount is stored as quoted and divided when it is shown.
 */
import { type Account, ATTRIBUTES, type Slot } from './facts.ts';
import { keyOf } from './keys.ts';
import { plainValue } from './statements.ts';

/** The attribute that says for how many units a source quotes. */
export const PRICE_QUANTITY = 'Price quantity';

const QUANTITY_SLOT: Slot = ATTRIBUTES + keyOf(PRICE_QUANTITY);
const UNDIVIDED = '/';
const DECIMAL_PLACES = 10;

export function undivided(amount: string): string {
  return amount + UNDIVIDED;
}

export function isUndivided(price: unknown): price is string {
  return typeof price === 'string' && price.endsWith(UNDIVIDED);
}

/** The price of one unit, by what the account that stated it says of the product. */
export function divided(price: string, account: Account | undefined): string {
  const stated = account?.statements.find(({ values }) => values[QUANTITY_SLOT] !== undefined);
  const quantity = String(plainValue(stated?.values[QUANTITY_SLOT]));
  const isUsable = /^\d+(\.\d+)?$/.test(quantity) && Number(quantity) > 0;
  return scale(price.slice(0, -UNDIVIDED.length), '1', isUsable ? quantity : '1');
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
