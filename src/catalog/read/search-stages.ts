/** The ways in which a text can match, the best first, and the index that serves each. No text is ever a pattern. */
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
import type { Store } from '../../stores/store.ts';
import { WordSieve } from './word-sieve.ts';

const PAGE = { first: 32, later: 512 };
/** A word that fewer names have than this finds them quicker than the longest word would. */
const RARE = 256;

export interface Part {
  key: Key;
  isListed: boolean;
  tags: readonly Tag[];
}

/** A part that may match. */
export interface Lead {
  key: Key;
  /** Where the index has it; `null` in a page that holds all of its stage's matches, in any order. */
  position: string | null;
  /** An item that links to it, where that is how it was found. */
  linkedFrom?: Key | undefined;
}

export interface Stage {
  /** Where the part stands among those that match so; `null` where it does not. */
  positionOf(part: Part): string | null;
  /** In pages, in the order of their positions, and at least all after one. */
  leads(store: Store, after: string): AsyncIterable<Lead[]>;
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
    async *leads(store) {
      // A number that only links name has no item, and is found by the tag of any that links to it.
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
    async *leads(store, after) {
      for (let [last, limit] = [later(start, after), 1]; ; limit = Math.min(limit * PAGE.first, PAGE.later)) {
        const products = await store.list({ sort: 'sku', after: { key: last, nameKey: '' }, limit });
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
    leads: (store, after) => leadsUnder(store, prefix, after),
  };
}

/** The first page is not worth sifting, since it is short and often has all that is wanted. */
async function* leadsUnder(store: Store, prefix: string, after: string, sieve?: WordSieve): AsyncIterable<Lead[]> {
  const { before } = beginningWith(prefix);
  for (let [from, limit] = [justAfter(after.startsWith(prefix) ? after : prefix), PAGE.first]; ; limit = PAGE.later) {
    const [tags = []] = await store.findTags([{ from, before }], limit);
    const sifted = limit === PAGE.first ? undefined : await sieve?.sift(tags);
    yield (sifted?.kept ?? tags).map(leadOf);
    if (tags.length < limit) return;
    from = sifted?.skipTo ?? justAfter(forAnyPredecessor(tags.at(-1) as Tag));
  }
}

/** In the order of the longest word. */
function allWords([longest, ...others]: readonly string[]): Stage {
  const leading = tagged(longest as string);
  return {
    positionOf: (part) =>
      others.every((prefix) => part.tags.some((tag) => tag.startsWith(prefix))) ? leading.positionOf(part) : null,
    async *leads(store, after) {
      const found = await store.findTags(others.map(beginningWith), RARE);
      const [rarest] = found.filter(({ length }) => length < RARE).sort((a, b) => a.length - b.length);
      if (rarest) yield rarest.map((tag) => ({ key: keyIn(tag), position: null }));
      else yield* leadsUnder(store, longest as string, after, new WordSieve(store, others));
    },
  };
}

function leadOf(tag: Tag): Lead {
  const successor = successorIn(tag);
  if (successor === undefined) return { key: keyIn(tag), position: tag };
  return { key: successor, position: forAnyPredecessor(tag), linkedFrom: keyIn(tag) };
}

function later(a: string, b: string): string {
  return compareKeys(a, b) < 0 ? b : a;
}
