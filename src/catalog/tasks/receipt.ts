/** A *receipt* says what one write did. It is stored in the item itself, so the two land together on every store. */

import {
  changesBetween,
  describeLink,
  offerChanges,
  replacedLinks,
  withShortValues,
} from '../../model/items/differences.ts';
import { carries, effectiveSourcesOf } from '../../model/items/effective-sources.ts';
import { type Contribution, contributionOf, type Receipt, saysNothing } from '../../model/items/facts.ts';
import type { Item } from '../../model/items/item.ts';
import { shownStatements, viewOf } from '../../model/items/view.ts';
import { linksBySourceOn, sameLinks } from '../../model/links/links.ts';
import { isDropped } from '../../model/merging/delisting.ts';
import { plainValue } from '../../model/merging/statements.ts';
import { repeatsNumbers } from '../../model/numbers/number-cells.ts';
import { isNumberKind } from '../../model/numbers/numbers.ts';
import type { FieldChange } from '../../model/schemas/index.ts';
import { dayAt } from '../../model/time.ts';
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
  const last = before.facts.receipts?.at(-1);
  const previous = last?.kind ? last.task : last?.previous;
  const [old, now] = [before.view, after.view];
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
  const overruled = isShared && work.own && changes.length > 0 ? overruledBy(work.own, before, after) : 0;
  if (isShared) changes.push(...hiddenChanges(source, before, after, changes));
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

/** The changes to the source's own offer that do not show in the product, because another source or a correction wins. */
function hiddenChanges(source: string, before: Item, after: Item, told: readonly FieldChange[]): FieldChange[] {
  const [old, now] = [contributionOf(before.facts, source), contributionOf(after.facts, source)];
  if (old === now || !carries(old) || !carries(now)) return [];
  return offerChanges(source, viewOf({ contributions: [old] }), viewOf({ contributions: [now] }), told);
}

/** How many values of other sources showed before, and have given way to other values of this one. */
function overruledBy(own: Contribution, before: Item, after: Item): number {
  const [old, now] = [effectiveSourcesOf(before.facts).contributions, effectiveSourcesOf(after.facts).contributions];
  const [wasShown, isShown] = [shownStatements(old), shownStatements(now)];
  const [held, merged] = [contributionOf(before.facts, own.source), contributionOf(after.facts, own.source)];
  const overruled = [...wasShown].filter(([slot, statement]) => {
    if (slot === 'bare' || isNumberKind(slot) || repeatsNumbers(slot, statement.values)) return false;
    const [value, winner] = [statement.values[slot], isShown.get(slot)];
    const isTheirs = value && value !== true && slot !== 'sku' && !held.statements.includes(statement);
    return (
      isTheirs && winner && merged.statements.includes(winner) && plainValue(winner.values[slot]) !== plainValue(value)
    );
  });
  const linkingSource = (contributions: readonly Contribution[]): string | undefined =>
    linksBySourceOn(contributions, dayAt(undefined))[0]?.source;
  const hasRelinked = before.view.links.length > 0 && !sameLinks(before.view.links, after.view.links);
  return (
    overruled.length + Number(hasRelinked && linkingSource(old) !== own.source && linkingSource(now) === own.source)
  );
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
