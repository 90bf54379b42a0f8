import { setImmediate } from 'node:timers/promises';
import { throwIfAborted } from '../../model/errors.ts';
import type { Item } from '../../model/items/item.ts';
import { recordOf } from '../../model/items/view.ts';
import { byKey, type Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { type Chains, nextOf, stateOfNode } from '../../model/links/chains.ts';
import { reachable } from '../../model/links/frontier.ts';
import { type Node, oldestFirst } from '../../model/links/link-graph.ts';
import type { Link } from '../../model/links/links.ts';
import type { Day } from '../../model/rows/row.ts';
import type { Details, FamilyLink } from '../../model/schemas/index.ts';
import type { ItemReader } from './past.ts';

/**
 * Each round follows links forwards and backwards from the keys that the last one found. A family whose links keep
 * changing direction needs many rounds, and each may fetch the same long chain again, so both are limited.
 */
const LOAD_LIMITS = { rounds: 200, fetched: 5 * LIMITS.familyMembers };

/** Everything that links connect to the keys, in either direction: also the other parts that share a successor. */
export async function loadFamily(
  store: ItemReader,
  starts: Key[],
  signal: AbortSignal | undefined,
): Promise<{ items: Iterable<Item>; isPartial: boolean }> {
  const items = new Map<Key, Item>();
  const asked = new Set<Key>();
  let isPartial = false;
  for (let [keys, round, fetched] = [starts, 0, 0]; keys.length > 0 && !isPartial; round++) {
    if (round > 1) await setImmediate();
    throwIfAborted(signal);
    isPartial = round >= LOAD_LIMITS.rounds || fetched > LOAD_LIMITS.fetched || items.size > LIMITS.familyMembers;
    for (const next of keys) asked.add(next);
    // Whether a member is current depends on all that follows it, so that much is fetched even past the limit.
    const found = await (isPartial
      ? store.follow(
          keys.filter((key) => !items.has(key)),
          'forward',
        )
      : store.follow(keys, 'both'));
    fetched += found.length;
    for (const item of found) items.set(item.key, item);
    const named = new Set(found.flatMap((item) => [item.key, ...item.view.links.map((link) => link.key)]));
    keys = [...named].filter((next) => !asked.has(next));
  }
  return { items: items.values(), isPartial };
}

export function familyOf(chains: Chains, node: Node, day: Day, isPartial: boolean): Details['family'] {
  const around = reachable([node], ({ next, previous }) => next.concat(previous.toSorted(byKey)));
  // The part, its replacements and the way to them come first, so that a hub's many predecessors cannot push them out.
  const nearestFirst = [...new Set([node, ...chains.current(node), ...reachable([node], nextOf), ...around])];
  const nodes = oldestFirst(nearestFirst.slice(0, LIMITS.familyMembers));
  const leftOut = new Set(nearestFirst.slice(LIMITS.familyMembers).map(({ key }) => key));
  return {
    members: nodes.map((member) => ({
      sku: chains.spellingOf(member),
      state: stateOfNode(member),
      isCurrent: chains.isCurrent(member),
      name: member.item?.view.name ?? null,
      stock: recordOf(member.item?.view.stock ?? []),
    })),
    links: nodes.flatMap((old) =>
      old.links.filter(({ key }) => !leftOut.has(key)).map((link) => familyLink(chains, old, link)),
    ),
    upcoming: chains
      .nodes()
      .filter(({ key }) => !leftOut.has(key))
      .sort(byKey)
      .flatMap((old) =>
        chains
          .statedLinks(old)
          .filter(({ from }) => from !== null && from > day)
          .map((link) => familyLink(chains, old, link)),
      ),
    ...((isPartial || leftOut.size > 0) && { isPartial: true }),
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
