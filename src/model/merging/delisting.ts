/**
 * Decides whether a source has dropped a product, from two kinds of slot in the source's contribution:
 *
 * - A *listing* (`LISTED`) says that a feed had a row for the product.
 * - A *full list* (`FULL_LIST`) says that a feed listed everything that the source carries, whether or not this product
 *   was among it.
 *
 * The product is dropped when each of its listings is cancelled by a newer full list. Say Monday's full feed has the
 * product and Tuesday's does not. The listing then has Monday's stamp and the full list Tuesday's, so the product is
 * dropped. A delta that lists it on Wednesday brings it back.
 *
 * The name of either slot ends in a *scope*, which tells what sort of feed wrote it: nothing for an ordinary feed,
 * `REPORT` for a stock report, or a colon and a key for a feed of one warehouse, as in `listed:berlin`.
 */
import { type Contribution, emptyContribution, type Slot, type Values } from '../items/facts.ts';
import type { Key } from '../keys.ts';
import { EARLIEST, NEVER, type Stamp } from './stamps.ts';
import { hasSlot } from './statements.ts';

export const LISTED = 'listed';
export const FULL_LIST = 'census';
/** The scope of a stock report: a feed with stock columns, and none for a price, a status or links. */
export const REPORT = '#';

interface ScopedSlot {
  scope: string;
  feed: Stamp;
}

export function isListingSlot(slot: Slot): boolean {
  return slot.startsWith(LISTED) || slot.startsWith(FULL_LIST);
}

function slotsOfKind(
  { statements }: Pick<Contribution, 'statements'>,
  kind: typeof LISTED | typeof FULL_LIST,
): ScopedSlot[] {
  const slots: ScopedSlot[] = [];
  for (const { feed, values } of statements) {
    for (const slot in values) if (slot.startsWith(kind)) slots.push({ scope: slot.slice(kind.length), feed });
  }
  return slots;
}

function isOfWarehouse({ scope }: ScopedSlot): boolean {
  return scope.startsWith(':');
}

function isOfReport({ scope }: ScopedSlot): boolean {
  return scope === REPORT;
}

/** Whether a full list can cancel a listing. The only one that cannot is that of another warehouse. */
function covers(fullList: ScopedSlot, listing: ScopedSlot): boolean {
  return fullList.scope === listing.scope || !isOfWarehouse(fullList) || !isOfWarehouse(listing);
}

function areAllCancelled(listings: readonly ScopedSlot[], fullLists: readonly ScopedSlot[]): boolean {
  const isCancelled = (listing: ScopedSlot): boolean =>
    fullLists.some((fullList) => fullList.feed > listing.feed && covers(fullList, listing));
  return listings.length > 0 && listings.every(isCancelled);
}

export function isDropped(contribution: Contribution): boolean {
  // With one statement, the listing and the full list are of the same feed, so neither is newer.
  if (contribution.statements.length < 2) return false;
  const [listings, fullLists] = [slotsOfKind(contribution, LISTED), slotsOfKind(contribution, FULL_LIST)];
  const withoutReports = (slots: ScopedSlot[]): ScopedSlot[] => slots.filter((slot) => !isOfReport(slot));
  // The second test leaves stock reports out, so that one cannot bring back a product that the source's other feeds
  // have dropped.
  return areAllCancelled(listings, fullLists) || areAllCancelled(withoutReports(listings), withoutReports(fullLists));
}

/** Whether the source has listed the product, and has not dropped it since. */
export function isCarried(contribution: Contribution): boolean {
  return contribution.statements.some((one) => hasSlot(one, isListing)) && !isDropped(contribution);
}

function isListing(slot: Slot): boolean {
  return slot.startsWith(LISTED);
}

/** Whether the source has ever listed the product in a feed other than a stock report. */
export function isOnList(contribution: Contribution): boolean {
  return !slotsOfKind(contribution, LISTED).every(isOfReport);
}

export function newestFullList(contribution: Contribution): Stamp {
  return slotsOfKind(contribution, FULL_LIST).reduce((newest, { feed }) => (feed > newest ? feed : newest), NEVER);
}

/**
 * Whether the product is discontinued because its sources have dropped it: at least one has, and no source that sends
 * full feeds still carries it. A source that has listed it only in stock reports counts only if all sources are such.
 */
export function isDelisted(contributions: readonly Contribution[]): boolean {
  if (!contributions.some(isDropped)) return false;
  const counting = contributions.some(isOnList) ? contributions.filter(isOnList) : contributions;
  return (
    counting.some(isDropped) &&
    !counting.some((contribution) => isCarried(contribution) && newestFullList(contribution) !== NEVER)
  );
}

/**
 * Given two statements of one source, whether the product may be dropped because `newer` is the later one: it is a full
 * list that cancels a listing in `older`, and does not list the product again.
 */
export function mayDrop(newer: Values, older: Values): boolean {
  const slotsIn = (values: Values, kind: typeof LISTED | typeof FULL_LIST): ScopedSlot[] =>
    slotsOfKind({ statements: [{ feed: NEVER, values }] }, kind);
  const relistings = slotsIn(newer, LISTED);
  const isRestated = (listing: ScopedSlot): boolean =>
    relistings.some((again) => again.scope === listing.scope || !(isOfWarehouse(again) || isOfWarehouse(listing)));
  const atRisk = slotsIn(older, LISTED).filter((listing) => !isRestated(listing));
  return slotsIn(newer, FULL_LIST).some((fullList) => atRisk.some((listing) => covers(fullList, listing)));
}

/**
 * A contribution that only records that the source sends full feeds. Its stamp is older than every listing, so it drops
 * nothing. A delta merges it in, because the SKUs that it brings may be new, and so not yet have a full list's slot.
 */
export function earliestFullList(source: Key): Contribution {
  return { ...emptyContribution(source), statements: [{ feed: EARLIEST, values: { [FULL_LIST]: true } }] };
}
