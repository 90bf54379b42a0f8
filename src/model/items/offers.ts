/** An offer is what one source says of a product, even where the product shows another source's values. */

import { compareKeys } from '../keys.ts';
import { isOnList } from '../merging/delisting.ts';
import type { Offer } from '../schemas/index.ts';
import { carries, effectiveSourcesOf } from './effective-sources.ts';
import type { Contribution, Facts } from './facts.ts';
import { recordOf, type View, viewOf } from './view.ts';

interface Described {
  facts: Facts;
  view: View;
}

/** One offer for each source that carries the product, sorted by the source's key. */
export function offersOf(item: Described, isWanted: (contribution: Contribution) => boolean = () => true): Offer[] {
  const { contributions } = effectiveSourcesOf(item.facts);
  const isAlone = item.facts.contributions.length === 1 && contributions.length === 1;
  return contributions
    .filter((contribution) => carries(contribution) && isWanted(contribution))
    .sort((a, b) => compareKeys(a.source, b.source))
    .map((contribution) => offerOf(contribution, isAlone ? item.view : viewOf({ contributions: [contribution] })));
}

/**
 * The offers that an order can be placed with: active ones, and not those of a source that only sends stock reports.
 */
export function sellingOffersOf(item: Described): Offer[] {
  return offersOf(item, isOnList).filter(({ status }) => status === 'active');
}

export function sameOffers(a: readonly Offer[], b: readonly Offer[]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function offerOf({ source }: Contribution, { name, brand, price, breaks, currency, stock, status }: View): Offer {
  const offer = { source, name, ...(brand !== null && { brand }), price, currency, stock: recordOf(stock), status };
  return breaks ? { ...offer, breaks: breaks.map(([from, amount]) => ({ min_quantity: from, price: amount })) } : offer;
}
