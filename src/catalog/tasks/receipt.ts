/** A *receipt* says what one write did. It is stored in the item itself, so the two land together on every store. */

import {
  changesBetween,
  describeLink,
  offerChanges,
  replacedLinks,
  withShortValues,
} from '../../model/items/differences.ts';
import {
  contributionOf,
  isQuote,
  isSupplier,
  lastChangingTask,
  type Receipt,
  saysNothing,
  valueIn,
} from '../../model/items/facts.ts';
import type { Item } from '../../model/items/item.ts';
import { offersOf } from '../../model/items/offers.ts';
import { overruledValues } from '../../model/items/overruled.ts';
import { viewOf } from '../../model/items/view.ts';
import { isDropped } from '../../model/merging/delisting.ts';
import { TERMS } from '../../model/rows/row.ts';
import type { FieldChange, Offer } from '../../model/schemas/index.ts';
import type { KeyWork, WritePlan } from './write-plan.ts';

/** Receipts do not count towards an item's size limit. The stores have room for a few of this length on top of it. */
const RECEIPT_LENGTH = 4000;
const CUT_VALUE_LENGTH = 100;

export function receiptFor(
  { task, step, source }: WritePlan,
  work: KeyWork,
  before: Item,
  after: Item,
  isWhole: boolean,
): Receipt {
  const previous = lastChangingTask(before.facts);
  const [old, now] = [before.view, after.view];
  if (old === now && isWhole) return { step, task, previous };
  // For a new SKU the changes are the feed's entry itself, which is kept anyway, so they are not stored again.
  if (
    before.facts.contributions.every(saysNothing) &&
    !before.facts.corrections &&
    work.isAlone &&
    work.own &&
    isWhole
  ) {
    return { step, task, previous, kind: now.isProduct ? 'created' : now.links.length > 0 ? 'linked' : undefined };
  }
  const changes = changesBetween(old, now);
  const isShared = after.facts.contributions.length > 1 || after.facts.corrections !== undefined;
  const overruled = isShared && work.own && changes.length > 0 ? overruledValues(source, before, after).length : 0;
  if (isShared || hasMoreThanProduct(after, source) || hasMoreThanProduct(before, source))
    changes.push(...hiddenChanges(source, before, after, changes));
  const isDroppedIn = ({ facts }: Item): boolean => isDropped(contributionOf(facts, source));
  let kind: Receipt['kind'];
  if (old.isProduct !== now.isProduct) kind = now.isProduct ? 'created' : 'removed';
  else if (now.isProduct && isDroppedIn(after) && !isDroppedIn(before)) kind = 'delisted';
  else if (changes.length > 0) kind = now.isProduct ? 'updated' : 'linked';
  const receipt: Receipt = {
    step,
    task,
    previous,
    kind,
    changes: kind && changes,
    overruled: overruled || undefined,
    isRefused: isWhole ? undefined : true,
  };
  if (!changes.some(({ field }) => field === 'successors')) return receipt;
  const known = new Set(old.links.map(describeLink));
  return {
    ...receipt,
    linked: now.links.filter((link) => !known.has(describeLink(link))).map(({ key }) => key),
    replaced: replacedLinks(now.sku ?? old.sku ?? after.key, old, now),
  };
}

/** Whether a source's offer may say more than the product does, even where it is the only source. */
function hasMoreThanProduct({ facts }: Item, source: string): boolean {
  const own = contributionOf(facts, source);
  const hasTerms = TERMS.some((term) => valueIn(own, term)) || isQuote(valueIn(own, 'price'));
  return hasTerms || isSupplier(own) || facts.day !== undefined;
}

/** The changes to the source's own offer that do not show in the product. */
function hiddenChanges(source: string, before: Item, after: Item, told: readonly FieldChange[]): FieldChange[] {
  const offerIn = ({ facts }: Item): Offer | undefined => {
    const own = { contributions: [contributionOf(facts, source)], day: facts.day };
    return offersOf({ facts: own, view: viewOf(own) })[0];
  };
  if (contributionOf(before.facts, source) === contributionOf(after.facts, source)) return [];
  const [old, now] = [offerIn(before), offerIn(after)];
  return old && now ? offerChanges(old, now, told) : [];
}

/** The receipt in the item is needed only if the writer dies, so a long one may lose its end. */
export function cutToLength(receipt: Receipt): Receipt {
  if (!receipt.changes || JSON.stringify(receipt).length <= RECEIPT_LENGTH) return receipt;
  const changes = receipt.changes.map((change) => withShortValues(change, CUT_VALUE_LENGTH));
  let length = 0;
  const fits = (part: unknown): boolean => {
    length += JSON.stringify(part).length;
    return length <= RECEIPT_LENGTH;
  };
  return {
    ...receipt,
    changes: changes.filter(fits),
    linked: receipt.linked?.filter(fits),
    replaced: receipt.replaced?.filter(fits),
  };
}
