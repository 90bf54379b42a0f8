/** A tag is a text under which every store can find the items that have it. Stored data depends on their spelling. */
import { stockRivalsIn } from './contest.ts';
import type { Item } from './item.ts';
import type { Key } from './keys.ts';

export const CORRECTED: Key = 'corrected';

export function stockRivalTag(source: Key): Key {
  return `rival ${source}`;
}

export function tagsOf({ facts }: Item): Key[] {
  const tags = stockRivalsIn(facts.accounts).map(stockRivalTag);
  return facts.corrections ? [CORRECTED, ...tags] : tags;
}
