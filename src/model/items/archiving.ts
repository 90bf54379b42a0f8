/**
 * An archived product is a *stub* in the catalog and a *copy* in the archive. The stub keeps all that chain answers,
 * delisting and finding it by a number need, and goes on changing. Only the description moves out, and it is frozen until the product comes back.
 */

import { firstStampAt } from '../merging/stamps.ts';
import { keeping, mergeStatements } from '../merging/statements.ts';
import { isNumberKind } from '../numbers/numbers.ts';
import { FIELDS } from '../rows/row.ts';
import {
  ATTRIBUTES,
  type Contribution,
  contributionOf,
  type Facts,
  HEADER,
  type Shelf,
  type Slot,
  type Statement,
  textIn,
} from './facts.ts';
import { type Item, isListed, withFacts } from './item.ts';

const DESCRIPTION: ReadonlySet<Slot> = new Set(FIELDS.filter((field) => field !== 'status' && !isNumberKind(field)));

function isDescription(slot: Slot): boolean {
  return DESCRIPTION.has(slot) || slot.startsWith(ATTRIBUTES) || slot.startsWith(HEADER);
}

/** Discontinued and without stock. An archived product that ceases to be so must come back. */
export function isDormant({ view }: Item): boolean {
  return view.status === 'discontinued' && !view.stock.some(({ value }) => value > 0);
}

/** Dormant, and its newest row is from a feed before the time. */
export function isDue(item: Item, time: number): boolean {
  const cutoff = firstStampAt(time);
  const isRecentRow = ({ feed, values }: Statement): boolean => values.sku !== undefined && feed >= cutoff;
  return (
    isListed(item) &&
    isDormant(item) &&
    !item.facts.contributions.some(({ statements }) => statements.some(isRecentRow))
  );
}

export function stubOf(item: Item, shelf: Shelf): Item {
  return withFacts(item, { ...undescribed(item.facts), archived: { shelf, revision: item.revision } });
}

/** Equal for contributions whose descriptions have the same values under the same stamps. Empty where they have none. */
export function descriptionIn(contributions: readonly Contribution[]): string {
  const slotsOf = ({ source, statements }: Contribution): string[] =>
    keeping(statements, isDescription).flatMap(({ feed, values }) =>
      Object.entries(values).map((said) => JSON.stringify([source, feed, said])),
    );
  return contributions.flatMap(slotsOf).sort().join();
}

/** Where several sources give a brand, brands and names decide whose links and stock count, and so they stay. */
export function undescribed(facts: Facts): Facts {
  const mayCollide = facts.contributions.filter((contribution) => textIn(contribution, 'brand') !== null).length > 1;
  const stays = (slot: Slot): boolean => !isDescription(slot) || (mayCollide && (slot === 'brand' || slot === 'name'));
  return withStatements(facts, ({ statements }) => keeping(statements, stays));
}

/** The stub with its description again, and still marked as archived. */
export function withCopy(stub: Item, copy: Facts): Item {
  // Where the two share a slot they agree, so neither withdraws anything of the other.
  const described = ({ source, statements }: Contribution): readonly Statement[] =>
    mergeStatements(statements, keeping(contributionOf(copy, source).statements, isDescription), () => false);
  return withFacts(stub, withStatements(stub.facts, described));
}

/** Takes the mark off a stub that has its copy. */
export function revived(whole: Item): Item {
  return withFacts(whole, { ...whole.facts, archived: undefined });
}

function withStatements(facts: Facts, statementsOf: (contribution: Contribution) => readonly Statement[]): Facts {
  return {
    ...facts,
    contributions: facts.contributions.map((contribution) => ({
      ...contribution,
      statements: statementsOf(contribution),
    })),
  };
}
