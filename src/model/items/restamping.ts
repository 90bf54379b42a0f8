/**
 * A delta that repeats what its source has said gives the values newer stamps, and changes nothing else. Such a write keeps
 * the item's `view` object, which tells all that is derived from items that it has nothing to do.
 */
import { isDropped } from '../merging/delisting.ts';
import { sameValue } from '../merging/statements.ts';
import { type Contribution, type Facts, valueIn } from './facts.ts';

/** A false answer is always safe. Stamps decide between sources and between days, so it is false for any such item. */
export function differOnlyInStamps(before: Facts, after: Facts): boolean {
  const [old, now] = [before.contributions[0], after.contributions[0]];
  if (!old || !now || after.contributions.length > 1 || before.day || before.corrections || before.archived)
    return false;
  if (old.rank !== now.rank || old.spelling !== now.spelling) return false;
  return sameValues(old, now) && samePlainLinks(old, now) && isDropped(old) === isDropped(now);
}

function sameValues(old: Contribution, now: Contribution): boolean {
  let unmatched = 0;
  for (const { values } of now.statements) {
    for (const slot in values) {
      if (!sameValue(valueIn(old, slot), values[slot])) return false;
      unmatched--;
    }
  }
  for (const { values } of old.statements) unmatched += Object.keys(values).length;
  return unmatched === 0;
}

function samePlainLinks({ links: old }: Contribution, { links: now }: Contribution): boolean {
  if (old.length !== now.length || old.length > 1) return old === now;
  return old[0]?.to === now[0]?.to && !old[0]?.terms && !now[0]?.terms;
}
