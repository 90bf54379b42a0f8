/**
 * The one way in which items change: read, revise with a pure function, compare-and-swap, and do it again for those
 * that lost. It takes no lock, and a process may die at any point of it.
 */
import { BlockAllocator } from '../ids/block-allocator.ts';
import { isDormant, revived } from '../model/archiving.ts';
import { throwIfAborted } from '../model/errors.ts';
import { absentItem, type Item } from '../model/item.ts';
import { encodeFacts } from '../model/item-codec.ts';
import { byKey, type Key } from '../model/keys.ts';
import { LIMITS } from '../model/limits.ts';
import { LOST, untilWon } from '../stores/contention.ts';
import type { ItemStore, SequenceStore, Write } from '../stores/store.ts';
import type { Archive } from './archive/archive.ts';

export const PRODUCT_IDS = 'partline.products';

export type WritableStore = Pick<ItemStore, 'get' | 'put'> & SequenceStore;

export interface Edit {
  readonly key: Key;
  /** It brings an archived product back. Any edit does that leaves one active, or with stock. */
  readonly revives?: boolean;
  /**
   * Returns the item itself to leave it alone. Of several calls, the last is the one that counted.
   * `stored` differs from `item` where that is coming back from the archive.
   */
  revise(item: Item, stored: Item): Item;
  /** Called instead where the revised item is too long to store. */
  reviseWithinLimit?(item: Item): Item;
}

export class ItemWriter {
  readonly #store: WritableStore;
  readonly #archive: Archive;
  readonly #ids: BlockAllocator;

  /** By default a batch reserves exactly the ids that it needs. */
  constructor(store: WritableStore, archive: Archive, idBlock = 1) {
    this.#archive = archive;
    this.#store = store;
    this.#ids = new BlockAllocator(store, PRODUCT_IDS, { block: idBlock, prefetch: false });
  }

  /** At most one edit a key. */
  async write(edits: readonly Edit[], signal: AbortSignal | undefined): Promise<void> {
    let pending = edits.toSorted(byKey);
    await untilWon(this.#store, 'the same products', async () => {
      throwIfAborted(signal);
      const writes = await this.#plan(pending);
      const losers = new Set(writes.length === 0 ? [] : await this.#store.put(writes));
      if (losers.size === 0) return;
      pending = pending.filter(({ key }) => losers.has(key));
      return LOST;
    });
  }

  async #plan(edits: readonly Edit[]): Promise<Write[]> {
    const stored = new Map<Key, Item>();
    for (const item of await this.#store.get(edits.map(({ key }) => key))) stored.set(item.key, item);

    const returning = await this.#archive.complete(
      edits.flatMap((edit) => stubToRevive(edit, stored.get(edit.key)) ?? []),
    );

    const revised: Write[] = [];
    let newProducts = 0;
    for (const edit of edits) {
      const write = revise(edit, stored.get(edit.key) ?? null, returning.get(edit.key));
      if (!write) continue;
      revised.push(write);
      if (needsId(write.item)) newProducts++;
    }
    const ids = await this.#ids.take(newProducts);
    let taken = 0;
    return revised.map(({ item, text, previous }) => {
      const id = needsId(item) ? (ids[taken++] as number) : item.id;
      return {
        item: { key: item.key, revision: item.revision + 1, id, facts: item.facts, view: item.view },
        text,
        previous,
      };
    });
  }
}

function stubToRevive(edit: Edit, item: Item | undefined): Item | undefined {
  return item?.view.isArchived && (edit.revives || !isDormant(edit.revise(item, item))) ? item : undefined;
}

/** A revival leaves the archive's copy where it is: a slower reader may still be on its way there. */
function revise(edit: Edit, previous: Item | null, returning: Item | undefined): Write | null {
  const stored = previous ?? absentItem(edit.key);
  const before = returning ? revived(returning) : stored;
  const writeOf = (item: Item): Write | null =>
    item === stored ? null : { item, text: encodeFacts(item.facts), previous };
  const write = writeOf(edit.revise(before, stored));
  const isTooLong = write !== null && write.text.length > LIMITS.itemLength;
  return isTooLong && edit.reviseWithinLimit ? writeOf(edit.reviseWithinLimit(before)) : write;
}

function needsId(item: Item): boolean {
  return item.id === null && item.view.isProduct;
}
