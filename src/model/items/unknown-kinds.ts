/** Nobody is asked whether a source is their own or a supplier until that would change an answer. */
import type { Key } from '../keys.ts';
import { NONE } from '../lists.ts';
import { hasPrice } from './dated-prices.ts';
import { carries, givesStock } from './effective-sources.ts';
import { type Contribution, type Facts, kindOf, rankOf, valueIn } from './facts.ts';
import { hasEnded } from './status.ts';
import { type View, viewOf } from './view.ts';

/** The sources of no stated kind whose kind makes a difference to this item, sorted. */
export function unknownKindsIn({ facts, view }: { facts: Facts; view: View }): readonly Key[] {
  const { contributions } = facts;
  if (contributions.length < 2 || view.isArchived || view.collision.length > 0) return NONE;
  const unknown = contributions.filter((one) => kindOf(one) === undefined && valueIn(one, 'sku'));
  const counting = contributions.filter(givesStock);
  // Stock beside a price may be a supplier's, which must not be picked as if it were on our shelves.
  const mixesStock = counting.length > 1 && unknown.some((one) => givesStock(one) && givesPrice(one));
  const isOffered = (one: Contribution): boolean => carries(one) && givesPrice(one) && !hasEnded(one);
  const mayLiveOn = view.status === 'discontinued' && contributions.some(isOffered) && isActiveAsSuppliers(facts);
  const concerned = unknown.filter(
    (one) => (mixesStock && givesStock(one)) || (mayLiveOn && (isOffered(one) || hasEnded(one))),
  );
  return concerned.map(({ source }) => source).sort();
}

export function givesPrice({ statements }: Contribution): boolean {
  return statements.some(({ values }) => hasPrice(values));
}

function isActiveAsSuppliers(facts: Facts): boolean {
  const contributions = facts.contributions.map(
    (one): Contribution => ({ ...one, rank: [rankOf(one), 0, kindOf(one) ?? 'supplier'] }),
  );
  return viewOf({ ...facts, contributions }).status === 'active';
}
