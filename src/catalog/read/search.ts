/**
 * A search runs in stages, from an exact SKU down to words of the name, and each stage reads an index in order. A
 * part's *place* is the first stage that it matches, with its tag or key in that stage's index. The place is worked out
 * from the item itself, and an index hit counts only if it lies at that place. So no part comes twice, a stale index
 * row finds nothing, and a place can serve as a cursor while the catalog changes.
 */
import { setImmediate } from 'node:timers/promises';
import { invalidOption, PartlineError, throwIfAborted } from '../../model/errors.ts';
import { type Item, isKnown, isListed, productOf } from '../../model/items/item.ts';
import { byKey, compareKeys, type Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { Chains, stateOfNode } from '../../model/links/chains.ts';
import type { Node } from '../../model/links/link-graph.ts';
import { DEFAULT_MATCHES, type Match, type SearchOptions, type StockLine } from '../../model/schemas/index.ts';
import { ownDocumentOf, searchTagsOf } from '../../model/search/documents.ts';
import { isAfter, roleIn, tagsOf } from '../../model/search/tags.ts';
import { isStorable } from '../../model/text.ts';
import { dayAt } from '../../model/time.ts';
import type { Store } from '../../stores/store.ts';
import { SearchIndex } from '../search-index/search-index.ts';
import type { Services } from '../services.ts';
import { type Indexes, type Part, quickStagesFor, type Stage, slowStagesFor } from './search-stages.ts';

interface Found {
  key: Key;
  /** The number of its stage, and its position there. */
  place: string;
  /** Set for a number that only links name: the key of an item that has such a link. */
  linkedFrom?: Key | undefined;
}

/** The place before all others. */
const START = '0';

export async function search(services: Services, text: string, options: SearchOptions): Promise<Match[]> {
  const { limit = DEFAULT_MATCHES, after, signal } = options;
  if (text.trim().length > LIMITS.searchLength) {
    throw new PartlineError('INVALID_OPTION', `A search may have at most ${LIMITS.searchLength} characters.`);
  }
  const start = after === undefined ? START : placeIn(after);
  if (text.trim() === '' || !isStorable(text)) return [];
  const { store, records } = services;
  const found = await SearchIndex.using(records, (index) => find({ store, index, signal }, text, start, limit));
  return matchesOf(services, found);
}

async function find(indexes: Indexes, text: string, after: string, limit: number): Promise<Found[]> {
  const found: Found[] = [];
  async function fillFrom(stages: readonly Stage[], first: number): Promise<void> {
    for await (const some of inOrder(indexes, stages, first, after)) {
      found.push(...some);
      if (found.length >= limit) return;
      throwIfAborted(indexes.signal);
    }
  }
  const quick = quickStagesFor(text);
  await fillFrom(quick, 0);
  if (found.length < limit) {
    // Every page must have the same stages, so a later one looks at the first match again.
    const [best] = after === START ? found : await find(indexes, text, START, 1);
    await fillFrom([...quick, ...(await slowStagesFor(indexes, text, isWholeNumber(best)))], quick.length);
  }
  return found.slice(0, limit);
}

/** Whether the text was a SKU, or all of another number. */
function isWholeNumber(best: Found | undefined): boolean {
  const [stage, position] = [best?.place[0], best?.place.slice(1) ?? ''];
  return stage === '0' || (stage === '1' && position.startsWith('#') && roleIn(position) !== 'ending');
}

function placeIn(cursor: string): string {
  const place = Buffer.from(cursor, 'base64url').toString();
  if (/^\d./s.test(place) && isStorable(place) && place.length < LIMITS.itemLength) return place;
  throw invalidOption('after', 'That is no cursor of a search; use that of the last match of the page before.');
}

async function* inOrder(
  indexes: Indexes,
  stages: readonly Stage[],
  first: number,
  after: string,
): AsyncIterable<Found[]> {
  for (const [number, stage] of stages.entries()) {
    if (number < Math.max(first, Number(after[0]))) continue;
    let pages = 0;
    for await (const hits of stage.hits(indexes, number === Number(after[0]) ? after.slice(1) : '')) {
      const parts = await partsOf(indexes.store, [...new Set(hits.map(({ key }) => key))]);
      const found = hits.flatMap(({ key, position }) => {
        const part = parts.get(key);
        const place = part ? placeOf(part, stages) : null;
        const isHere = position === null ? place?.startsWith(`${number}`) : place === number + position;
        return place !== null && isHere && isAfter(place, after) ? { key, place, linkedFrom: part?.linkedFrom } : [];
      });
      yield [...new Map(found.map((one) => [one.key, one])).values()].sort((a, b) => compareKeys(a.place, b.place));
      // A search for two common words may read many pages. SQLite's calls are synchronous, so let other requests run.
      if (++pages > 1) await setImmediate();
    }
  }
}

/** What the items say of some numbers now. One that is neither an item's nor named by a link is left out. */
async function partsOf(store: Store, keys: readonly Key[]): Promise<Map<Key, Part & Pick<Found, 'linkedFrom'>>> {
  const parts: Awaited<ReturnType<typeof partsOf>> = new Map();
  for (const item of keys.length === 0 ? [] : (await store.get(keys)).filter(isKnown)) {
    const tags = [...tagsOf(item), ...searchTagsOf(ownDocumentOf(item))];
    parts.set(item.key, { key: item.key, isListed: isListed(item), tags });
  }
  const others = new Set(keys.filter((key) => !parts.has(key)));
  for (const item of others.size === 0 ? [] : (await store.follow([...others], 'both')).sort(byKey)) {
    for (const { key } of item.view.links) {
      if (others.delete(key)) parts.set(key, { key, isListed: false, tags: searchTagsOf(key), linkedFrom: item.key });
    }
  }
  return parts;
}

function placeOf(part: Part, stages: readonly Stage[]): string | null {
  for (const [number, stage] of stages.entries()) {
    const position = stage.positionOf(part);
    if (position) return number + position;
  }
  return null;
}

async function matchesOf({ store, archive }: Services, found: readonly Found[]): Promise<Match[]> {
  const keys = found.flatMap(({ key, linkedFrom }) => [key, linkedFrom ?? key]);
  const chains = new Chains(await store.follow([...new Set(keys)], 'forward'), dayAt(undefined));
  const whole = await archive.complete(found.flatMap(({ key }) => chains.node(key)?.item ?? []));
  return found.flatMap(({ key, place }) => {
    const node = chains.node(key);
    if (!node || stateOfNode(node) === 'unknown') return [];
    const item = whole.get(key) ?? node.item;
    const current = chains.meetsCollision(node) ? [] : chains.current(node, LIMITS.exportedAnswers);
    return {
      ...(item?.view.isProduct && productOf(item, chains.day)),
      sku: chains.spellingOf(node),
      state: stateOfNode(node),
      current: chains.spell(current, node),
      currentStock: current.flatMap(stockOf),
      cursor: Buffer.from(place).toString('base64url'),
    };
  });
}

function stockOf({ item }: Node): StockLine[] {
  const { sku, stock } = (item as Item).view;
  return stock.flatMap(({ name, value }) =>
    value > 0 ? { sku: sku as string, warehouse: name, quantity: value } : [],
  );
}
