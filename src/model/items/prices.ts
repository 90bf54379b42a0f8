/**
 * A price is stored as its source has quoted it, and is made net and for one piece only when it is shown. That is
 * because its currency, its unit and its discount are statements of their own: a delta that gives only a new amount
 * keeps them, and the feed that gives them may be imported later.
 */

import { add, scale } from '../decimals.ts';
import { keyOf } from '../keys.ts';
import { EARLIEST } from '../merging/stamps.ts';
import { plainValue } from '../merging/statements.ts';
import type { Day, PriceBreak, Quote, Row } from '../rows/row.ts';
import {
  ATTRIBUTES,
  type Contribution,
  emptyContribution,
  isQuote,
  type Slot,
  textIn,
  type Value,
  valueIn,
} from './facts.ts';

/** The attribute in which a BMEcat catalog says for how many pieces its later updates quote. */
export const PRICE_QUANTITY = 'Price quantity';
const QUANTITY_SLOT: Slot = ATTRIBUTES + keyOf(PRICE_QUANTITY);

/** What one piece costs on one day. */
export interface Price {
  /** After any discount and without tax. Of several breaks, it is that of the least quantity. `null` is "on request". */
  readonly amount: string | null;
  readonly currency: string | null;
  readonly breaks?: readonly PriceBreak[] | undefined;
  /** The amount before a discount or tax was taken off, where one was. */
  readonly listPrice?: string | undefined;
  /** In percent. */
  readonly discount?: string | undefined;
  /** The last day on which it holds. */
  readonly until?: Day | undefined;
}

/** The contribution must be that of one day: see `dated-prices.ts`. */
export function priceIn(contribution: Contribution): Price {
  const { amount, breaks, until, vat, isNet, isForUsualQuantity, isForOnePiece } = quoteIn(
    valueIn(contribution, 'price'),
  );
  const currency = textIn(contribution, 'currency');
  const stated = isForUsualQuantity
    ? plainValue(valueIn(contribution, QUANTITY_SLOT))
    : !isForOnePiece && textIn(contribution, 'price_unit');
  const unit = typeof stated === 'string' && /^\d+(\.\d+)?$/.test(stated) && Number(stated) > 0 ? stated : '1';
  const given = isNet || amount === null ? null : textIn(contribution, 'discount');
  const discount = given === null || given === '0' ? undefined : given;
  if (unit === '1' && !discount && !vat) return { amount, currency, breaks, until };

  const [share, whole] = [add('100', `-${discount ?? 0}`), scale(add('100', vat ?? '0'), unit, '1')];
  const net = (quoted: string | null): string | null => quoted && scale(quoted, share, whole);
  return {
    amount: net(amount),
    currency,
    breaks: breaks?.map(([from, quoted]) => [from, net(quoted)]),
    listPrice: amount !== null && (discount || vat) ? scale(amount, '1', unit) : undefined,
    discount,
    until,
  };
}

/** The first price that a row gives, made net by the row's own unit and discount. */
export function priceOfRow({ fields, prices }: Row): Price {
  const { amount = fields.price ?? null, currency = fields.currency, ...more } = prices?.[0] ?? {};
  const values = { ...fields, currency: currency ?? null, price: storedQuote({ ...more, amount }) };
  return priceIn({ ...emptyContribution(''), statements: [{ feed: EARLIEST, values }] });
}

export function quoteIn(value: Value | undefined): Quote {
  return isQuote(value) ? value : { amount: typeof value === 'string' ? value : null };
}

/** The stored form: a bare amount where there is no more to say. Equal quotes give equal JSON. */
export function storedQuote({ amount, breaks, until, vat, isNet, isForUsualQuantity, isForOnePiece }: Quote): Value {
  const sorted = breaks?.toSorted(([a], [b]) => a - b);
  const [from, first] = sorted?.[0] ?? [1, amount];
  const steps = sorted && (sorted.length > 1 || from !== 1) ? sorted : undefined;
  const more = { breaks: steps, until, vat: vat === '0' ? undefined : vat, isNet, isForUsualQuantity, isForOnePiece };
  const stated = Object.entries(more).filter(([, value]) => value !== undefined);
  return stated.length === 0 || (first === null && !steps) ? first : { amount: first, ...Object.fromEntries(stated) };
}
