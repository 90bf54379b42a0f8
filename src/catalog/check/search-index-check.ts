/** Checks that the search index has the tags of every item. It may have others too. */
import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import type { Item } from '../../model/items/item.ts';
import { bucketOf, type Key } from '../../model/keys.ts';
import { documentsOf, searchTagsOf } from '../../model/search/documents.ts';
import { justAfter, type Tag } from '../../model/search/tags.ts';
import type { Store } from '../../stores/store.ts';
import { tagsInBlock } from '../search-index/blocks.ts';
import { SearchIndex } from '../search-index/search-index.ts';
import { listSegments, openSegment } from '../search-index/segments.ts';

/** A document has about five tags, so about one bit in fifty is set, and a lost document all but never goes unnoticed. */
const BITS_FOR_A_DOCUMENT = 256;

export class SearchIndexCheck {
  /** Set where a segment cannot be read. */
  isBroken = false;
  readonly #store: Store;
  /** A bit for the hash of each tag that the index had. Only the tags whose bit is not set are looked up. */
  #bits = new Uint8Array(0);

  constructor(store: Store) {
    this.#store = store;
  }

  async readIndex(signal: AbortSignal | undefined): Promise<void> {
    const refs = await listSegments(this.#store);
    const documents = refs.reduce((sum, { size }) => sum + size, 1000);
    this.#bits = new Uint8Array(Math.min(2 ** 32, BITS_FOR_A_DOCUMENT * documents) / 8);
    for (const ref of refs) {
      try {
        const segment = await openSegment(this.#store, ref);
        for (const at of segment.starts.keys()) {
          throwIfAborted(signal);
          for (const tag of tagsInBlock(await segment.block(at))) this.#set(tag);
        }
      } catch (error) {
        if (isPassing(error)) throw error;
        // One that is no longer listed has only been merged meanwhile.
        this.isBroken ||= (await listSegments(this.#store)).some(({ name }) => name === ref.name);
      }
    }
  }

  /** The keys of those items that the index lacks. A write meanwhile looks like damage, so suspects are read again. */
  async lacking(items: readonly Item[]): Promise<Key[]> {
    const suspects = this.isBroken ? [] : items.filter((item) => !tagsFor(item).every((tag) => this.#isSet(tag)));
    if (suspects.length === 0) return [];
    const revisions = await SearchIndex.using(this.#store, async (index) => {
      const lacking = new Map<string, number>();
      for (const item of suspects) {
        const ranges = tagsFor(item).map((tag) => ({ from: tag, before: justAfter(tag) }));
        if ((await index.findTags(ranges, 1)).some(({ length }) => length === 0)) lacking.set(item.key, item.revision);
      }
      return lacking;
    });
    const now = revisions.size === 0 ? [] : await this.#store.get([...revisions.keys()]);
    return now.filter(({ key, revision }) => revisions.get(key) === revision).map(({ key }) => key);
  }

  #set(tag: Tag): void {
    const bit = bucketOf(tag, 8 * this.#bits.length);
    this.#bits[bit >>> 3] = (this.#bits[bit >>> 3] as number) | (1 << (bit & 7));
  }

  #isSet(tag: Tag): boolean {
    const bit = bucketOf(tag, 8 * this.#bits.length);
    return ((this.#bits[bit >>> 3] as number) & (1 << (bit & 7))) !== 0;
  }
}

function tagsFor(item: Item): Tag[] {
  return documentsOf(item).flatMap(searchTagsOf);
}

/** Whether the error says nothing of the segment, since the store is out of reach or the check was cancelled. */
function isPassing(error: unknown): boolean {
  return error instanceof PartlineError && error.code !== 'STORE_DAMAGED';
}
