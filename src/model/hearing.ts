/**
 * Whose word counts for a SKU. Corrections speak as one more source, above every rank. And where sources mean two
 * parts by one number, the one that is not meant is set aside; until that is settled, the number is a *collision*.
 */
import { isCarried, isDropped } from './delisting.ts';
import { type Account, type Correction, emptyAccount, type Facts, STOCK, textIn } from './facts.ts';
import type { Key } from './keys.ts';
import { NONE } from './lists.ts';
import { DAWN } from './stamps.ts';
import { isOneBrand, shareAWord } from './words.ts';

/** No source has this key. */
export const BY_HAND: Key = '';

export interface Hearing {
  readonly accounts: readonly Account[];
  /** The sources that carry different parts under the number. */
  readonly collision: readonly Key[];
}

export function hearingOf({ accounts, corrections }: Pick<Facts, 'accounts' | 'corrections'>): Hearing {
  const byHand = corrections && accountByHand(corrections);
  const hearing = accounts.length < 2 ? { accounts, collision: NONE } : ofOnePart(accounts, byHand);
  return byHand ? { ...hearing, accounts: [...hearing.accounts, byHand] } : hearing;
}

/** A price brings its currency, unless that is corrected too. */
export function accountByHand(corrections: readonly Correction[]): Account {
  const currencyLast = corrections.toSorted((a, b) => Number(a.field === 'currency') - Number(b.field === 'currency'));
  return {
    ...emptyAccount(BY_HAND),
    statements: [{ feed: DAWN, values: Object.assign({}, ...currencyLast.map(({ values }) => values)) }],
    links: corrections.flatMap(({ links }) => links),
    spelling: corrections.find(({ spelling }) => spelling)?.spelling,
    rank: [Number.MAX_SAFE_INTEGER, 0],
  };
}

function ofOnePart(accounts: readonly Account[], byHand: Account | undefined): Hearing {
  const branded = accounts.filter((account) => textIn(account, 'brand') !== null);
  const clashesWith = (others: readonly Account[]) => (account: Account) =>
    others.some((other) => areTwoParts(account, other));
  if (!branded.some(clashesWith(branded))) return { accounts, collision: NONE };

  const corrected = byHand ? textIn(byHand, 'brand') : null;
  const meant = branded.filter((account) => corrected !== null && isOneBrand(brandOf(account), corrected));
  const carrying = branded.filter(carries);
  const aside =
    meant.length > 0
      ? branded.filter((account) => !meant.includes(account))
      : branded.filter((account) => !carries(account) && clashesWith(carrying)(account));
  const colliding = meant.length > 0 ? [] : carrying.filter(clashesWith(carrying));
  return {
    accounts: accounts.filter((account) => !aside.includes(account)),
    collision: colliding.map(({ source }) => source).sort(),
  };
}

function brandOf(account: Account): string {
  return textIn(account, 'brand') as string;
}

/** Both have a brand. Names alone prove nothing, since one may be a translation. */
function areTwoParts(a: Account, b: Account): boolean {
  const [ours, theirs] = [textIn(a, 'name'), textIn(b, 'name')];
  return !isOneBrand(brandOf(a), brandOf(b)) && !(ours !== null && theirs !== null && shareAWord(ours, theirs));
}

/** The source has a row for it, and either lists it or, without listing anything, has a stock figure for it. */
export function carries(account: Account): boolean {
  if (textIn(account, 'sku') === null) return false;
  return isCarried(account) || (!isDropped(account) && account.statements.some(({ values }) => hasFigure(values)));
}

function hasFigure(values: Account['statements'][number]['values']): boolean {
  return Object.keys(values).some((slot) => slot.startsWith(STOCK) && Array.isArray(values[slot]));
}
