/**
 * What a counter sees of an item. Every answer is made of items' views and offers, so prices are taken out of those two,
 * on whatever day they are worked out. Plans, exports and the like then have no price to show, add up or sort by.
 */
import { plainValue } from '../merging/statements.ts';
import type { Offer } from '../schemas/index.ts';
import { BY_HAND, effectiveSourcesOf } from './effective-sources.ts';
import { ATTRIBUTES, type CounterRule, contributionOf, type Facts, kindOf, valueIn } from './facts.ts';
import type { Labelled, View } from './view.ts';

export function viewForCounter(view: View, facts: Facts, rule: CounterRule): View {
  const { contributions } = effectiveSourcesOf(facts);
  const own = contributions.filter((one) => kindOf(one) === 'own' || one.source === BY_HAND);
  const isOwn = ({ key, value }: Labelled<string>): boolean =>
    own.some((one) => plainValue(valueIn(one, ATTRIBUTES + key)) === value);
  return {
    ...view,
    ...(view.isSuppliersPrice && { price: null, currency: null }),
    breaks: undefined,
    attributes: view.attributes.filter((one) => !rule.mayBePrice(one.name, one.value, isOwn(one))),
  };
}

/** It names the fields that stay, so that a new field of offers is kept from a counter until it is added here. */
export function offerForCounter(offer: Offer, facts: Facts, rule: CounterRule): Offer {
  const { source, name, brand, stock, status, min_order, order_multiple, lead_days } = offer;
  const isOwn = kindOf(contributionOf(facts, source)) === 'own';
  const harmless = Object.entries(offer.attributes ?? {}).filter((one) => !rule.mayBePrice(...one, isOwn));
  const attributes = harmless.length > 0 ? Object.fromEntries(harmless) : undefined;
  const given = Object.entries({ brand, min_order, order_multiple, lead_days, attributes });
  const optional = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  return { source, name, price: null, currency: null, stock, status, ...optional };
}
