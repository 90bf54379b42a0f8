import { throwIfAborted } from '../../model/errors.ts';
import type { Item } from '../../model/items/item.ts';
import { compareKeys, type Key } from '../../model/keys.ts';
import { Chains } from '../../model/links/chains.ts';
import type { Node } from '../../model/links/link-graph.ts';
import type { Day } from '../../model/rows/row.ts';
import type { Store } from '../../stores/store.ts';

/** An item, with its node in a graph that holds everything that its links lead to. */
export interface Visit {
  item: Item;
  node: Node;
  chains: Chains;
}

/** A longer chain is kept in memory. A shorter one is fetched again for each page that has one of its members. */
const LONG_CHAIN = 50;

/**
 * Every item in key order, a page at a time, so that memory follows the long chains and not the catalog. A long chain
 * is fetched whole, in both directions, and kept until its last member has been visited.
 */
export async function* walk(store: Store, day: Day, signal: AbortSignal | undefined): AsyncIterable<Visit[]> {
  const kept = new Map<Key, Chains>();
  for await (const page of store.scan()) {
    throwIfAborted(signal);
    const fresh = page.filter(({ key }) => !kept.has(key));
    const loaded = new Chains(await withAllThatFollows(store, fresh), day);
    yield page.map(({ key }) => {
      const chains = kept.get(key) ?? loaded;
      kept.delete(key);
      const node = chains.node(key) as Node;
      return { item: node.item as Item, node, chains };
    });

    const entrances = longChainsIn(loaded);
    if (entrances.length === 0) continue;
    const long = new Chains(await withAllThatFollows(store, await store.follow(entrances, 'both')), day);
    const visited = (page.at(-1) as Item).key;
    for (const { key, item } of long.nodes()) if (item && compareKeys(key, visited) > 0) kept.set(key, long);
  }
}

/** Adds to the items everything that their links lead to. */
export async function withAllThatFollows(store: Store, items: Item[]): Promise<Item[]> {
  const targets = new Set<Key>();
  for (const { view } of items) for (const link of view.links) targets.add(link.key);
  for (const { key } of items) targets.delete(key);
  return items.concat(await store.follow([...targets], 'forward'));
}

/**
 * Finds one key in each long chain: the last that still has more than `LONG_CHAIN` items ahead of it. Following links
 * both ways from there fetches the whole chain.
 */
function longChainsIn({ groups }: Chains): Key[] {
  const ahead: number[] = [];
  const keys: Key[] = [];
  for (const { members, next } of groups) {
    const lengths = next.map(({ order }) => ahead[order] as number);
    const length = lengths.reduce((sum, one) => sum + one, members.length);
    ahead.push(length);
    if (length > LONG_CHAIN && lengths.every((one) => one <= LONG_CHAIN)) keys.push((members[0] as Node).key);
  }
  return keys;
}
