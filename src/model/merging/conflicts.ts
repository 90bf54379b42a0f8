/** Two statements *conflict* where the catalog would show something else if the other one were the newer. */

import { isPriceSlot, isTerm, undatedSlot } from '../items/dated-prices.ts';
import { type Contribution, isSupplier, SOLD_OUT, STOCK, type Values, WITHDRAWN } from '../items/facts.ts';
import type { Key } from '../keys.ts';
import { isNumberKind } from '../numbers/numbers.ts';
import { mayDrop } from './delisting.ts';
import { isGroup, isInGroup, keeping, sameValue } from './statements.ts';

/** It may say yes where the two do not conflict, which only costs a write. */
export function conflicts(a: Contribution, b: Contribution): boolean {
  const isOneSource = a.source === b.source;
  const linksOf = ({ links }: Contribution): string =>
    JSON.stringify(links.filter(({ to }) => isOneSource || to !== WITHDRAWN).map(({ to, terms }) => [to, terms]));
  if (a.links.length > 0 && b.links.length > 0) {
    const [ours, theirs] = [linksOf(a), linksOf(b)];
    if (ours !== theirs && ours !== '[]' && theirs !== '[]') return true;
  }
  return a.statements.some((ours) =>
    b.statements.some(
      (theirs) =>
        overrules(ours.values, theirs.values, isOneSource) || overrules(theirs.values, ours.values, isOneSource),
    ),
  );
}

/** Keeps what two sources can contest. A rank decides all but stock, and a supplier's stock meets no other. */
export function contested(
  contribution: Contribution,
  { stock, others }: { stock: boolean; others: boolean },
): Contribution {
  if (stock && others) return contribution;
  const statements = keeping(contribution.statements, (slot) => (slot.startsWith(STOCK) ? stock : others));
  return { ...contribution, links: others ? contribution.links : [], statements };
}

function overrules(newer: Values, older: Values, isOneSource: boolean): boolean {
  if (isOneSource && mayDrop(newer, older)) return true;
  // A source can withdraw only its own values, and its terms are only its offer's. Barcodes and the like of two sources add up, in either order.
  const counts = (values: Values, slot: string): boolean =>
    values[slot] !== undefined && (isOneSource || (values[slot] !== WITHDRAWN && !isNumberKind(slot) && !isTerm(slot)));
  const differs = (slot: string): boolean => counts(older, slot) && !sameValue(newer[slot], older[slot]);
  // Prices with other first days may take turns, and an equal price of another source may be in another currency.
  const hasRival = (slot: string): boolean => {
    const plain = undatedSlot(slot);
    const isRival = (other: string): boolean => other !== slot || (plain === 'price' && !isOneSource);
    return (
      isPriceSlot(plain) &&
      Object.keys(older).some((other) => undatedSlot(other) === plain && counts(older, other) && isRival(other))
    );
  };
  for (const slot in newer) {
    if (!counts(newer, slot)) continue;
    if (differs(slot) || hasRival(slot)) return true;
    if (isGroup(slot) && Object.keys(older).some((other) => isInGroup(other, slot, () => true) && differs(other))) {
      return true;
    }
  }
  return false;
}

/**
 * The sources of which one has sold out of a warehouse that another gives a figure for. Their feeds alone do not show
 * this: a missing row means "sold out" only if the source has once given a figure, and only the item knows that.
 */
export function stockConflictsIn(contributions: readonly Contribution[]): Key[] {
  if (contributions.length < 2) return [];
  const [soldOut, stocked] = [new Map<string, Key[]>(), new Map<string, Key[]>()];
  for (const { source, statements } of contributions.filter((one) => !isSupplier(one))) {
    for (const [slot, value] of statements.flatMap(({ values }) => Object.entries(values))) {
      const side = value === SOLD_OUT ? soldOut : stocked;
      if (value && slot.startsWith(STOCK)) side.set(slot, [...(side.get(slot) ?? []), source]);
    }
  }
  const conflicting = [...soldOut].flatMap(([slot, sources]) => stocked.get(slot)?.concat(sources) ?? []);
  return [...new Set(conflicting)].sort();
}
