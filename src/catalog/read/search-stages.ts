/** The ways in which a text can match, the best first, and the index that serves each. The text has no wildcards. */

import { compareKeys, type Key, keyOf } from '../../model/keys.ts';
import {
  beginningWith,
  forAnyPredecessor,
  justAfter,
  keyIn,
  numberPrefix,
  successorIn,
  type Tag,
  tagsOfSuccessor,
  wordPrefix,
} from '../../model/search/tags.ts';
import { termsOf } from '../../model/search/words.ts';
import { dayAt } from '../../model/time.ts';
import type { Store } from '../../stores/store.ts';
import { WordSieve } from './word-sieve.ts';

const PAGE = { first: 32, later: 512 };
/**
 * If fewer names than this have one of the words, it is quicker to check them all than to page through the longest
 * word.
 */
const RARE = 256;

export interface Part {
  key: Key;
  isListed: boolean;
  tags: readonly Tag[];
}

/** A part that the index proposes. Its item decides whether it matches. */
export interface Hit {
  key: Key;
  /** Its position in the stage's index. It is `null` if the stage gives all its hits in one page, in no order. */
  position: string | null;
  /** Set if the part was found through a link to it: the key of the item that has the link. */
  linkedFrom?: Key | undefined;
}

export interface Stage {
  /** The part's position among this stage's matches, or `null` if it does not match in this way. */
  positionOf(part: Part): string | null;
  /**
   * Gives pages of hits in the order of their positions. They include every hit after `after`, and may include earlier
   * ones.
   */
  hits(store: Store, after: string): AsyncIterable<Hit[]>;
}

export function stagesFor(text: string): Stage[] {
  const [key, number] = [keyOf(text), numberPrefix(text)];
  const terms = [...new Set(termsOf(text).map(wordPrefix))].sort((a, b) => b.length - a.length || compareKeys(a, b));
  if (number === null) return [sameSku(key), skuBeginning(key)];
  const byName = terms.length > 0 ? [allWords(terms)] : [];
  return [sameSku(key), tagged(`${number}!`), skuBeginning(key), tagged(number), ...byName];
}

function sameSku(key: Key): Stage {
  return {
    positionOf: (part) => (part.key === key ? key : null),
    async *hits(store) {
      // A number that is only named as a successor has no item, so it is found by the tag of an item that links to it.
      const [last] = tagsOfSuccessor(key);
      const [[tag] = []] = last ? await store.findTags([{ from: last.slice(0, -2), before: last }], 1) : [];
      yield [{ key, position: key, linkedFrom: tag && keyIn(tag) }];
    },
  };
}

/** Tags have no leading zeros, so only the list of SKUs finds what begins with `AL-0`. */
function skuBeginning(start: Key): Stage {
  return {
    positionOf: ({ key, isListed }) => (isListed && key.startsWith(start) ? key : null),
    async *hits(store, after) {
      for (let [last, limit] = [later(start, after), 1]; ; limit = Math.min(limit * PAGE.first, PAGE.later)) {
        const products = await store.list({
          day: dayAt(undefined),
          sort: 'sku',
          after: { key: last, nameKey: '' },
          limit,
        });
        const keys = products.map(({ sku }) => keyOf(sku)).filter((key) => key.startsWith(start));
        yield keys.map((key) => ({ key, position: key }));
        if (keys.length < limit) return;
        last = keys.at(-1) as Key;
      }
    },
  };
}

function tagged(prefix: string): Stage {
  return {
    positionOf: ({ tags }) => tags.filter((tag) => tag.startsWith(prefix)).sort(compareKeys)[0] ?? null,
    hits: (store, after) => hitsUnder(store, prefix, after),
  };
}

/** The first page is not filtered, since it is short and often holds all the matches that are wanted. */
async function* hitsUnder(store: Store, prefix: string, after: string, sieve?: WordSieve): AsyncIterable<Hit[]> {
  const { before } = beginningWith(prefix);
  for (let [from, limit] = [justAfter(after.startsWith(prefix) ? after : prefix), PAGE.first]; ; limit = PAGE.later) {
    const [tags = []] = await store.findTags([{ from, before }], limit);
    const filtered = limit === PAGE.first ? undefined : await sieve?.filter(tags);
    yield (filtered?.kept ?? tags).map(hitOf);
    if (tags.length < limit) return;
    from = filtered?.skipTo ?? justAfter(forAnyPredecessor(tags.at(-1) as Tag));
  }
}

/** Matches the parts whose name has every word. They come in the index order of the longest word. */
function allWords([longest, ...others]: readonly string[]): Stage {
  const leading = tagged(longest as string);
  return {
    positionOf: (part) =>
      others.every((prefix) => part.tags.some((tag) => tag.startsWith(prefix))) ? leading.positionOf(part) : null,
    async *hits(store, after) {
      const found = await store.findTags(others.map(beginningWith), RARE);
      const [rarest] = found.filter(({ length }) => length < RARE).sort((a, b) => a.length - b.length);
      if (rarest) yield rarest.map((tag) => ({ key: keyIn(tag), position: null }));
      else yield* hitsUnder(store, longest as string, after, new WordSieve(store, others));
    },
  };
}

function hitOf(tag: Tag): Hit {
  const successor = successorIn(tag);
  if (successor === undefined) return { key: keyIn(tag), position: tag };
  return { key: successor, position: forAnyPredecessor(tag), linkedFrom: keyIn(tag) };
}

function later(a: string, b: string): string {
  return compareKeys(a, b) < 0 ? b : a;
}
