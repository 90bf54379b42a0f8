/** The change feed: a page of products as they are now, for each number whose export may differ from a follower's. */
import { setTimeout as sleep } from 'node:timers/promises';
import { throwIfAborted } from '../../model/errors.ts';
import { type Item, isListed } from '../../model/items/item.ts';
import { byKey, compareKeys } from '../../model/keys.ts';
import { Chains } from '../../model/links/chains.ts';
import { reachable } from '../../model/links/frontier.ts';
import type { Node } from '../../model/links/link-graph.ts';
import type { Day } from '../../model/rows/row.ts';
import type { ChangedProduct, ChangedProducts, ChangesOptions } from '../../model/schemas/index.ts';
import {
  changeTagsOf,
  isOfChain,
  isWithin,
  justAfter,
  keyIn,
  type Tag,
  type TagRange,
} from '../../model/search/tags.ts';
import type { Store } from '../../stores/store.ts';
import { exportedProduct } from '../read/export.ts';
import { withAllThatFollows } from '../read/walk.ts';
import type { Services } from '../services.ts';
import { cursorOf, type Moment, type Position, positionIn } from './cursor.ts';
import { momentOf, rangesBetween, tagsAfter } from './moments.ts';

const DEFAULT_PAGE = 1000;
const LOOK_EVERY_MS = 500;

interface Stretch {
  /** By key. */
  items: Item[];
  /** Where the pass goes on; missing at its end. */
  rest?: Pick<Position, 'tag' | 'key' | 'through'> | undefined;
}

export async function changes(services: Services, options: ChangesOptions): Promise<ChangedProducts> {
  const { limit = DEFAULT_PAGE, wait = 0, signal } = options;
  const deadline = performance.now() + wait * 1000;
  for (let { after } = options; ; ) {
    throwIfAborted(signal);
    const page = await pageAfter(services, after, limit);
    if (page.changes.length > 0 || (!page.more && performance.now() >= deadline)) return page;
    if (!page.more) await sleep(Math.min(LOOK_EVERY_MS, deadline - performance.now()));
    after = page.cursor;
  }
}

async function pageAfter(
  { store, journal }: Services,
  after: string | undefined,
  limit: number,
): Promise<ChangedProducts> {
  const view = await journal.read();
  const position = after === undefined ? {} : await positionIn(view, after);
  const { from, to = await momentOf(store, view) } = position;
  const { items, rest } = await (from
    ? nextChanged(store, rangesBetween(from, to), to.day, position, limit)
    : nextProducts(store, position, limit));
  // A pass that began in an earlier call knows nothing of what has happened since.
  const isBehind = position.to !== undefined && !isStill(to, await momentOf(store, view));
  return {
    changes: await linesFor(store, items, to.day, from !== undefined),
    cursor: await cursorOf(view, rest ? { from, to, ...rest } : { from: to }),
    more: rest !== undefined || isBehind,
  };
}

function isStill(then: Moment, now: Moment): boolean {
  return rangesBetween(then, now).length === 0;
}

async function nextProducts(store: Store, { key }: Position, limit: number): Promise<Stretch> {
  const items: Item[] = [];
  for await (const page of store.scan({ after: key })) {
    items.push(...page.filter(isListed));
    if (items.length > limit) return { items: items.slice(0, limit), rest: { key: items[limit - 1]?.key } };
  }
  return { items };
}

async function nextChanged(store: Store, ranges: TagRange[], day: Day, at: Position, limit: number): Promise<Stretch> {
  const { tag = '', key = '' } = at;
  const found = await tagsAfter(store, ranges, tag, limit + 1);
  const through = at.through ?? found.slice(0, limit).at(-1) ?? tag;
  const tags = at.through
    ? await tagsAfter(store, upTo(ranges, through), tag, Number.MAX_SAFE_INTEGER)
    : found.slice(0, limit);
  const items = (await itemsBehind(store, tags, ranges, day)).filter((item) => compareKeys(item.key, key) > 0);
  if (items.length > limit) return { items: items.slice(0, limit), rest: { tag, through, key: items[limit - 1]?.key } };
  const isLast = found.length <= limit && found.every((one) => compareKeys(one, through) <= 0);
  return { items, rest: isLast ? undefined : { tag: through } };
}

function upTo(ranges: readonly TagRange[], last: Tag): TagRange[] {
  return ranges
    .filter(({ from }) => compareKeys(from, last) <= 0)
    .map((range) => (isWithin(last, range) ? { ...range, before: justAfter(last) } : range));
}

/** The tagged items and, where a chain has changed, all that lead to them and have no tag of their own in the pass. */
async function itemsBehind(store: Store, tags: readonly Tag[], pass: readonly TagRange[], day: Day): Promise<Item[]> {
  const [tagged, relinked] = [new Set(tags.map(keyIn)), new Set(tags.filter(isOfChain).map(keyIn))];
  const around = await store.follow([...relinked], 'both');
  const chains = new Chains(around.concat(await store.get([...tagged].filter((key) => !relinked.has(key)))), day);
  const nodesOf = (keys: Set<string>): Node[] => [...keys].flatMap((key) => chains.node(key) ?? []);
  const isInPass = (item: Item): boolean =>
    changeTagsOf(item).some((tag) => pass.some((range) => isWithin(tag, range)));
  return [...new Set([...nodesOf(tagged), ...reachable(nodesOf(relinked), ({ previous }) => previous)])]
    .flatMap(({ item }) => (item && (tagged.has(item.key) || (isListed(item) && !isInPass(item))) ? item : []))
    .sort(byKey);
}

/** What is gone comes first, so that a mirror which ignores letter case ends with the product. */
async function linesFor(store: Store, items: readonly Item[], day: Day, tellsGone: boolean): Promise<ChangedProduct[]> {
  const chains = new Chains(await withAllThatFollows(store, items.filter(isListed)), day);
  return items.flatMap((item) => {
    const lines: ChangedProduct[] = ((tellsGone && item.facts.changed?.gone) || []).map((sku) => ({
      sku,
      product: null,
    }));
    if (!isListed(item)) return lines;
    const product = exportedProduct(item, chains.node(item.key) as Node, chains);
    return [...lines, { sku: product.sku, product }];
  });
}
