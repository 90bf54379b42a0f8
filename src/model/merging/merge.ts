import {
  type Contribution,
  contributionOf,
  emptyContribution,
  type Facts,
  isQuote,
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

/** Merges two contributions of one source. Returns `existing` itself if `incoming` adds nothing. */
export function mergeContributions(existing: Contribution, incoming: Contribution, headerHas: HeaderHas): Contribution {
  const statements = mergeStatements(existing.statements, incoming.statements, headerHas);
  const links = mergeLinks(existing.links, incoming.links);
  let spelling = preferredSpelling(existing.spelling, incoming.spelling);
  if (spelling && statements.some(({ values }) => values.sku)) spelling = undefined;
  const isSame = statements === existing.statements && links === existing.links && spelling === existing.spelling;
  return isSame ? existing : { ...existing, statements, links, spelling };
}

export function mergeAll(source: Key, contributions: readonly Contribution[], headerHas: HeaderHas): Contribution {
  return contributions.reduce(
    (all, contribution) => mergeContributions(all, contribution, headerHas),
    emptyContribution(source),
  );
}

/**
 * Merges a contribution into an item's facts, for the task with this step in the journal. If an undo with a later step
 * has rebuilt the source's contribution, nothing is merged: the undo has already put in all that belongs there.
 */
export function merge(facts: Facts, incoming: Contribution, step: number, headerHas: HeaderHas): Facts {
  const existing = contributionOf(facts, incoming.source);
  const contribution = existing.rebuiltAt > step ? existing : mergeContributions(existing, incoming, headerHas);
  return contribution === existing ? facts : withContribution(facts, contribution);
}

/**
 * Like `merge`, but keeps the item within `LIMITS.itemLength`. If the whole contribution does not fit, only its listing
 * and links are merged, and if those do not fit either, only its listing. `isWhole` tells whether all of it went in.
 */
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

/**
 * A cheap upper bound on the stored length, which saves encoding nearly every item just to measure it. JSON needs at
 * most six characters for one, as in `\u0001`.
 */
export function isSurelyShort({ contributions, chain, edits }: Facts): boolean {
  if (edits) return false;
  let length = (chain?.length ?? 0) * LIMITS.skuLength;
  for (const { source, statements, links } of contributions) {
    length += source.length + (links.length + 1) * 2 * LIMITS.skuLength;
    for (const { values } of statements) {
      for (const slot in values) {
        const value = values[slot];
        const text =
          typeof value === 'string' ? value : isQuote(value) ? JSON.stringify(value) : `${plainValue(value)}`;
        length += 2 * slot.length + text.length + 10;
      }
    }
  }
  return 6 * length <= LIMITS.itemLength;
}

/**
 * The stored length that counts against the limit. The history, receipts and change marks are left out, because they depend on the
 * order of imports, and whether a row fits must not. The stores leave extra room for them.
 */
export function lengthOf(facts: Facts): number {
  return encodeFacts({ ...facts, day: undefined, history: undefined, receipts: undefined, changed: undefined }).length;
}

export function withContribution(facts: Facts, contribution: Contribution): Facts {
  const at = facts.contributions.findIndex(({ source }) => source === contribution.source);
  return {
    ...facts,
    contributions: at < 0 ? facts.contributions.concat(contribution) : facts.contributions.with(at, contribution),
  };
}

/**
 * Brings the ranks in an item's contributions up to date, and returns `facts` itself if they all are. A rank only
 * decides between sources, so an item with a single source stores it only for the source's kind.
 */
export function withRanks(facts: Facts, ranks: ReadonlyMap<Key, Rank>, upToStep = Number.POSITIVE_INFINITY): Facts {
  const [only, other] = facts.contributions;
  if (!other && !(only && (only.rank ?? ranks.get(only.source)?.[2]))) return facts;
  const isOutdated = ({ source, rank }: Contribution): boolean => {
    const step = ranks.get(source)?.[1] ?? 0;
    return step > (rank?.[1] ?? 0) && step <= upToStep;
  };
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
