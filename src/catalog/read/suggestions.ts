import { isKnown } from '../../model/items/item.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import { typosOf } from '../../model/search/typos.ts';
import type { Store } from '../../stores/store.ts';
import { isPossibleSku } from './identify.ts';

export const MOST_SUGGESTIONS = 10;

/**
 * Known numbers that are one typo away, the likeliest first. They are only suggested, because real parts often differ
 * by one character.
 */
export async function suggestionsFor(store: Store, number: string): Promise<string[]> {
  const typos = isPossibleSku(number) ? typosOf(keyOf(number)) : [];
  const found = new Map<Key, string | null>();
  for (const item of await store.get(typos)) if (isKnown(item)) found.set(item.key, item.view.sku);
  return typos.flatMap((key) => found.get(key) ?? []).slice(0, MOST_SUGGESTIONS);
}
