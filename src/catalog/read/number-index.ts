import { setImmediate } from 'node:timers/promises';
import type { Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { keyIn, numberPrefix, type Role, roleIn, successorIn, wholeNumber } from '../../model/search/tags.ts';
import type { Store } from '../../stores/store.ts';

const NUMBERS_AT_ONCE = 500;

/** An item that has a number in some punctuation, as far as the index knows. Only the item itself can confirm it. */
export interface Holder {
  role: Role;
  key: Key;
  /** The key that has the number, where the item only links to it. */
  successor: Key | undefined;
}

/** Who has which number, fetched for many numbers at once, and for each only once. */
export class NumberIndex {
  readonly #store: Store;
  /** Numbers that differ only in punctuation share one list. */
  readonly #byNumber = new Map<string, Holder[]>();
  readonly #byPrefix = new Map<string | null, Holder[]>();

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
        const holders = this.#byPrefix.get(some[at] as string) as Holder[];
        for (const tag of tags) holders.push({ role: roleIn(tag), key: keyIn(tag), successor: successorIn(tag) });
      }
    }
  }

  /** The first so many, the best role first. The number must have been loaded. */
  holdersOf(number: string): readonly Holder[] {
    return this.#byNumber.get(number) ?? [];
  }
}
