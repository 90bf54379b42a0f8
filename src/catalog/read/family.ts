import { Chains } from '../../model/chains.ts';
import { throwIfAborted } from '../../model/errors.ts';
import { reachable } from '../../model/frontier.ts';
import type { Item } from '../../model/item.ts';
import { byKey, type Key } from '../../model/keys.ts';
import { type Node, oldestFirst } from '../../model/link-graph.ts';
import type { Link } from '../../model/links.ts';
import type { Day } from '../../model/row.ts';
import type { Details, FamilyLink } from '../../model/schemas/index.ts';
import { recordOf } from '../../model/view.ts';
import type { Store } from '../../stores/store.ts';
import { stateOfNode } from './resolve.ts';

/** Everything that links connect to a key, in either direction: also the other parts that share its successor. */
export async function loadFamily(store: Store, key: Key, day: Day, signal: AbortSignal | undefined): Promise<Chains> {
  const items = new Map<Key, Item>();
  const asked = new Set<Key>();
  for (let keys = [key]; keys.length > 0; ) {
    throwIfAborted(signal);
    for (const next of keys) asked.add(next);
    const found = await store.follow(keys, 'both');
    for (const item of found) items.set(item.key, item);
    const named = new Set(found.flatMap((item) => [item.key, ...item.view.links.map((link) => link.key)]));
    keys = [...named].filter((next) => !asked.has(next));
  }
  return new Chains(items.values(), day);
}

export function familyOf(chains: Chains, node: Node, day: Day): Details['family'] {
  const nodes = oldestFirst([...reachable([node], ({ next, previous }) => next.concat(previous))]);
  return {
    members: nodes.map((member) => ({
      sku: chains.spellingOf(member),
      state: stateOfNode(member),
      isCurrent: chains.isCurrent(member),
      name: member.item?.view.name ?? null,
      stock: recordOf(member.item?.view.stock ?? []),
    })),
    links: nodes.flatMap((old) => old.links.map((link) => familyLink(chains, old, link))),
    upcoming: chains
      .nodes()
      .sort(byKey)
      .flatMap((old) =>
        (old.item?.view.links ?? [])
          .filter(({ from }) => from !== null && from > day)
          .map((link) => familyLink(chains, old, link)),
      ),
  };
}

function familyLink(chains: Chains, old: Node, { key, quantity, kind, twoWay, from, until }: Link): FamilyLink {
  return {
    old: chains.spellingOf(old),
    new: chains.spellingOf(chains.node(key) as Node),
    quantity,
    kind,
    twoWay,
    from,
    until,
  };
}
