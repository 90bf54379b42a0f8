import { isListed, productOf } from '../../model/item.ts';
import { keyOf, nameKeyOf } from '../../model/keys.ts';
import type { ListedProduct, SearchOptions } from '../../model/schemas/index.ts';
import type { Store } from '../../stores/store.ts';
import { isPossibleSku } from './suggestions.ts';

const DEFAULT_MATCHES = 10;

/** A prefix is a place in a list, so this needs no index of its own, and no text is ever a pattern. */
export async function search(store: Store, text: string, options: SearchOptions): Promise<ListedProduct[]> {
  const { limit = DEFAULT_MATCHES } = options;
  if (!isPossibleSku(text)) return [];
  const key = keyOf(text);
  const nameKey = nameKeyOf(text);
  const [exact, bySku, byName] = await Promise.all([
    store.get([key]),
    store.list({ sort: 'sku', after: { key, nameKey: '' }, limit }),
    store.list({ sort: 'name', after: { key: '', nameKey }, limit }),
  ]);
  const matches = [
    ...exact.filter(isListed).map(productOf),
    ...bySku.filter(({ sku }) => keyOf(sku).startsWith(key)),
    // Names are in order only as far as their keys go, so no more than that is compared.
    ...byName.filter(({ name }) => nameKeyOf(name).startsWith(nameKey)),
  ];
  return [...new Map(matches.map((product) => [product.id, product])).values()].slice(0, limit);
}
