/**
 * A row that a full feed repeats need not be written, since only its stamp would change. But a stamp decides between
 * statements that differ, so it must be written where a feed in between has contested it.
 */

import { type Contribution, SOLD_OUT, STOCK, type Values, WITHDRAWN } from '../items/facts.ts';
import type { Key } from '../keys.ts';
import { isNumberKind } from '../numbers/numbers.ts';
import { mayDrop } from './delisting.ts';
import { isGroup, isInGroup, keeping, sameValue } from './statements.ts';

/** Whether it matters which of the two is newer. It may say yes where it does not. */
export function conflicts(a: Contribution, b: Contribution, areOfOneRank: boolean): boolean {
  // Between ranks, time decides nothing but stock.
  if (!areOfOneRank) return conflicts(stockOf(a), stockOf(b), true);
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

function stockOf(contribution: Contribution): Contribution {
  return { ...contribution, links: [], statements: keeping(contribution.statements, (slot) => slot.startsWith(STOCK)) };
}

function overrules(newer: Values, older: Values, isOneSource: boolean): boolean {
  if (isOneSource && mayDrop(newer, older)) return true;
  // What one source withdraws is nothing to another, and their other numbers add up.
  const counts = (values: Values, slot: string): boolean =>
    values[slot] !== undefined && (isOneSource || (values[slot] !== WITHDRAWN && !isNumberKind(slot)));
  const differs = (slot: string): boolean => counts(older, slot) && !sameValue(newer[slot], older[slot]);
  for (const slot in newer) {
    if (!counts(newer, slot)) continue;
    // An equal price of another source may be in another currency.
    if (differs(slot) || (slot === 'price' && !isOneSource && counts(older, slot))) return true;
    if (isGroup(slot) && Object.keys(older).some((other) => isInGroup(other, slot, () => true) && differs(other))) {
      return true;
    }
  }
  return false;
}

/**
 * The sources of which one has sold out of a warehouse that another gives a figure for. Each one's silence or repeated
 * row conflicts the other's, which their feeds do not show: only the item knows what a source has ever stated.
 */
export function stockConflictsIn(contributions: readonly Contribution[]): Key[] {
  if (contributions.length < 2) return [];
  const [soldOut, stocked] = [new Map<string, Key[]>(), new Map<string, Key[]>()];
  for (const { source, statements } of contributions) {
    for (const [slot, value] of statements.flatMap(({ values }) => Object.entries(values))) {
      const side = value === SOLD_OUT ? soldOut : stocked;
      if (value && slot.startsWith(STOCK)) side.set(slot, [...(side.get(slot) ?? []), source]);
    }
  }
  const rivals = [...soldOut].flatMap(([slot, sources]) => stocked.get(slot)?.concat(sources) ?? []);
  return [...new Set(rivals)].sort();
}
