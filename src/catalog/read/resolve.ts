import { Chains, nextOf } from '../../model/chains.ts';
import { throwIfAborted } from '../../model/errors.ts';
import { reachable } from '../../model/frontier.ts';
import { productWith, stateOf } from '../../model/item.ts';
import { byKey, keyOf } from '../../model/keys.ts';
import { isProduct, type Node, oldestFirst } from '../../model/link-graph.ts';
import type { Ask, Resolution, ResolveOptions, State, StockLine } from '../../model/schemas/index.ts';
import { Ledger } from '../../model/supply/ledger.ts';
import { kitFor, planSupply } from '../../model/supply/plan.ts';
import { dayAt } from '../../model/time.ts';
import type { Services } from '../services.ts';
import { isPossibleSku, suggestionsFor } from './suggestions.ts';

const SKUS_AT_ONCE = 500;

/** One answer for each line, in order. The lines are one order: stock that an earlier line takes is gone. */
export async function resolveAll(
  services: Services,
  asks: readonly Ask[],
  options: ResolveOptions,
): Promise<Resolution[]> {
  const day = dayAt(options.at);
  const warehouse = options.warehouse === undefined ? undefined : keyOf(options.warehouse);
  const ledger = new Ledger(warehouse);
  const resolutions: Resolution[] = [];
  for (let start = 0; start < asks.length; start += SKUS_AT_ONCE) {
    throwIfAborted(options.signal);
    const some = asks.slice(start, start + SKUS_AT_ONCE);
    const keys = some
      .map(({ sku }) => sku)
      .filter(isPossibleSku)
      .map(keyOf);
    const chains = new Chains(await services.store.follow(keys, 'both'), day);
    for (const { sku, quantity = options.quantity } of some) {
      const resolution = await resolveIn(services, chains, sku);
      if (warehouse !== undefined)
        resolution.available = resolution.available.filter((line) => keyOf(line.warehouse) === warehouse);
      if (quantity !== undefined) {
        const node = chains.node(keyOf(sku));
        const plan = node && resolution.state !== 'unknown' ? planSupply(chains, node, quantity, ledger) : null;
        Object.assign(
          resolution,
          { quantity },
          plan ?? { supply: [], short: [{ sku: resolution.sku, quantity, noReplacement: true }] },
        );
      }
      resolutions.push(resolution);
    }
  }
  return resolutions;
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
