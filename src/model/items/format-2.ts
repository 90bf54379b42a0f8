/**
 * Reads what was stored in format 2. The migration rewrites no item, kept feed or archived copy, so each comes through
 * here whenever it is read. That format differed in three ways:
 *
 * - A price's breaks or unit were text in a pair: `['1=0.98 10=0.83', '0.98']`, or `['usual', '12.5']`.
 * - Any other price was stored divided by its unit, and the unit was not stored. Such a price is marked here, so that
 *   it is not divided again when a newer release imports the unit from another feed.
 * - A currency was stored as it was typed.
 */
import type { PriceBreak, Quote } from '../rows/row.ts';
import type { Contribution, Correction, Facts, Value, Values } from './facts.ts';
import { quoteIn, storedQuote } from './prices.ts';

const USUAL_UNIT = 'usual';
const CODE = /^[\s*(]*([a-z]{3})[\s*.)]*$/i;
/** Any other sign stays as it is until its source's next feed. */
const SIGNS = new Map(
  Object.entries({ '€': 'EUR', euro: 'EUR', '£': 'GBP', zł: 'PLN', kč: 'CZK', '₽': 'RUB', руб: 'RUB', грн: 'UAH' }),
);

export function factsOfFormat2(facts: Facts): Facts {
  const contributions = facts.contributions.map(contributionOfFormat2);
  const corrections = facts.corrections?.map(correctionOfFormat2);
  return { ...facts, contributions, ...(corrections && { corrections }) };
}

export function contributionOfFormat2<Stored extends Contribution>(contribution: Stored): Stored {
  const statements = contribution.statements.map(({ feed, values }) => ({ feed, values: valuesOfFormat2(values) }));
  return { ...contribution, statements };
}

export function valuesOfFormat2(values: Values): Values {
  const { price } = values;
  return withCurrencyCode(price ? { ...values, price: storedQuote(quoteOf(price)) } : values);
}

function quoteOf(price: Value): Quote {
  if (typeof price === 'string') return { amount: price, isForOnePiece: true };
  if (!Array.isArray(price)) return quoteIn(price);
  const [label, amount] = price as [string, string];
  if (label === USUAL_UNIT) return { amount, isForUsualQuantity: true };
  const breaks = label.split(' ').map((pair): PriceBreak => [Number(pair.split('=')[0]), pair.split('=')[1] || null]);
  return { amount, breaks, isForOnePiece: true };
}

/** A correction notes what its sources said, such as `9 eur`. That must not look like a change on their part now. */
function correctionOfFormat2(correction: Correction): Correction {
  const { field, values, against } = correction;
  if (field !== 'price' && field !== 'currency') return correction;
  const currency = field === 'price' ? /(?<= ).+/ : /.+/;
  return {
    ...correction,
    values: withCurrencyCode(values),
    against: against.map(([source, said]) => [source, said.replace(currency, codeOf)]),
  };
}

function withCurrencyCode(values: Values): Values {
  const { currency } = values;
  return typeof currency === 'string' ? { ...values, currency: codeOf(currency) } : values;
}

function codeOf(typed: string): string {
  return CODE.exec(typed)?.[1]?.toUpperCase() ?? SIGNS.get(typed.toLowerCase().replace(/\.$/, '')) ?? typed;
}
