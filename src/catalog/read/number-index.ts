import { setImmediate } from 'node:timers/promises';
import type { Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { keyIn, numberPrefix, type Role, roleIn, successorIn, wholeNumber } from '../../model/search/tags.ts';
import type { Store } from '../../stores/store.ts';

const NUMBERS_AT_ONCE = 500;

/** An item that the index lists under a number, ignoring punctuation. The index may be stale, so check the item too. */
export interface IndexHit {
  role: Role;
  key: Key;
  /** Set where the number is not the item's own, but that of a successor which it links to. */
  successor: Key | undefined;
}

/** Looks up which items have which numbers. It fetches many numbers at a time, and each of them only once. */
export class NumberIndex {
  readonly #store: Store;
  /** Numbers that differ only in punctuation share one list. */
  readonly #byNumber = new Map<string, IndexHit[]>();
  readonly #byPrefix = new Map<string | null, IndexHit[]>();

  constructor(store: Store) {
    this.#store = store;
  }

  get size(): number {
    return this.#byPrefix.size;
  }

  async load(numbers: readonly string[]): Promise<void> {
    const prefixes: string[] = [];
    for (const number of numbers) {
      if (this.#byNumber.has(number)) continue;
      const prefix = numberPrefix(number);
      if (prefix !== null && !this.#byPrefix.has(prefix)) {
        this.#byPrefix.set(prefix, []);
        prefixes.push(prefix);
      }
      this.#byNumber.set(number, this.#byPrefix.get(prefix) ?? []);
    }
    for (let start = 0; start < prefixes.length; start += NUMBERS_AT_ONCE) {
      if (start > 0) await setImmediate();
      const some = prefixes.slice(start, start + NUMBERS_AT_ONCE);
      const found = await this.#store.findTags(some.map(wholeNumber), LIMITS.relatedParts);
      for (const [at, tags] of found.entries()) {
        const hits = this.#byPrefix.get(some[at] as string) as IndexHit[];
        for (const tag of tags) hits.push({ role: roleIn(tag), key: keyIn(tag), successor: successorIn(tag) });
      }
    }
  }

  /** Gives at most `LIMITS.relatedParts` hits, the best role first. The number must have been passed to `load`. */
  hitsFor(number: string): readonly IndexHit[] {
    return this.#byNumber.get(number) ?? [];
  }
}
