/**
 * The one way in which items change: read, revise, compare-and-swap, and do it again for those that lost. It takes no
 * lock, and a process may die at any point of it.
 */
import { BlockAllocator } from '../ids/block-allocator.ts';
import { marksAfter } from '../model/items/change-marks.ts';
import { absentItem, type Item } from '../model/items/item.ts';
import { encodeFacts } from '../model/items/item-codec.ts';
import { type Key, sortKeys } from '../model/keys.ts';
import { LOST, untilWon } from '../stores/contention.ts';
import type { ItemStore, Store, Write } from '../stores/store.ts';
import { withShortHistories } from './history-runs.ts';
import { Indexer } from './search-index/indexer.ts';

export const PRODUCT_IDS = 'partline.products';

/**
 * Gives the new item for each stored one, or the stored one itself to leave it alone. It is called again for the items
 * whose write lost, so the last call that had a key is the one that counts for it.
 */
export type Revise = (stored: Item[]) => Item[] | Promise<Item[]>;

interface WriterOptions {
  /** By default a batch reserves exactly the ids that it needs. */
  idBlock?: number;
  /**
   * Once a batch had only new SKUs, guess that the next ones are new too, and do not read them. A wrong guess costs one
   * lost race, and after each the writer waits for more such batches before it guesses again.
   */
  guessesNew?: boolean;
  indexer?: Indexer;
  /** New items get no change marks. See `JournalState.fillingStep`. */
  isFilling?: boolean;
}

export class ItemWriter {
  readonly #store: Store;
  readonly #indexer: Indexer;
  readonly #isFilling: boolean;
  readonly #ids: BlockAllocator;
  #emptyBatches = 0;
  #emptyBatchesNeeded: number;

  constructor(store: Store, { idBlock = 1, guessesNew = false, indexer, isFilling = false }: WriterOptions = {}) {
    this.#store = store;
    this.#indexer = indexer ?? new Indexer(store);
    this.#isFilling = isFilling;
    this.#ids = new BlockAllocator(store, PRODUCT_IDS, { block: idBlock, prefetch: false });
    this.#emptyBatchesNeeded = guessesNew ? 1 : Number.POSITIVE_INFINITY;
  }

  /** `step` must stay open in the journal meanwhile. It is `null` in a copy or a migration, which have no followers. */
  async write(keys: readonly Key[], step: number | null, revise: Revise): Promise<void> {
    let pending = sortKeys([...keys]);
    let isGuess = this.#emptyBatches >= this.#emptyBatchesNeeded;
    await untilWon(this.#store, 'the same products', async () => {
      const stored = isGuess ? pending.map(absentItem) : await this.#read(pending);
      const revised = await revise(stored);
      const writes = await this.#writesFor(stored, await withShortHistories(this.#store, stored, revised), step);
      await this.#indexer.add(writes, step ?? 0);
      const losers = new Set(writes.length === 0 ? [] : await this.#store.put(writes));
      // Only a write puts a guess to the test. So an item that was left alone is read, to see that it is really new.
      const untested = isGuess ? pending.filter((_, at) => revised[at] === stored[at]) : [];
      for (const { key } of untested.length === 0 ? [] : await this.#store.get(untested)) losers.add(key);
      if (losers.size === 0) return;
      pending = pending.filter((key) => losers.has(key));
      [isGuess, this.#emptyBatches, this.#emptyBatchesNeeded] = [false, 0, this.#emptyBatchesNeeded * 4];
      return LOST;
    });
  }

  async #read(keys: readonly Key[]): Promise<Item[]> {
    const items = await readItems(this.#store, keys);
    this.#emptyBatches = items.every(({ revision }) => revision === 0) ? this.#emptyBatches + 1 : 0;
    return items;
  }

  /** A product has an id. One that an undo removes gives it up, and gets it again if it comes back. */
  async #writesFor(stored: readonly Item[], revised: readonly Item[], step: number | null): Promise<Write[]> {
    const needsId = ({ id, facts, view }: Item): boolean => view.isProduct && (id ?? facts.formerId) === undefined;
    const newIds = (
      await this.#ids.take(revised.filter((item, at) => item !== stored[at] && needsId(item)).length)
    ).values();
    const writes: Write[] = [];
    for (const [at, item] of revised.entries()) {
      const previous = stored[at] as Item;
      if (item === previous) continue;
      const known = item.id ?? item.facts.formerId;
      const id = item.view.isProduct ? (known ?? (newIds.next().value as number)) : null;
      const formerId = id === null ? known : undefined;
      const changed =
        step === null || (this.#isFilling && previous.revision === 0)
          ? item.facts.changed
          : marksAfter(previous, item, step);
      const isSame = formerId === item.facts.formerId && changed === item.facts.changed;
      const facts = isSame ? item.facts : { ...item.facts, formerId, changed };
      // An item that is copied from another store keeps its revision.
      const revision = Math.max(item.revision, previous.revision + 1);
      writes.push({
        item: { key: item.key, revision, id, facts, view: item.view },
        text: encodeFacts(facts, item.key),
        previous: previous.revision === 0 ? null : previous,
      });
    }
    return writes;
  }
}

/** One for each key, in their order. */
export async function readItems(store: Pick<ItemStore, 'get'>, keys: readonly Key[]): Promise<Item[]> {
  const stored = new Map<Key, Item>();
  for (const item of keys.length === 0 ? [] : await store.get(keys)) stored.set(item.key, item);
  return keys.map((key) => stored.get(key) ?? absentItem(key));
}
