/** Records in an item when its exported form changed, so that the change feed can find it. */

import { sameLinksAndSources } from '../links/links.ts';
import { dayAt } from '../time.ts';
import { priceDaysOf } from './dated-prices.ts';
import type { ChangeMarks } from './facts.ts';
import { type Item, isListed, itemOn } from './item.ts';
import { offersOf, sameOffers } from './offers.ts';
import { sameDescription, sameEntries, sameSourcesApart, type View } from './view.ts';

/**
 * How many former spellings an item remembers. Spellings of one key differ only in such things as case, so this is
 * ample.
 */
const SPELLINGS_KEPT = 20;

/**
 * The item's change marks after the write of this step. If the write changes nothing that is exported, as when it only
 * renews stamps, the marks stay as they were.
 */
export function marksAfter(before: Item, after: Item, step: number): ChangeMarks | undefined {
  const marks = before.facts.changed;
  if (before.view === after.view) return marks;
  if (!sameForChains(before.view, after.view)) return { chain: step, gone: spellingsGone(before, after) };
  if (isListed(before) === isListed(after) && (!isListed(after) || sameProduct(before, after))) return marks;
  return { chain: marks?.chain, own: step, gone: spellingsGone(before, after) };
}

/** Whether two views give the same chain answers to the SKUs that lead to this one. */
function sameForChains(a: View, b: View): boolean {
  const sameState = a.isProduct === b.isProduct && a.status === b.status && sameSourcesApart(a, b);
  return sameState && a.sku === b.sku && sameLinksAndSources(a.links, b.links);
}

function sameProduct(a: Item, b: Item): boolean {
  if (!showTheSame(a, b)) return false;
  if (a.facts.day === undefined && b.facts.day === undefined) return true;
  // Since the last write a price may have turned, and a follower may have seen that one.
  const [then = '', now = dayAt(undefined)] = [a.facts.day, b.facts.day];
  if (priceDaysOf(a.facts.contributions).some((day) => day <= then !== day <= now)) return false;
  // A follower may also have passed midnight before this writer, and will not look at that day's tags again.
  const later = priceDaysOf([...a.facts.contributions, ...b.facts.contributions]).filter((day) => day > now);
  return later.every((day) => showTheSame(itemOn(a, day), itemOn(b, day)));
}

function showTheSame(a: Item, b: Item): boolean {
  if (!sameDescription(a.view, b.view) || !sameEntries(a.view.stock, b.view.stock)) return false;
  // A counter's mirror has to lose a price that becomes a supplier's.
  return a.view.isSuppliersPrice === b.view.isSuppliersPrice && sameOffers(offersOf(a), offersOf(b));
}

function spellingsGone(before: Item, after: Item): string[] | undefined {
  if (!isListed(before) && !before.facts.changed?.gone) return undefined;
  const spellings = new Set(before.facts.changed?.gone);
  if (isListed(before)) spellings.add(before.view.sku as string);
  if (isListed(after)) spellings.delete(after.view.sku as string);
  return spellings.size > 0 ? [...spellings].slice(-SPELLINGS_KEPT) : undefined;
}
