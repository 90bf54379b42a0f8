/** The ways in which a text can match, the best first, and the index that serves each. The text has no wildcards. */

import { compareKeys, type Key, keyOf, looseKeyOf, sortKeys } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { batchesOf } from '../../model/lists.ts';
import { IN_BRAND, IN_NAME, insidePattern, NUMBERS, VOCABULARY } from '../../model/search/documents.ts';
import {
  beginningWith,
  isAfter,
  justAfter,
  keyIn,
  numberPrefix,
  type Tag,
  type TagRange,
  truncated,
} from '../../model/search/tags.ts';
import { LEAST_STEM, termsOf } from '../../model/search/words.ts';
import { dayAt } from '../../model/time.ts';
import type { Store } from '../../stores/store.ts';
import { distinctInOrder, type SearchIndex } from '../search-index/search-index.ts';
import { WordSieve } from './word-sieve.ts';

const PAGE = { first: 32, later: 512 };
/**
 * If fewer names than this have one of the words, it is quicker to check them all than to page through the longest
 * word.
 */
const RARE = 256;
/** Scanning this many numbers takes about as long as the other stages, so even a search for a known number may. */
const QUICKLY_SCANNED = 50_000;

export interface Indexes {
  store: Store;
  index: SearchIndex;
  signal: AbortSignal | undefined;
}

export interface Part {
  key: Key;
  isListed: boolean;
  tags: readonly Tag[];
}

/** A part that the index proposes. Its item decides whether it matches. */
interface Hit {
  key: Key;
  /** Its position in the stage's index. It is `null` if the stage gives all its hits in one page, in no order. */
  position: string | null;
}

export interface Stage {
  /** The part's position among this stage's matches, or `null` if it does not match in this way. */
  positionOf(part: Part): string | null;
  /**
   * Gives pages of hits in the order of their positions. They include every hit after `after`, and may include earlier
   * ones.
   */
  hits(indexes: Indexes, after: string): AsyncIterable<Hit[]>;
}

/** The stages that read only what matches. */
export function quickStagesFor(text: string): Stage[] {
  const [key, number] = [keyOf(text), numberPrefix(text)];
  if (number === null) return [sameSku(key), skuBeginning(key)];
  const inNames = allWords(longestFirst(text).map((term) => [IN_NAME + term]));
  return [sameSku(key), numbered(`${number}!`), skuBeginning(key), numbered(number), inNames];
}

/** The stages that scan the index, and so only fill a page that the quick ones leave short. */
export async function slowStagesFor(indexes: Indexes, text: string, isKnownNumber: boolean): Promise<Stage[]> {
  const loose = looseKeyOf(keyOf(text));
  if (loose === '') return [];
  const terms = isKnownNumber ? [] : longestFirst(text);
  const others = await Promise.all(terms.map((term) => otherPrefixesOf(indexes, term)));
  // Without any, the stage would only go through the names again.
  const prefixes = others.flat().length === 0 ? [] : terms.map((term, at) => [IN_NAME + term, ...(others[at] ?? [])]);
  const isScanned = indexes.index.size <= (isKnownNumber ? QUICKLY_SCANNED : LIMITS.scannedNumbers);
  // A few characters lie inside too many numbers by chance.
  const atGroupStart = isKnownNumber || loose.length < LEAST_STEM;
  return [
    allWords(prefixes.map(sortKeys)),
    ...(isScanned ? [insideNumbers(insidePattern(truncated(loose), { atGroupStart }))] : []),
  ];
}

function longestFirst(text: string): string[] {
  return [...new Set(termsOf(text).map(truncated))].sort((a, b) => b.length - a.length || compareKeys(a, b));
}

/** Where a term is found other than at the start of a name's word: in brands, and inside the shortest compounds. */
async function otherPrefixesOf({ index, signal }: Indexes, term: string): Promise<string[]> {
  const inBrands = (await index.findTags([beginningWith(IN_BRAND + term)], 1)).flat().map(() => IN_BRAND + term);
  if (term.length < LEAST_STEM || !/^\p{L}/u.test(term)) return inBrands;
  const words: string[] = [];
  for await (const tags of index.scan(beginningWith(VOCABULARY), new RegExp(term, 'u'), signal)) {
    words.push(...tags.map(keyIn).filter((word) => !word.startsWith(term)));
  }
  const compounds = [...new Set(words)].sort((a, b) => a.length - b.length).slice(0, LIMITS.compoundWords);
  return inBrands.concat(compounds.map((word) => `${IN_NAME}${word}!`));
}

function sameSku(key: Key): Stage {
  return {
    positionOf: (part) => (part.key === key ? key : null),
    async *hits() {
      yield [{ key, position: key }];
    },
  };
}

/** Tags have no leading zeros, so only the list of SKUs finds what begins with `AL-0`. */
function skuBeginning(start: Key): Stage {
  return {
    positionOf: ({ key, isListed }) => (isListed && key.startsWith(start) ? key : null),
    async *hits({ store }, after) {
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

/** The store has the tags of whole numbers, and the search index those of successors and of endings. */
function numbered(prefix: string): Stage {
  return {
    positionOf: ({ tags }) => firstOf(tags, (tag) => tag.startsWith(prefix)),
    hits: ({ store, index }, after) =>
      hitsUnder(prefix, after, async (range, limit) => {
        const found = await Promise.all([store.findTags([range], limit), index.findTags([range], limit)]);
        return distinctInOrder(found.flat()).slice(0, limit);
      }),
  };
}

/**
 * Matches the parts that have a tag for every term of the search, with any of that term's prefixes. They come in the index
 * order of the first term.
 */
function allWords([leading = [], ...others]: readonly (readonly string[])[]): Stage {
  const isUnder = (prefixes: readonly string[]) => (tag: Tag) => prefixes.some((prefix) => tag.startsWith(prefix));
  return {
    positionOf: ({ tags }) =>
      others.every((prefixes) => tags.some(isUnder(prefixes))) ? firstOf(tags, isUnder(leading)) : null,
    async *hits({ index }, after) {
      for (const prefixes of others) {
        const tags = (await index.findTags(prefixes.map(beginningWith), RARE)).flat();
        if (tags.length < RARE) return yield tags.map((tag) => ({ key: keyIn(tag), position: null }));
      }
      const sieve = new WordSieve(index, others);
      const read: ReadTags = async (range, limit) => (await index.findTags([range], limit)).flat();
      for (const prefix of leading) yield* hitsUnder(prefix, after, read, sieve);
    },
  };
}

function insideNumbers(pattern: RegExp): Stage {
  return {
    positionOf: ({ tags }) => firstOf(tags, (tag) => tag.startsWith(NUMBERS) && pattern.test(tag)),
    async *hits({ index, signal }, after) {
      const range = { ...beginningWith(NUMBERS), from: later(NUMBERS, after) };
      for await (const tags of index.scan(range, pattern, signal)) {
        for (const page of batchesOf(tags, PAGE.first)) yield page.map(hitOf);
      }
    },
  };
}

type ReadTags = (range: TagRange, limit: number) => Promise<Tag[]>;

/** The first page is not filtered, since it is short and often holds all the matches that are wanted. */
async function* hitsUnder(prefix: string, after: string, read: ReadTags, sieve?: WordSieve): AsyncIterable<Hit[]> {
  const { before } = beginningWith(prefix);
  for (let [from, limit] = [justAfter(later(prefix, after)), PAGE.first]; isAfter(before, from); limit = PAGE.later) {
    const tags = await read({ from, before }, limit);
    const filtered = limit === PAGE.first ? undefined : await sieve?.filter(tags);
    yield (filtered?.kept ?? tags).map(hitOf);
    if (tags.length < limit) return;
    from = filtered?.skipTo ?? justAfter(tags.at(-1) as Tag);
  }
}

function firstOf(tags: readonly Tag[], matches: (tag: Tag) => boolean): Tag | null {
  return tags.filter(matches).sort(compareKeys)[0] ?? null;
}

function hitOf(tag: Tag): Hit {
  return { key: keyIn(tag), position: tag };
}

function later(a: string, b: string): string {
  return compareKeys(a, b) < 0 ? b : a;
}
