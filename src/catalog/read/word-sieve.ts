/**
 * Intersects the tags of several words, so that a search fetches few items that lack one. All word tags of an item
 * have the same *ending*, its name's length and its key, and the tags of one word are in the order of their endings.
 * A tag that would be expensive to rule out here is kept, since the search checks each item anyway.
 */
import { compareKeys } from '../../model/keys.ts';
import { beginningWith, justAfter, type Tag } from '../../model/search/tags.ts';
import type { SearchIndex } from '../search-index/search-index.ts';

/** A search term that is the start of more words than this is not used for filtering. */
const MOST_WORDS = 16;
/** Reading this many tags takes about as long as fetching one item, so reading more to rule one out would not pay. */
const TAGS_FOR_AN_ITEM = 50;

interface Filtered {
  kept: readonly Tag[];
  /** The search may skip ahead to this tag, since none before it would pass the filter. */
  skipTo?: Tag | undefined;
}

export class WordSieve {
  readonly #index: SearchIndex;
  readonly #prefixes: readonly (readonly string[])[];
  /** For each term, the indexed words that match it. */
  #terms: string[][] | undefined;

  /** An item must have a tag for each term of a search, with any of that term's prefixes. */
  constructor(index: SearchIndex, prefixes: readonly (readonly string[])[]) {
    this.#index = index;
    this.#prefixes = prefixes;
  }

  /**
   * Filters a sorted page of tags. A page that spans several words is kept whole, since its endings are not in order.
   */
  async filter(tags: readonly Tag[]): Promise<Filtered> {
    const [first, last] = [tags[0], tags.at(-1)];
    if (!first || !last || wordIn(first) !== wordIn(last)) return { kept: tags };
    this.#terms ??= await Promise.all(this.#prefixes.map((prefixes) => this.#wordsWith(prefixes)));
    let kept = tags;
    for (const words of this.#terms.filter(({ length }) => length <= MOST_WORDS)) {
      kept = await this.#sharedWith(words, kept);
      if (kept.length === 0) return { kept, skipTo: await this.#nextSharedWith(words, last) };
    }
    return { kept };
  }

  /** Lists the indexed words that begin with a prefix, stopping as soon as there are more than `MOST_WORDS`. */
  async #wordsWith(prefixes: readonly string[]): Promise<string[]> {
    const words: string[] = [];
    for (const prefix of prefixes) {
      for (let range = beginningWith(prefix); words.length <= MOST_WORDS; ) {
        const [[tag] = []] = await this.#index.findTags([range], 1);
        if (!tag) break;
        words.push(wordIn(tag));
        range = { ...range, from: endOf(wordIn(tag)) };
      }
    }
    return words;
  }

  async #sharedWith(words: readonly string[], tags: readonly Tag[]): Promise<Tag[]> {
    const [first, last] = [endingOf(tags[0] as Tag), endingOf(tags.at(-1) as Tag)];
    const ranges = words.map((word) => ({ from: word + first, before: justAfter(word + last) }));
    const limit = Math.ceil((TAGS_FOR_AN_ITEM * tags.length) / words.length);
    const pages = await this.#index.findTags(ranges, limit);
    const endings = new Set(pages.flat().map(endingOf));
    const knownUpTo = firstEnding(pages.flatMap((page) => page[limit - 1] ?? [])) ?? last;
    return tags.filter((tag) => endings.has(endingOf(tag)) || compareKeys(endingOf(tag), knownUpTo) > 0);
  }

  /** The next tag of the same word whose item may also have one of `words`. */
  async #nextSharedWith(words: readonly string[], tag: Tag): Promise<Tag> {
    const ranges = words.map((word) => ({ from: justAfter(word + endingOf(tag)), before: endOf(word) }));
    const next = firstEnding((await this.#index.findTags(ranges, 1)).flat());
    return next === undefined ? endOf(wordIn(tag)) : wordIn(tag) + next;
  }
}

/** The tag's word with its closing `!`, so that as a prefix it does not match the tags of longer words. */
function wordIn(tag: Tag): string {
  return tag.slice(0, tag.indexOf('!') + 1);
}

function endingOf(tag: Tag): string {
  return tag.slice(tag.indexOf('!') + 1);
}

function endOf(word: string): Tag {
  return beginningWith(word).before;
}

/** The first of the tags' endings in sort order. */
function firstEnding(tags: readonly Tag[]): string | undefined {
  return tags.map(endingOf).sort(compareKeys)[0];
}
