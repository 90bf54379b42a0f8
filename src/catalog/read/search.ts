/**
 * A search runs in stages, from an exact SKU down to words of the name, and each stage reads an index in order. A
 * part's *place* is the first stage that it matches, with its tag or key in that stage's index. The place is worked out
 * from the item itself, and an index hit counts only if it lies at that place. So no part comes twice, a stale index
 * row finds nothing, and a place can serve as a cursor while the catalog changes.
 */
import { setImmediate } from 'node:timers/promises';
import { invalidOption, PartlineError, throwIfAborted } from '../../model/errors.ts';
import { type Item, isListed, productOf } from '../../model/items/item.ts';
import { compareKeys } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { Chains, stateOfNode } from '../../model/links/chains.ts';
import type { Node } from '../../model/links/link-graph.ts';
import { DEFAULT_MATCHES, type Match, type SearchOptions, type StockLine } from '../../model/schemas/index.ts';
import { isKnown, successorIn, tagsOf, tagsOfSuccessor } from '../../model/search/tags.ts';
import { isStorable } from '../../model/text.ts';
import { dayAt } from '../../model/time.ts';
import type { Store } from '../../stores/store.ts';
import type { Services } from '../services.ts';
import { type Hit, type Part, type Stage, stagesFor } from './search-stages.ts';

interface Found extends Hit {
  /** The number of its stage, and its position there. */
  place: string;
}

export async function search(services: Services, text: string, options: SearchOptions): Promise<Match[]> {
  const { limit = DEFAULT_MATCHES, after, signal } = options;
  if (text.trim().length > LIMITS.searchLength) {
    throw new PartlineError('INVALID_OPTION', `A search may have at most ${LIMITS.searchLength} characters.`);
  }
  const start = after === undefined ? '0' : placeIn(after);
  if (text.trim() === '' || !isStorable(text)) return [];
  const found: Found[] = [];
  for await (const some of inOrder(services.store, stagesFor(text), start)) {
    found.push(...some);
    if (found.length >= limit) break;
    throwIfAborted(signal);
  }
  return matchesOf(services, found.slice(0, limit));
}

function placeIn(cursor: string): string {
  const place = Buffer.from(cursor, 'base64url').toString();
  if (/^\d./s.test(place) && isStorable(place) && place.length < 1000) return place;
  throw invalidOption('after', 'That is no cursor of a search; use that of the last match of the page before.');
}

async function* inOrder(store: Store, stages: readonly Stage[], after: string): AsyncIterable<Found[]> {
  for (const [number, stage] of stages.entries()) {
    if (number < Number(after[0])) continue;
    let pages = 0;
    for await (const hits of stage.hits(store, number === Number(after[0]) ? after.slice(1) : '')) {
      const items = new Map((await store.get(hits.map(({ key }) => key))).map((item) => [item.key, item]));
      const found = hits.flatMap((hit) => {
        const place = placeOf(partOf(hit, items.get(hit.key)), stages);
        const isHere = hit.position === null ? place?.startsWith(`${number}`) : place === number + hit.position;
        return place !== null && isHere && compareKeys(place, after) > 0 ? { ...hit, place } : [];
      });
      yield [...new Map(found.map((one) => [one.key, one])).values()].sort((a, b) => compareKeys(a.place, b.place));
      // A search for two common words may read many pages. SQLite's calls are synchronous, so let other requests run.
      if (++pages > 1) await setImmediate();
    }
  }
}

function partOf({ key, linkedFrom }: Hit, item: Item | undefined): Part | null {
  if (item && isKnown(item)) {
    return { key, isListed: isListed(item), tags: tagsOf(item).filter((tag) => successorIn(tag) === undefined) };
  }
  return linkedFrom === undefined ? null : { key, isListed: false, tags: tagsOfSuccessor(key) };
}

function placeOf(part: Part | null, stages: readonly Stage[]): string | null {
  for (const [number, stage] of stages.entries()) {
    const position = part && stage.positionOf(part);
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
