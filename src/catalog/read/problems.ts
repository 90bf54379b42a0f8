import { stateOf } from '../../model/item.ts';
import { byKey, compareKeys, type Key } from '../../model/keys.ts';
import { isProduct } from '../../model/link-graph.ts';
import type { Day } from '../../model/row.ts';
import type { Store } from '../../stores/store.ts';
import type { Problem } from '../types.ts';
import { type Visit, walk } from './walk.ts';

/** So many parts with one successor often mean a placeholder that was read as a number. */
const HUB_SIZE = 50;
const NAMES_IN_MESSAGE = 10;

/** In key order, and then the hubs. */
export async function* problems(store: Store, day: Day, signal: AbortSignal | undefined): AsyncIterable<Problem> {
  const replaced = new Map<Key, number>();
  const hubs = new Map<Key, string>();
  for await (const visits of walk(store, day, signal)) {
    for (const visit of visits) {
      for (const problem of problemsOf(visit)) yield problem;
      for (const next of visit.node.next) {
        const count = (replaced.get(next.key) ?? 0) + 1;
        replaced.set(next.key, count);
        if (count === HUB_SIZE) hubs.set(next.key, visit.chains.spellingOf(next, visit.node));
      }
    }
  }
  for (const [key, sku] of [...hubs].sort(([a], [b]) => compareKeys(a, b))) {
    yield { kind: 'hub', sku, related: [], message: `${sku} replaces ${replaced.get(key)} parts` };
  }
}

function problemsOf({ item, node, chains }: Visit): Problem[] {
  const found: Problem[] = [];
  const sku = chains.spellingOf(node);
  const { members } = node.group;
  // A loop is reported once, at its first key.
  if (members.length > 1 && members.every(({ key }) => compareKeys(key, node.key) >= 0)) {
    const loop = chains.spell(members.toSorted(byKey), node);
    found.push({ kind: 'loop', sku, related: loop.slice(1), message: `${some(loop)} replace each other in a loop` });
  }
  if (stateOf(item) === 'discontinued' && !chains.hasCurrent(node) && chains.successors(node).length === 0) {
    found.push({ kind: 'dead-end', sku, related: [], message: `${sku} is discontinued and has no replacement` });
  }
  for (const missing of chains.spell(
    node.next.filter((next) => !isProduct(next)),
    node,
  )) {
    const message = `${sku} is replaced by ${missing}, which is not in the catalog`;
    found.push({ kind: 'missing-successor', sku, related: [missing], message });
  }
  return found;
}

function some(skus: readonly string[]): string {
  const more = skus.length - NAMES_IN_MESSAGE;
  return skus.slice(0, NAMES_IN_MESSAGE).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
