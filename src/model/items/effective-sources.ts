/**
 * Whose word counts for a SKU. Corrections speak as one more source, above every rank. And where sources mean two
 * parts by one number, the one that is not meant is set aside; until that is settled, the number is a *collision*.
 */

import type { Key } from '../keys.ts';
import { NONE } from '../lists.ts';
import { isCarried, isDropped } from '../merging/delisting.ts';
import { EARLIEST } from '../merging/stamps.ts';
import { isOneBrand, shareAWord } from '../search/words.ts';
import { type Contribution, type Correction, emptyContribution, type Facts, STOCK, textIn } from './facts.ts';

/** No source has this key. */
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
  const hearing = contributions.length < 2 ? { contributions, collision: NONE } : ofOnePart(contributions, byHand);
  return byHand ? { ...hearing, contributions: [...hearing.contributions, byHand] } : hearing;
}

/** A price brings its currency, unless that is corrected too. */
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

function ofOnePart(contributions: readonly Contribution[], byHand: Contribution | undefined): EffectiveSources {
  const branded = contributions.filter((contribution) => textIn(contribution, 'brand') !== null);
  const clashesWith = (others: readonly Contribution[]) => (contribution: Contribution) =>
    others.some((other) => areTwoParts(contribution, other));
  if (!branded.some(clashesWith(branded))) return { contributions, collision: NONE };

  const corrected = byHand ? textIn(byHand, 'brand') : null;
  const meant = branded.filter((contribution) => corrected !== null && isOneBrand(brandOf(contribution), corrected));
  const carrying = branded.filter(carries);
  const aside =
    meant.length > 0
      ? branded.filter((contribution) => !meant.includes(contribution))
      : branded.filter((contribution) => !carries(contribution) && clashesWith(carrying)(contribution));
  const colliding = meant.length > 0 ? [] : carrying.filter(clashesWith(carrying));
  return {
    contributions: contributions.filter((contribution) => !aside.includes(contribution)),
    collision: colliding.map(({ source }) => source).sort(),
  };
}

function brandOf(contribution: Contribution): string {
  return textIn(contribution, 'brand') as string;
}

/** Both have a brand. Names alone prove nothing, since one may be a translation. */
function areTwoParts(a: Contribution, b: Contribution): boolean {
  const [ours, theirs] = [textIn(a, 'name'), textIn(b, 'name')];
  return !isOneBrand(brandOf(a), brandOf(b)) && !(ours !== null && theirs !== null && shareAWord(ours, theirs));
}

/** The source has a row for it, and either lists it or, without listing anything, has a stock figure for it. */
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
