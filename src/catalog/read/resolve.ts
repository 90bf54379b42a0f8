import { DEFAULT_SOURCE } from '../../feeds/feed.ts';
import { Chains, nextOf } from '../../model/chains.ts';
import { throwIfAborted } from '../../model/errors.ts';
import { reachable } from '../../model/frontier.ts';
import { type Item, productWith, stateOf } from '../../model/item.ts';
import { byKey, keyOf } from '../../model/keys.ts';
import { isCollision, isProduct, type Node, oldestFirst } from '../../model/link-graph.ts';
import { offersOf, sellingOffersOf } from '../../model/offers.ts';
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
      if (quantity !== undefined)
        Object.assign(resolution, { quantity }, planFor(chains, resolution, quantity, ledger));
      resolutions.push(resolution);
    }
  }
  return resolutions;
}

function planFor(
  chains: Chains,
  { sku, state, collision }: Resolution,
  quantity: number,
  ledger: Ledger,
): Partial<Resolution> {
  if (state === 'unknown') return { supply: [], short: [{ sku, quantity, noReplacement: true }], orderFrom: [] };
  if (collision) return { supply: [], short: [], orderFrom: [] };
  const plan = planSupply(chains, chains.node(keyOf(sku)) as Node, quantity, ledger);
  const toOrder = plan.planProblem ? [] : plan.short.filter(({ noReplacement }) => !noReplacement);
  const orderFrom = toOrder.flatMap((line) =>
    sellingOffersOf(chains.node(keyOf(line.sku))?.item as Item).map(({ source, price, currency }) => {
      return { sku: line.sku, source, price, currency };
    }),
  );
  // Without a name or a price, an offer tells nobody anything.
  return { ...plan, orderFrom: orderFrom.filter(({ source, price }) => source !== DEFAULT_SOURCE || price !== null) };
}

export async function resolveIn({ store, archive }: Services, chains: Chains, sku: string): Promise<Resolution> {
  const node = chains.node(keyOf(sku));
  if (!node || stateOfNode(node) === 'unknown') return unknown(sku.trim(), await suggestionsFor(store, sku));

  const item = node.item?.view.isArchived ? await archive.completeOne(node.item) : node.item;
  const answers = chains.answers(node);
  const following = [...reachable([node], nextOf)];
  const resolution: Resolution = {
    ...unknown('', []),
    sku: chains.spellingOf(node),
    state: stateOfNode(node),
    product: item?.view.isProduct ? productWith(item, answers) : null,
    predecessors: chains.spell(chains.predecessors(node), node),
    ...answers,
    loops: loopsAmong(chains, following, node),
  };
  if (chains.meetsCollision(node)) {
    const collisions = following.filter(isCollision).sort(byKey);
    return {
      ...resolution,
      collision: await conflictingOffers(
        archive,
        collisions.map((one) => one.item as Item),
      ),
    };
  }
  const current = new Set(chains.current(node));
  const via = following.filter((other) => other !== node && !current.has(other) && chains.hasCurrent(other));
  resolution.available = following.toSorted(byKey).flatMap(stockOf);
  resolution.via = chains.spell(oldestFirst(via), node);
  resolution.kit = kitFor(chains, node, following);
  return resolution;
}

async function conflictingOffers(
  archive: Services['archive'],
  items: readonly Item[],
): Promise<Resolution['collision']> {
  const whole = await archive.complete(items);
  return items.flatMap(({ key, view }, at) =>
    offersOf(whole.get(key) ?? (items[at] as Item))
      .filter(({ source }) => view.collision.includes(source))
      .map((offer) => ({ sku: view.sku as string, ...offer })),
  );
}

export function loopsAmong(chains: Chains, nodes: Iterable<Node>, asked?: Node): string[][] {
  const loops = new Set([...nodes].map(({ group }) => group).filter(({ members }) => members.length > 1));
  return [...loops].map(({ members }) => members.toSorted(byKey).map((member) => chains.spellingOf(member, asked)));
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
    collision: null,
    suggestions,
  };
}
