/**
 * A source has dropped a product when a *census*, a full feed that lists products, is newer than each of its listings.
 * Both have a *scope*, which ends the name of their slot: none, `REPORT`, or a colon and the one warehouse of their feed.
 */
import { type Contribution, emptyContribution, type Slot, type Values } from '../items/facts.ts';
import type { Key } from '../keys.ts';
import { EARLIEST, NEVER, type Stamp } from './stamps.ts';

export const LISTED = 'listed';
export const FULL_LIST = 'census';
/** The scope of a stock report: a feed with stock columns, and none for a price, a status or links. */
export const REPORT = '#';

interface Mark {
  scope: string;
  feed: Stamp;
}

export function isListingSlot(slot: Slot): boolean {
  return slot.startsWith(LISTED) || slot.startsWith(FULL_LIST);
}

function marksIn({ statements }: Pick<Contribution, 'statements'>, kind: typeof LISTED | typeof FULL_LIST): Mark[] {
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

export function isDropped(contribution: Contribution): boolean {
  // A listing and a census of one feed cancel nothing.
  if (contribution.statements.length < 2) return false;
  const [listings, censuses] = [marksIn(contribution, LISTED), marksIn(contribution, FULL_LIST)];
  const withoutReports = (marks: Mark[]): Mark[] => marks.filter((mark) => !isOfReport(mark));
  // What the source's own list has dropped, its stock report does not bring back.
  return areAllCancelled(listings, censuses) || areAllCancelled(withoutReports(listings), withoutReports(censuses));
}

export function isCarried(contribution: Contribution): boolean {
  return marksIn(contribution, LISTED).length > 0 && !isDropped(contribution);
}

/** Some feed of the source other than a stock report has listed it. */
export function isOnList(contribution: Contribution): boolean {
  return !marksIn(contribution, LISTED).every(isOfReport);
}

export function newestFullList(contribution: Contribution): Stamp {
  return marksIn(contribution, FULL_LIST).reduce((newest, { feed }) => (feed > newest ? feed : newest), NEVER);
}

/** Sources that send full feeds have listed the product, and all of those have dropped it. */
export function isDelisted(contributions: readonly Contribution[]): boolean {
  if (!contributions.some(isDropped)) return false;
  const counting = contributions.some(isOnList) ? contributions.filter(isOnList) : contributions;
  return (
    counting.some(isDropped) &&
    !counting.some((contribution) => isCarried(contribution) && newestFullList(contribution) !== NEVER)
  );
}

/** Of two statements of one source: whether the product may be dropped if this one is the newer, and not otherwise. */
export function mayDrop(newer: Values, older: Values): boolean {
  const marks = (values: Values, kind: typeof LISTED | typeof FULL_LIST): Mark[] =>
    marksIn({ statements: [{ feed: NEVER, values }] }, kind);
  const relistings = marks(newer, LISTED);
  const isRestated = (listing: Mark): boolean =>
    relistings.some((again) => again.scope === listing.scope || !(isOfWarehouse(again) || isOfWarehouse(listing)));
  const atRisk = marks(older, LISTED).filter((listing) => !isRestated(listing));
  return marks(newer, FULL_LIST).some((census) => atRisk.some((listing) => covers(census, listing)));
}

/** Says that the source sends full feeds, and drops nothing. A delta adds it, since no census may know its SKUs yet. */
export function earliestFullList(source: Key): Contribution {
  return { ...emptyContribution(source), statements: [{ feed: EARLIEST, values: { [FULL_LIST]: true } }] };
}
