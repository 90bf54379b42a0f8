import { setImmediate } from 'node:timers/promises';
import type { Item } from '../../model/items/item.ts';
import type { Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { keyIn, numberPrefix, type Role, roleIn, type Tag, wholeNumber } from '../../model/search/tags.ts';
import type { ItemReader } from './past.ts';

const NUMBERS_AT_ONCE = 500;

/** An item that the index lists under a number, ignoring punctuation. The index may be stale, so check the item too. */
export interface IndexHit {
  role: Role;
  key: Key;
}

export function hitOf(tag: Tag): IndexHit {
  return { role: roleIn(tag), key: keyIn(tag) };
}

/** Looks up which items have which numbers. It fetches many numbers at a time, and each of them only once. */
export class NumberIndex {
  readonly #store: ItemReader;
  /** Numbers that differ only in punctuation share one list. */
  readonly #byNumber = new Map<string, IndexHit[]>();
  readonly #byPrefix = new Map<string | null, IndexHit[]>();

  constructor(store: ItemReader) {
    this.#store = store;
  }

  get size(): number {
    return this.#byPrefix.size;
  }

  async load(numbers: readonly string[]): Promise<void> {
    const prefixes = this.#newPrefixesOf(numbers);
    for (let start = 0; start < prefixes.length; start += NUMBERS_AT_ONCE) {
      if (start > 0) await setImmediate();
      const some = prefixes.slice(start, start + NUMBERS_AT_ONCE);
      this.#note(some, await this.#store.findTags(some.map(wholeNumber), LIMITS.sharingParts));
    }
  }

  /** Loads a few numbers, and in the same call fetches some items with all their predecessors and successors. */
  async loadWithFamilies(numbers: readonly string[], keys: readonly Key[]): Promise<Item[]> {
    const prefixes = this.#newPrefixesOf(numbers);
    const [items, found] = await this.#store.lookUp(keys, prefixes.map(wholeNumber));
    this.#note(prefixes, found);
    return items;
  }

  /** Gives at most `LIMITS.sharingParts` hits, the best role first. The number must have been passed to `load`. */
  hitsFor(number: string): readonly IndexHit[] {
    return this.#byNumber.get(number) ?? [];
  }

  #newPrefixesOf(numbers: readonly string[]): string[] {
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
    return prefixes;
  }

  #note(prefixes: readonly string[], found: readonly Tag[][]): void {
    for (const [at, tags] of found.entries()) this.#byPrefix.get(prefixes[at] as string)?.push(...tags.map(hitOf));
  }
}
