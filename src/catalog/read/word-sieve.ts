/**
 * Intersects the tags of several words, so that a search fetches few items that lack one. All word tags of an item
 * have the same *ending*, its name's length and its key, and the tags of one word are in the order of their endings.
 * Whatever would be dear to decide here is let through, and the item decides.
 */
import { compareKeys } from '../../model/keys.ts';
import { beginningWith, justAfter, type Tag } from '../../model/search/tags.ts';
import type { Store } from '../../stores/store.ts';

/** A term that begins more words than this sifts nothing. */
const MOST_WORDS = 16;
/** So many tags of another word take about as long to read as one item. */
const TAGS_FOR_AN_ITEM = 10;

interface Sifted {
  kept: readonly Tag[];
  /** No tag between the page and this one would pass. */
  skipTo?: Tag | undefined;
}

export class WordSieve {
  readonly #store: Store;
  readonly #prefixes: readonly string[];
  /** For each prefix that sifts, the words that begin with it. */
  #terms: string[][] | undefined;

  /** An item must have a word tag with each of the prefixes. */
  constructor(store: Store, prefixes: readonly string[]) {
    this.#store = store;
    this.#prefixes = prefixes;
  }

  /** The tags are in order. Only those of a single word have their endings in order too, and are sifted. */
  async sift(tags: readonly Tag[]): Promise<Sifted> {
    const [first, last] = [tags[0], tags.at(-1)];
    if (!first || !last || wordIn(first) !== wordIn(last)) return { kept: tags };
    this.#terms ??= await Promise.all(this.#prefixes.map((prefix) => this.#wordsWith(prefix)));
    let kept = tags;
    for (const words of this.#terms.filter(({ length }) => length <= MOST_WORDS)) {
      kept = await this.#sharedWith(words, kept);
      if (kept.length === 0) return { kept, skipTo: await this.#nextSharedWith(words, last) };
    }
    return { kept };
  }

  /** It stops at one more than the most. */
  async #wordsWith(prefix: string): Promise<string[]> {
    const words: string[] = [];
    for (let range = beginningWith(prefix); words.length <= MOST_WORDS; ) {
      const [[tag] = []] = await this.#store.findTags([range], 1);
      if (!tag) break;
      words.push(wordIn(tag));
      range = { ...range, from: endOf(wordIn(tag)) };
    }
    return words;
  }

  async #sharedWith(words: readonly string[], tags: readonly Tag[]): Promise<Tag[]> {
    const [first, last] = [endingOf(tags[0] as Tag), endingOf(tags.at(-1) as Tag)];
    const ranges = words.map((word) => ({ from: word + first, before: justAfter(word + last) }));
    const limit = Math.ceil((TAGS_FOR_AN_ITEM * tags.length) / words.length);
    const pages = await this.#store.findTags(ranges, limit);
    const endings = new Set(pages.flat().map(endingOf));
    const knownUpTo = earliest(pages.flatMap((page) => page[limit - 1] ?? [])) ?? last;
    return tags.filter((tag) => endings.has(endingOf(tag)) || compareKeys(endingOf(tag), knownUpTo) > 0);
  }

  /** Where the tag's own word may next meet one of the words. */
  async #nextSharedWith(words: readonly string[], tag: Tag): Promise<Tag> {
    const ranges = words.map((word) => ({ from: justAfter(word + endingOf(tag)), before: endOf(word) }));
    const next = earliest((await this.#store.findTags(ranges, 1)).flat());
    return next === undefined ? endOf(wordIn(tag)) : wordIn(tag) + next;
  }
}

/** With the sign that ends it, so that it begins the tags of no longer word. */
function wordIn(tag: Tag): string {
  return tag.slice(0, tag.indexOf('!') + 1);
}

function endingOf(tag: Tag): string {
  return tag.slice(tag.indexOf('!') + 1);
}

function endOf(word: string): Tag {
  return beginningWith(word).before;
}

/** Of the tags' endings. */
function earliest(tags: readonly Tag[]): string | undefined {
  return tags.map(endingOf).sort(compareKeys)[0];
}
