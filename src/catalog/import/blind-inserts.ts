import type { Item } from '../../model/item.ts';
import type { Key } from '../../model/keys.ts';
import type { Write } from '../../stores/store.ts';
import type { WritableStore } from '../item-writer.ts';

/**
 * Stops reading while a feed brings only new SKUs. A wrong guess is no more than a lost race: the insert fails its
 * compare-and-swap, and the item is read and merged again. After each, it takes longer to be convinced.
 *
 * Only for edits that always change an absent item, as rows do. One that wrote nothing would never learn of its error.
 */
export function insertingBlindly(store: WritableStore): WritableStore {
  let emptyReads = 0;
  let convincing = 1;
  return {
    async get(keys: readonly Key[]): Promise<Item[]> {
      if (emptyReads >= convincing) return [];
      const items = await store.get(keys);
      emptyReads = items.length === 0 ? emptyReads + 1 : 0;
      return items;
    },
    async put(writes: readonly Write[]): Promise<Key[]> {
      const losers = await store.put(writes);
      if (losers.length > 0) {
        emptyReads = 0;
        convincing *= 4;
      }
      return losers;
    },
    backOff: (attempt) => store.backOff(attempt),
    getSequence: (name) => store.getSequence(name),
    advanceSequence: (name, from, to) => store.advanceSequence(name, from, to),
    listSequences: () => store.listSequences(),
  };
}
