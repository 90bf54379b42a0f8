/**
 * Archiving splits a product into a *stub*, which stays in the catalog, and a *copy* in the archive. Only the
 * *description* moves out: the name, brand, category, type, price, currency, terms and attributes. It does not change until
 * the product is restored.
 *
 * The stub keeps all that is needed for chain answers, for delisting, and for finding the product by a number. Feeds go
 * on updating it.
 */

import { firstStampAt } from '../merging/stamps.ts';
import { keeping, mergeStatements } from '../merging/statements.ts';
import { isNumberKind } from '../numbers/numbers.ts';
import { FIELDS } from '../rows/row.ts';
import { isTerm, undatedSlot } from './dated-prices.ts';
import {
  type ArchiveLocation,
  ATTRIBUTES,
  type Contribution,
  contributionOf,
  type Facts,
  HEADER,
  type Slot,
  type Statement,
  textIn,
} from './facts.ts';
import { type Item, isListed, withFacts } from './item.ts';
import { viewOf } from './view.ts';

const DESCRIPTION: ReadonlySet<Slot> = new Set(FIELDS.filter((field) => field !== 'status' && !isNumberKind(field)));

function isDescription(slot: Slot): boolean {
  return DESCRIPTION.has(undatedSlot(slot)) || isTerm(slot) || slot.startsWith(ATTRIBUTES) || slot.startsWith(HEADER);
}

/** Whether the product is discontinued and has no stock. An archived product must be restored when that ends. */
export function isDormant({ view, facts }: Item): boolean {
  if (view.status !== 'discontinued') return false;
  // A collision shows no stock, though its parts may be on our shelves.
  const views = view.collision.length > 0 ? facts.contributions.map((one) => viewOf({ contributions: [one] })) : [view];
  return !views.some(({ stock }) => stock.some(({ value }) => value > 0));
}

/** Whether the product is due to be archived: it is dormant, and no feed from this time on has had a row for it. */
export function isDue(item: Item, time: number): boolean {
  const cutoff = firstStampAt(time);
  const isRecentRow = ({ feed, values }: Statement): boolean => values.sku !== undefined && feed >= cutoff;
  return (
    isListed(item) &&
    isDormant(item) &&
    !item.facts.contributions.some(({ statements }) => statements.some(isRecentRow))
  );
}

export function stubOf(item: Item, location: ArchiveLocation): Item {
  return withFacts(item, { ...undescribed(item.facts), archived: { shelf: location, revision: item.revision } });
}

/**
 * A text for comparing descriptions. It is equal where they have the same values under the same stamps, and empty where
 * there is no description.
 */
export function descriptionIn(contributions: readonly Contribution[]): string {
  const slotsOf = ({ source, statements }: Contribution): string[] =>
    keeping(statements, isDescription).flatMap(({ feed, values }) =>
      Object.entries(values).map((said) => JSON.stringify([source, feed, said])),
    );
  return contributions.flatMap(slotsOf).sort().join();
}

/**
 * The facts without the description. If several sources give a brand, brands and names are kept: they tell whether the
 * sources mean the same part, and so whose links and stock count.
 */
export function undescribed(facts: Facts): Facts {
  const mayCollide = facts.contributions.filter((contribution) => textIn(contribution, 'brand') !== null).length > 1;
  const stays = (slot: Slot): boolean => !isDescription(slot) || (mayCollide && (slot === 'brand' || slot === 'name'));
  return withStatements(facts, ({ statements }) => keeping(statements, stays));
}

/**
 * Puts the description from the archived copy back into a stub. The result still counts as archived, until `revived`.
 */
export function withCopy(stub: Item, copy: Facts): Item {
  // The stub and its copy agree on every slot that both have, so no header needs to withdraw an attribute.
  const described = ({ source, statements }: Contribution): readonly Statement[] =>
    mergeStatements(statements, keeping(contributionOf(copy, source).statements, isDescription), () => false);
  return withFacts(stub, withStatements(stub.facts, described));
}

/** Makes an archived product an ordinary one again. It must have its description back, from `withCopy`. */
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
