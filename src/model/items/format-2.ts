/** Format 2 kept a price's breaks or unit as text in a pair: `['1=0.98 10=0.83', '0.98']`, or `['usual', '12.5']`. */
import type { PriceBreak } from '../rows/row.ts';
import type { Value, Values } from './facts.ts';
import { storedQuote } from './prices.ts';

const USUAL_UNIT = 'usual';

/** Items, kept feeds and archived copies are not rewritten by the migration, so each comes through here when it is read. */
export function withPriceOfFormat2<Stored extends Values>(values: Stored): Stored {
  const price: Value | undefined = values.price;
  if (!Array.isArray(price)) return values;
  const [label, amount] = price as [string, string];
  if (label === USUAL_UNIT) return { ...values, price: storedQuote({ amount, isForUsualQuantity: true }) };
  const breaks = label.split(' ').map((pair): PriceBreak => [Number(pair.split('=')[0]), pair.split('=')[1] || null]);
  return { ...values, price: storedQuote({ amount, breaks }) };
}
