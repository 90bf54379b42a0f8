/**
 * Decides which contributions count towards what a SKU shows. Usually all do, but there are two adjustments:
 *
 * - Corrections are added as one more source, which outranks all others.
 * - Sources may use one number for different parts, say a Bosch filter and a Febi bolt. If only one of them still
 *   carries it, or a correction of the brand picks one, the other's contribution is left out. Otherwise both stay, and
 *   the number is a *collision*.
 */

import type { Key } from '../keys.ts';
import { NONE } from '../lists.ts';
import { isCarried, isDropped } from '../merging/delisting.ts';
import { EARLIEST } from '../merging/stamps.ts';
import { isOneBrand, shareAWord } from '../search/words.ts';
import { type Contribution, type Correction, emptyContribution, type Facts, STOCK, textIn } from './facts.ts';

/** The source key that corrections go under. No real source can have an empty name. */
export const BY_HAND: Key = '';

export interface EffectiveSources {
  readonly contributions: readonly Contribution[];
  /** The sources that carry different parts under the number. */
  readonly collision: readonly Key[];
}

export function effectiveSourcesOf({
  contributions,
  corrections,
}: Pick<Facts, 'contributions' | 'corrections'>): EffectiveSources {
  const byHand = corrections && contributionByHand(corrections);
  const effective = contributions.length < 2 ? { contributions, collision: NONE } : ofOnePart(contributions, byHand);
  return byHand ? { ...effective, contributions: [...effective.contributions, byHand] } : effective;
}

/**
 * The corrections as one contribution. A corrected price includes a currency, so a correction of the currency itself is
 * applied last, to win.
 */
export function contributionByHand(corrections: readonly Correction[]): Contribution {
  const currencyLast = corrections.toSorted((a, b) => Number(a.field === 'currency') - Number(b.field === 'currency'));
  return {
    ...emptyContribution(BY_HAND),
    statements: [{ feed: EARLIEST, values: Object.assign({}, ...currencyLast.map(({ values }) => values)) }],
    links: corrections.flatMap(({ links }) => links),
    spelling: corrections.find(({ spelling }) => spelling)?.spelling,
    rank: [Number.MAX_SAFE_INTEGER, 0],
  };
}

/** Leaves out the sources that mean another part by this number, or reports a collision if it is unclear which do. */
function ofOnePart(contributions: readonly Contribution[], byHand: Contribution | undefined): EffectiveSources {
  const branded = contributions.filter((contribution) => textIn(contribution, 'brand') !== null);
  const clashesWith = (others: readonly Contribution[]) => (contribution: Contribution) =>
    others.some((other) => areTwoParts(contribution, other));
  if (!branded.some(clashesWith(branded))) return { contributions, collision: NONE };

  const corrected = byHand ? textIn(byHand, 'brand') : null;
  const meant = branded.filter((contribution) => corrected !== null && isOneBrand(brandOf(contribution), corrected));
  const carrying = branded.filter(carries);
  const leftOut =
    meant.length > 0
      ? branded.filter((contribution) => !meant.includes(contribution))
      : branded.filter((contribution) => !carries(contribution) && clashesWith(carrying)(contribution));
  const colliding = meant.length > 0 ? [] : carrying.filter(clashesWith(carrying));
  return {
    contributions: contributions.filter((contribution) => !leftOut.includes(contribution)),
    collision: colliding.map(({ source }) => source).sort(),
  };
}

function brandOf(contribution: Contribution): string {
  return textIn(contribution, 'brand') as string;
}

/**
 * Whether two contributions, which must both have a brand, describe different parts: neither their brands nor their
 * names share a word. Different names alone prove nothing, since one may be a translation.
 */
function areTwoParts(a: Contribution, b: Contribution): boolean {
  const [ours, theirs] = [textIn(a, 'name'), textIn(b, 'name')];
  return !isOneBrand(brandOf(a), brandOf(b)) && !(ours !== null && theirs !== null && shareAWord(ours, theirs));
}

/**
 * Whether the source currently offers the product. It must have had a row for it, and either list it or, if its feeds
 * list nothing, give a stock figure for it.
 */
export function carries(contribution: Contribution): boolean {
  if (textIn(contribution, 'sku') === null) return false;
  return (
    isCarried(contribution) ||
    (!isDropped(contribution) && contribution.statements.some(({ values }) => hasFigure(values)))
  );
}

function hasFigure(values: Contribution['statements'][number]['values']): boolean {
  return Object.keys(values).some((slot) => slot.startsWith(STOCK) && Array.isArray(values[slot]));
}
