/**
 * A row that a full feed repeats need not be written, since only its stamp would change. But a stamp decides between
 * statements that differ, so it must be written where a feed in between has contested it.
 */
import { type Account, type Values, WITHDRAWN } from './facts.ts';
import { isGroup, isInGroup, sameValue } from './statements.ts';

/** Whether it matters which of the two is newer. It may say yes where it does not. */
export function contests(a: Account, b: Account): boolean {
  const isOneSource = a.source === b.source;
  const linksOf = ({ links }: Account): string =>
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

function overrules(newer: Values, older: Values, isOneSource: boolean): boolean {
  if (isOneSource && newer.census && !newer.listed && older.listed) return true;
  // What one source withdraws is nothing to another.
  const counts = (values: Values, slot: string): boolean =>
    values[slot] !== undefined && (isOneSource || values[slot] !== WITHDRAWN);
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
