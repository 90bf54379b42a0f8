import { keyOf } from '../../model/keys.ts';
import type { Store } from '../../stores/store.ts';
import { isBarcode, isPossibleSku } from './identify.ts';
import { NumberIndex } from './number-index.ts';

const KEYS_AT_ONCE = 500;

/** Those of the texts that are a product's SKU or EAN, or a number that links name. */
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
  const barcodes = possible.filter((text) => isBarcode(text) && !known.has(keyOf(text)));
  const index = new NumberIndex(store);
  await index.load(barcodes);
  for (const text of barcodes) if (index.holdersOf(text).some(({ role }) => role === 'ean')) known.add(keyOf(text));
  return new Set(possible.filter((text) => known.has(keyOf(text))));
}
