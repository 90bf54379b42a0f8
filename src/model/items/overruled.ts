import type { Key } from '../keys.ts';
import { linksBySourceOn, sameLinks } from '../links/links.ts';
import { plainValue } from '../merging/statements.ts';
import { repeatsNumbers } from '../numbers/number-cells.ts';
import { isNumberKind } from '../numbers/numbers.ts';
import { dayAt } from '../time.ts';
import { effectiveSourcesOf } from './effective-sources.ts';
import type { Contribution, Slot, Statement } from './facts.ts';
import type { Item } from './item.ts';
import { shownStatements } from './shown-statements.ts';

/** The values of other sources that showed before a write, and have given way to other values of this source. */
export function overruledValues(source: Key, before: Item, after: Item): { source: Key; slot: Slot }[] {
  if (after.view.collision.length > 0) return [];
  const [old, now] = [effectiveSourcesOf(before.facts).contributions, effectiveSourcesOf(after.facts).contributions];
  const isShown = shownStatements(now);
  const overruled = [...shownStatements(old)].flatMap(([slot, statement]) => {
    if (slot === 'sku' || slot === 'bare' || isNumberKind(slot) || repeatsNumbers(slot, statement.values)) return [];
    const [value, winner] = [statement.values[slot], isShown.get(slot)];
    if (!value || value === true || !winner || plainValue(winner.values[slot]) === plainValue(value)) return [];
    const loser = sourceOf(statement, old);
    return loser !== source && sourceOf(winner, now) === source ? { source: loser, slot } : [];
  });
  if (before.view.links.length === 0 || sameLinks(before.view.links, after.view.links)) return overruled;
  const [loser = source, winner] = [old, now].map((all) => linksBySourceOn(all, dayAt(undefined))[0]?.source);
  return loser !== source && winner === source ? [...overruled, { source: loser, slot: 'successors' }] : overruled;
}

function sourceOf(statement: Statement, contributions: readonly Contribution[]): Key {
  return (contributions.find(({ statements }) => statements.includes(statement)) as Contribution).source;
}
