import { Chains, nextOf } from '../../model/chains.ts';
import { reachable } from '../../model/frontier.ts';
import { productWith, stateOf } from '../../model/item.ts';
import { byKey, keyOf } from '../../model/keys.ts';
import { isProduct, type Node, oldestFirst } from '../../model/link-graph.ts';
import type { State } from '../../model/product.ts';
import type { Day } from '../../model/row.ts';
import { kitFor } from '../../model/supply/plan.ts';
import type { Store } from '../../stores/store.ts';
import type { Services } from '../services.ts';
import type { Resolution, StockLine } from '../types.ts';
import { isPossibleSku, suggestionsFor } from './suggestions.ts';

/** All that the answers for these SKUs depend on, in one call to the store. */
export async function loadChains(store: Store, skus: readonly string[], day: Day): Promise<Chains> {
  return new Chains(await store.follow(skus.filter(isPossibleSku).map(keyOf), 'both'), day);
}

export async function resolveIn({ store, archive }: Services, chains: Chains, sku: string): Promise<Resolution> {
  const node = chains.node(keyOf(sku));
  if (!node || stateOfNode(node) === 'unknown') return unknown(sku.trim(), await suggestionsFor(store, sku));

  const item = node.item?.view.isArchived ? await archive.completeOne(node.item) : node.item;
  const answers = chains.answers(node);
  const following = [...reachable([node], nextOf)];
  const loops = new Set(following.map(({ group }) => group).filter(({ members }) => members.length > 1));
  const current = new Set(chains.current(node));
  const via = following.filter((other) => other !== node && !current.has(other) && chains.hasCurrent(other));
  return {
    sku: chains.spellingOf(node),
    state: stateOfNode(node),
    product: item?.view.isProduct ? productWith(item, answers) : null,
    predecessors: chains.spell(chains.predecessors(node), node),
    successors: answers.successors,
    current: answers.current,
    latest: answers.latest,
    available: following.toSorted(byKey).flatMap(stockOf),
    via: chains.spell(oldestFirst(via), node),
    loops: [...loops].map(({ members }) => chains.spell(members.toSorted(byKey), node)),
    kit: kitFor(chains, node, following),
    suggestions: [],
  };
}

export function stateOfNode(node: Node): State {
  if (node.item && isProduct(node)) return stateOf(node.item);
  return node.isLinked ? 'mentioned' : 'unknown';
}

function stockOf({ item }: Node): StockLine[] {
  const stock = item?.view.stock.filter(({ value }) => value > 0) ?? [];
  return stock.map(({ name, value }) => ({ sku: item?.view.sku as string, warehouse: name, quantity: value }));
}

function unknown(sku: string, suggestions: string[]): Resolution {
  const answers = { predecessors: [], successors: [], current: [], latest: [] };
  return {
    sku,
    state: 'unknown',
    product: null,
    ...answers,
    available: [],
    via: [],
    loops: [],
    kit: null,
    suggestions,
  };
}
