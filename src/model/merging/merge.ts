import {
  type Contribution,
  contributionOf,
  emptyContribution,
  type Facts,
  preferredSpelling,
  type Rank,
} from '../items/facts.ts';
import { encodeFacts } from '../items/item-codec.ts';
import type { Key } from '../keys.ts';
import { LIMITS } from '../limits.ts';
import { mergeLinks } from '../links/links.ts';
import { NONE } from '../lists.ts';
import { isListingSlot } from './delisting.ts';
import { type HeaderHas, keeping, mergeStatements, plainValue } from './statements.ts';

/** Two contributions of one source as one. Returns `held` itself where `incoming` adds nothing. */
export function mergeContributions(held: Contribution, incoming: Contribution, headerHas: HeaderHas): Contribution {
  const statements = mergeStatements(held.statements, incoming.statements, headerHas);
  const links = mergeLinks(held.links, incoming.links);
  let spelling = preferredSpelling(held.spelling, incoming.spelling);
  if (spelling && statements.some(({ values }) => values.sku)) spelling = undefined;
  const isSame = statements === held.statements && links === held.links && spelling === held.spelling;
  return isSame ? held : { ...held, statements, links, spelling };
}

export function mergeAll(source: Key, contributions: readonly Contribution[], headerHas: HeaderHas): Contribution {
  return contributions.reduce(
    (all, contribution) => mergeContributions(all, contribution, headerHas),
    emptyContribution(source),
  );
}

/** Merges on behalf of a step. A contribution that a later step has rebuilt already holds all that it should. */
export function merge(facts: Facts, incoming: Contribution, step: number, headerHas: HeaderHas): Facts {
  const held = contributionOf(facts, incoming.source);
  const contribution = held.rebuiltAt > step ? held : mergeContributions(held, incoming, headerHas);
  return contribution === held ? facts : withContribution(facts, contribution);
}

/** Takes as much of the contribution as fits: all, else its listing and links, else its listing. */
export function mergeWithinLimit(
  facts: Facts,
  incoming: Contribution,
  step: number,
  headerHas: HeaderHas,
): { facts: Facts; isWhole: boolean } {
  const fits = (merged: Facts): boolean =>
    isSurelyShort(merged) || lengthOf(merged) <= Math.max(LIMITS.itemLength, lengthOf(facts));
  const whole = merge(facts, incoming, step, headerHas);
  if (fits(whole)) return { facts: whole, isWhole: true };
  const statements = keeping(incoming.statements, isListingSlot);
  const linked = merge(facts, { ...incoming, statements }, step, headerHas);
  const rest = fits(linked) ? linked : merge(facts, { ...incoming, statements, links: NONE }, step, headerHas);
  return { facts: rest, isWhole: false };
}

/** Spares nearly every item an encoding. JSON spells a character in at most six. */
function isSurelyShort({ contributions, chain, edits }: Facts): boolean {
  if (edits) return false;
  let length = (chain?.length ?? 0) * LIMITS.skuLength;
  for (const { source, statements, links } of contributions) {
    length += source.length + (links.length + 1) * 2 * LIMITS.skuLength;
    for (const { values } of statements) {
      for (const slot in values) length += 2 * slot.length + String(plainValue(values[slot])).length + 10;
    }
  }
  return 6 * length <= LIMITS.itemLength;
}

/** Receipts and marks depend on the order of the feeds, and have room of their own. */
export function lengthOf(facts: Facts): number {
  return encodeFacts({ ...facts, receipts: undefined, changed: undefined }).length;
}

export function withContribution(facts: Facts, contribution: Contribution): Facts {
  const at = facts.contributions.findIndex(({ source }) => source === contribution.source);
  return {
    ...facts,
    contributions: at < 0 ? facts.contributions.concat(contribution) : facts.contributions.with(at, contribution),
  };
}

/** A rank decides only between contributions, so an item with one is spared it. Returns `facts` itself where none is news. */
export function withRanks(facts: Facts, ranks: ReadonlyMap<Key, Rank>): Facts {
  if (facts.contributions.length < 2) return facts;
  const isOutdated = ({ source, rank }: Contribution): boolean => (ranks.get(source)?.[1] ?? 0) > (rank?.[1] ?? 0);
  if (!facts.contributions.some(isOutdated)) return facts;
  const ranked = (contribution: Contribution): Contribution => ({
    ...contribution,
    rank: ranks.get(contribution.source),
  });
  return {
    ...facts,
    contributions: facts.contributions.map((contribution) =>
      isOutdated(contribution) ? ranked(contribution) : contribution,
    ),
  };
}
