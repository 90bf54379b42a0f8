import type { Known } from '../../feeds/orders/evidence.ts';
import { batchesOf } from '../../model/lists.ts';
import { dayAt } from '../../model/time.ts';
import type { Store } from '../../stores/store.ts';
import { identify } from './identify.ts';

const TEXTS_AT_ONCE = 500;

export async function knownNumbers(store: Store, texts: readonly string[]): Promise<Known> {
  const [known, near] = [new Set<string>(), new Set<string>()];
  for (const some of batchesOf(texts, TEXTS_AT_ONCE)) {
    const { identities, index } = await identify(store, some, dayAt(undefined));
    for (const { number, matchedBy, isSharedEan, lookalikes } of identities) {
      if (matchedBy === 'sku' || matchedBy === 'ean' || isSharedEan) known.add(number);
      else if (lookalikes.length > 0 || index.hitsFor(number).length > 0) near.add(number);
    }
  }
  return { has: (text) => known.has(text), hasNearly: (text) => near.has(text) };
}
