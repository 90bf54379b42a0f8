/**
 * A source has dropped a product when a *census*, a full feed that lists products, is newer than each of its listings.
 * Both have a *scope*, which ends the name of their slot: none, `REPORT`, or a colon and the one warehouse of their feed.
 */
import { type Account, emptyAccount, type Slot, type Values } from './facts.ts';
import type { Key } from './keys.ts';
import { DAWN, NEVER, type Stamp } from './stamps.ts';

export const LISTED = 'listed';
export const CENSUS = 'census';
/** The scope of a stock report: a feed with stock columns, and none for a price, a status or links. */
export const REPORT = '#';

interface Mark {
  scope: string;
  feed: Stamp;
}

export function isListingSlot(slot: Slot): boolean {
  return slot.startsWith(LISTED) || slot.startsWith(CENSUS);
}

function marksIn({ statements }: Pick<Account, 'statements'>, kind: typeof LISTED | typeof CENSUS): Mark[] {
  const marks: Mark[] = [];
  for (const { feed, values } of statements) {
    for (const slot in values) if (slot.startsWith(kind)) marks.push({ scope: slot.slice(kind.length), feed });
  }
  return marks;
}

function isOfWarehouse({ scope }: Mark): boolean {
  return scope.startsWith(':');
}

function isOfReport({ scope }: Mark): boolean {
  return scope === REPORT;
}

/** One warehouse's file says nothing of another's. */
function covers(census: Mark, listing: Mark): boolean {
  return census.scope === listing.scope || !isOfWarehouse(census) || !isOfWarehouse(listing);
}

function areAllCancelled(listings: readonly Mark[], censuses: readonly Mark[]): boolean {
  const isCancelled = (listing: Mark): boolean =>
    censuses.some((census) => census.feed > listing.feed && covers(census, listing));
  return listings.length > 0 && listings.every(isCancelled);
}

export function isDropped(account: Account): boolean {
  // A listing and a census of one feed cancel nothing.
  if (account.statements.length < 2) return false;
  const [listings, censuses] = [marksIn(account, LISTED), marksIn(account, CENSUS)];
  const withoutReports = (marks: Mark[]): Mark[] => marks.filter((mark) => !isOfReport(mark));
  // What the source's own list has dropped, its stock report does not bring back.
  return areAllCancelled(listings, censuses) || areAllCancelled(withoutReports(listings), withoutReports(censuses));
}

export function isCarried(account: Account): boolean {
  return marksIn(account, LISTED).length > 0 && !isDropped(account);
}

/** Some feed of the source other than a stock report has listed it. */
export function isOnList(account: Account): boolean {
  return !marksIn(account, LISTED).every(isOfReport);
}

export function newestCensus(account: Account): Stamp {
  return marksIn(account, CENSUS).reduce((newest, { feed }) => (feed > newest ? feed : newest), NEVER);
}

/** Sources that send full feeds have listed the product, and all of those have dropped it. */
export function isDelisted(accounts: readonly Account[]): boolean {
  if (!accounts.some(isDropped)) return false;
  const counting = accounts.some(isOnList) ? accounts.filter(isOnList) : accounts;
  return counting.some(isDropped) && !counting.some((account) => isCarried(account) && newestCensus(account) !== NEVER);
}

/** Of two statements of one source: whether the product may be dropped if this one is the newer, and not otherwise. */
export function mayDrop(newer: Values, older: Values): boolean {
  const marks = (values: Values, kind: typeof LISTED | typeof CENSUS): Mark[] =>
    marksIn({ statements: [{ feed: NEVER, values }] }, kind);
  const relistings = marks(newer, LISTED);
  const isRestated = (listing: Mark): boolean =>
    relistings.some((again) => again.scope === listing.scope || !(isOfWarehouse(again) || isOfWarehouse(listing)));
  const atRisk = marks(older, LISTED).filter((listing) => !isRestated(listing));
  return marks(newer, CENSUS).some((census) => atRisk.some((listing) => covers(census, listing)));
}

/** Says that the source sends full feeds, and drops nothing. A delta adds it, since no census may know its SKUs yet. */
export function earliestCensus(source: Key): Account {
  return { ...emptyAccount(source), statements: [{ feed: DAWN, values: { [CENSUS]: true } }] };
}
