import { keyOf } from '../../model/keys.ts';
import type { Store } from '../../stores/store.ts';
import { isPossibleSku } from './suggestions.ts';

const KEYS_AT_ONCE = 500;

/** Those of the texts that are a product's number, or one that links name. */
export async function knownNumbers(store: Store, texts: readonly string[]): Promise<Set<string>> {
  const possible = texts.filter(isPossibleSku);
  const keys = [...new Set(possible.map(keyOf))];
  const known = new Set<string>();
  for (let start = 0; start < keys.length; start += KEYS_AT_ONCE) {
    // A number that is only ever a successor shows in the links that lead to it.
    for (const { key, view } of await store.follow(keys.slice(start, start + KEYS_AT_ONCE), 'both')) {
      if (view.isProduct || view.links.length > 0) known.add(key);
      for (const link of view.links) known.add(link.key);
    }
  }
  return new Set(possible.filter((text) => known.has(keyOf(text))));
}
