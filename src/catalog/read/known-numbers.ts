import { dayAt } from '../../model/time.ts';
import type { Store } from '../../stores/store.ts';
import { identify } from './identify.ts';

const TEXTS_AT_ONCE = 500;

/** Picks the texts that are a product's SKU or EAN, or a number that some link names. */
export async function knownNumbers(store: Store, texts: readonly string[]): Promise<Set<string>> {
  const known = new Set<string>();
  for (let start = 0; start < texts.length; start += TEXTS_AT_ONCE) {
    const { identities } = await identify(store, texts.slice(start, start + TEXTS_AT_ONCE), dayAt(undefined));
    for (const { number, matchedBy, isSharedEan } of identities) {
      if (matchedBy === 'sku' || matchedBy === 'ean' || isSharedEan) known.add(number);
    }
  }
  return known;
}
