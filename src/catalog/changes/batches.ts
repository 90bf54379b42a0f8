/** Reads the next part of a pass: the items to give, with the chains that their answers depend on. */
import { type Item, isListed } from '../../model/items/item.ts';
import { byKey, compareKeys, type Key } from '../../model/keys.ts';
import { Chains } from '../../model/links/chains.ts';
import { reachable } from '../../model/links/frontier.ts';
import type { Node } from '../../model/links/link-graph.ts';
import type { Day } from '../../model/rows/row.ts';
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
import { withAllThatFollows } from '../read/walk.ts';
import { tagsAfter } from './checkpoints.ts';
import type { Position } from './cursor.ts';

export interface Batch {
  /** Sorted by key. */
  items: Item[];
  /** Holds the items and all that their links lead to. */
  chains: Chains;
  /** The most items that were read from any one family without being part of the batch. */
  overhead: number;
  /**
   * The change tags that the items were found by. A cursor within the batch holds them, so any process can read it
   * again.
   */
  tags?: Pick<Position, 'tag' | 'through'>;
  /** Where the next batch begins. The last batch of a pass has none. */
  next: Pick<Position, 'tag' | 'key'> | undefined;
}

/** Reads the next `size` products in key order. A follower who has products already needs the removed ones too. */
export async function readAllProducts(store: Store, day: Day, { from, key }: Position, size: number): Promise<Batch> {
  const found: Item[] = [];
  for await (const page of store.scan({ after: key })) {
    found.push(...page.filter((item) => isListed(item) || (from && item.facts.changed?.gone)));
    if (found.length > size) break;
  }
  const items = found.slice(0, size);
  const chains = new Chains(await withAllThatFollows(store, items), day);
  const next = found.length > size ? { key: items.at(-1)?.key } : undefined;
  return { items, chains, overhead: overheadOf(items, chains), next };
}

/** Reads the items that the next `size` change tags affect, or the rest of the batch that the position lies within. */
export async function readChanged(
  store: Store,
  pass: readonly TagRange[],
  day: Day,
  position: Position,
  size: number,
): Promise<Batch> {
  const { tag = '', key = '' } = position;
  const found = await tagsAfter(store, pass, tag, size + 1);
  const through = position.through ?? found.slice(0, size).at(-1) ?? tag;
  const tags = position.through
    ? await tagsAfter(store, upTo(pass, through), tag, Number.MAX_SAFE_INTEGER)
    : found.slice(0, size);
  const { affected, chains } = await readAffected(store, tags, pass, day);
  const items = affected.filter((item) => compareKeys(item.key, key) > 0).sort(byKey);
  const isLast = found.length <= size && found.every((one) => compareKeys(one, through) <= 0);
  const next = isLast ? undefined : { tag: through };
  return { items, chains, overhead: overheadOf(items, chains), tags: { tag, through }, next };
}

function upTo(ranges: readonly TagRange[], last: Tag): TagRange[] {
  return ranges
    .filter(({ from }) => compareKeys(from, last) <= 0)
    .map((range) => (isWithin(last, range) ? { ...range, before: justAfter(last) } : range));
}

/**
 * A tag affects its own item. If the change shows in chain answers, it also affects every product whose links lead to
 * that item. Such a product is left out if it has a tag of its own in the pass, since that tag brings it.
 */
async function readAffected(
  store: Store,
  tags: readonly Tag[],
  pass: readonly TagRange[],
  day: Day,
): Promise<{ affected: Item[]; chains: Chains }> {
  const [tagged, relinked] = [new Set(tags.map(keyIn)), new Set(tags.filter(isOfChain).map(keyIn))];
  const linked = await store.follow([...relinked], 'both');
  const others = await store.get([...tagged].filter((key) => !relinked.has(key)));
  const chains = new Chains(await withAllThatFollows(store, linked.concat(others)), day);
  const nodesOf = (keys: Set<Key>): Node[] => [...keys].flatMap((key) => chains.node(key) ?? []);
  const hasTagInPass = (item: Item): boolean =>
    changeTagsOf(item).some((tag) => pass.some((range) => isWithin(tag, range)));
  // The change may have made links to the item lead nowhere, and the graph no longer follows those.
  const linking = linked.filter(({ view }) => view.links.some(({ key }) => relinked.has(key))).map(({ key }) => key);
  const starts = nodesOf(new Set([...relinked, ...linking]));
  const nodes = new Set([...nodesOf(tagged), ...reachable(starts, ({ previous }) => previous)]);
  const affected = [...nodes].flatMap(({ item }) =>
    item && (tagged.has(item.key) || (isListed(item) && !hasTagInPass(item))) ? item : [],
  );
  return { affected, chains };
}

function overheadOf(items: readonly Item[], chains: Chains): number {
  const inBatch = new Set(items.map(({ key }) => key));
  const unvisited = new Set(chains.nodes().filter(({ isLinked }) => isLinked));
  let most = 0;
  for (const node of unvisited) {
    const family = [...reachable([node], ({ next, previous }) => next.concat(previous))];
    for (const member of family) unvisited.delete(member);
    most = Math.max(most, family.filter(({ key }) => !inBatch.has(key)).length);
  }
  return most;
}
