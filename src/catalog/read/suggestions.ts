import { byKey, keyOf, looseKeyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { isStorable } from '../../model/text.ts';
import type { Store } from '../../stores/store.ts';

const MOST_SUGGESTIONS = 10;

/** Text that no import would take as a SKU is unknown without asking the store, which might choke on it. */
export function isPossibleSku(sku: string): boolean {
  const text = sku.trim();
  // A decomposed spelling is longer than the one that was imported.
  return text !== '' && text.normalize('NFC').length <= 3 * LIMITS.skuLength && isStorable(text);
}

/** Known numbers that differ only in punctuation or leading zeros. Real lists hold such neighbours, so none is used. */
export async function suggestionsFor(store: Store, sku: string): Promise<string[]> {
  const looseKey = isPossibleSku(sku) ? looseKeyOf(keyOf(sku)) : '';
  if (looseKey === '') return [];
  const found = await Promise.all([store.get([looseKey]), store.findSimilar(looseKey, MOST_SUGGESTIONS)]);
  return found
    .flat()
    .filter(({ view }) => view.isProduct || view.links.length > 0)
    .sort(byKey)
    .slice(0, MOST_SUGGESTIONS)
    .map(({ view }) => view.sku as string);
}
