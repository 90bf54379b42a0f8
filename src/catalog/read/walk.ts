import { Chains } from '../../model/chains.ts';
import { throwIfAborted } from '../../model/errors.ts';
import type { Item } from '../../model/item.ts';
import type { Key } from '../../model/keys.ts';
import type { Node } from '../../model/link-graph.ts';
import type { Day } from '../../model/row.ts';
import type { Store } from '../../stores/store.ts';

/** An item in a graph that holds all that its links lead to. */
export interface Visit {
  item: Item;
  node: Node;
  chains: Chains;
}

/** Ordinary chains make a page's graph a few times its size. */
const LONG_CHAIN_RATIO = 4;

/** Every item in key order, a page at a time, so that memory follows the longest chain and not the catalog. */
export async function* walk(store: Store, day: Day, signal: AbortSignal | undefined): AsyncIterable<Visit[]> {
  let longChains = new Chains([], day);
  for await (const page of store.scan()) {
    throwIfAborted(signal);
    const kept = longChains;
    const fresh = page.filter(({ key }) => !kept.node(key)?.item);
    const targets = new Set<Key>();
    for (const { view } of fresh) for (const link of view.links) targets.add(link.key);
    for (const { key } of fresh) targets.delete(key);
    const loaded = new Chains(fresh.concat(await store.follow([...targets], 'forward')), day);
    // Without this, every page would fetch a very long chain again.
    if (loaded.size > Math.max(kept.size, LONG_CHAIN_RATIO * page.length)) longChains = loaded;
    yield page.map(({ key }) => {
      const chains = kept.node(key)?.item ? kept : loaded;
      const node = chains.node(key) as Node;
      return { item: node.item as Item, node, chains };
    });
  }
}
