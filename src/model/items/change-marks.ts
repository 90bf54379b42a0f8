/** What a write means for those who follow the export. */

import { sameLinks } from '../links/links.ts';
import type { ChangeMarks } from './facts.ts';
import { type Item, isListed } from './item.ts';
import { offersOf, sameOffers } from './offers.ts';
import { sameDescription, sameEntries, type View } from './view.ts';

/** Spellings of one key differ only in case and the like, so nobody gets near this. */
const SPELLINGS_KEPT = 20;

/** The marks of an item once a step has written it. A write that only renews stamps leaves them alone. */
export function marksAfter(before: Item, after: Item, step: number): ChangeMarks | undefined {
  const marks = before.facts.changed;
  if (!sameForChains(before.view, after.view)) return { chain: step, gone: spellingsGone(before, after) };
  if (isListed(before) === isListed(after) && (!isListed(after) || sameProduct(before, after))) return marks;
  return { chain: marks?.chain, own: step, gone: spellingsGone(before, after) };
}

function sameForChains(a: View, b: View): boolean {
  const sameState = a.isProduct === b.isProduct && a.status === b.status && a.collision.length === b.collision.length;
  return sameState && a.sku === b.sku && sameLinks(a.links, b.links);
}

function sameProduct(a: Item, b: Item): boolean {
  if (!sameDescription(a.view, b.view) || !sameEntries(a.view.stock, b.view.stock)) return false;
  return sameOffers(offersOf(a), offersOf(b));
}

function spellingsGone(before: Item, after: Item): string[] | undefined {
  if (!isListed(before) && !before.facts.changed?.gone) return undefined;
  const spellings = new Set(before.facts.changed?.gone);
  if (isListed(before)) spellings.add(before.view.sku as string);
  if (isListed(after)) spellings.delete(after.view.sku as string);
  return spellings.size > 0 ? [...spellings].slice(-SPELLINGS_KEPT) : undefined;
}
