import { DEFAULT_SOURCE } from '../../feeds/feed.ts';
import { Chains, stateOfNode } from '../../model/chains.ts';
import { throwIfAborted } from '../../model/errors.ts';
import { type Item, productWith } from '../../model/item.ts';
import { byKey, keyOf } from '../../model/keys.ts';
import { type Group, isCollision, type Node, oldestFirst } from '../../model/link-graph.ts';
import { offersOf, sellingOffersOf } from '../../model/offers.ts';
import type { Ask, Resolution, ResolveOptions } from '../../model/schemas/index.ts';
import { availableFor } from '../../model/supply/available.ts';
import { Ledger } from '../../model/supply/ledger.ts';
import { kitFor, planSupply } from '../../model/supply/plan.ts';
import { Prospect } from '../../model/supply/prospect.ts';
import { replacementFor } from '../../model/supply/replacement.ts';
import { dayAt } from '../../model/time.ts';
import type { Services } from '../services.ts';
import { Allowance } from './allowance.ts';
import { isPossibleSku, suggestionsFor } from './suggestions.ts';
import { checkWarehouse } from './warehouses.ts';

const SKUS_AT_ONCE = 500;

/** One answer for each line, in order. The lines are one order: stock that an earlier line takes is gone. */
export async function resolveAll(
  services: Services,
  asks: readonly Ask[],
  options: ResolveOptions,
): Promise<Resolution[]> {
  const day = dayAt(options.at);
  const { warehouse } = options;
  const ledger = new Ledger(warehouse === undefined ? undefined : keyOf(warehouse));
  const allowance = new Allowance(asks.length);
  const resolutions: Resolution[] = [];
  for (let start = 0; start < asks.length; start += SKUS_AT_ONCE) {
    throwIfAborted(options.signal);
    const some = asks.slice(start, start + SKUS_AT_ONCE);
    const keys = some
      .map(({ sku }) => sku)
      .filter(isPossibleSku)
      .map(keyOf);
    const items = await services.store.follow(keys, 'both');
    if (warehouse !== undefined && start === 0) await checkWarehouse(services, warehouse, items);
    const chains = new Chains(items, day);
    ledger.steps += items.length;
    for (const { sku, quantity = options.quantity } of some) {
      const resolution = await resolveIn(services, chains, { sku, quantity }, ledger);
      resolutions.push(resolution);
      if (resolutions.length < asks.length) await allowance.spend(resolution, ledger.steps);
    }
  }
  return resolutions;
}

export async function resolveIn(
  { store, archive }: Services,
  chains: Chains,
  { sku, quantity }: Ask,
  ledger: Ledger = new Ledger(),
): Promise<Resolution> {
  const node = chains.node(keyOf(sku));
  if (!node || stateOfNode(node) === 'unknown') {
    const resolution = { ...emptyAnswer(sku.trim()), suggestions: await suggestionsFor(store, sku) };
    if (quantity === undefined) return resolution;
    const short = [{ sku: resolution.sku, quantity, noReplacement: true as const }];
    return { ...resolution, quantity, supply: [], short, orderFrom: [] };
  }

  const item = node.item?.view.isArchived ? await archive.completeOne(node.item) : node.item;
  const answers = chains.answers(node);
  const prospect = new Prospect(chains, node);
  const { following, current } = prospect;
  ledger.steps += prospect.size;
  const resolution = Object.assign(emptyAnswer(chains.spellingOf(node)), answers);
  resolution.state = stateOfNode(node);
  resolution.product = item?.view.isProduct ? productWith(item, answers) : null;
  resolution.predecessors = chains.spell(chains.predecessors(node), node);
  resolution.loops = loopsAmong(chains, following, node);
  if (chains.meetsCollision(node)) {
    const collided = following.filter(isCollision).sort(byKey);
    resolution.collision = await conflictingOffers(
      archive,
      collided.map((one) => one.item as Item),
    );
    return quantity === undefined ? resolution : { ...resolution, quantity, supply: [], short: [], orderFrom: [] };
  }

  const via = following.filter((other) => other !== node && !current.has(other) && chains.hasCurrent(other));
  resolution.via = chains.spell(oldestFirst(via), node);
  resolution.replacement = replacementFor(prospect);
  resolution.kit = kitFor(prospect);
  Object.assign(resolution, availableFor(prospect, ledger));
  return quantity === undefined ? resolution : Object.assign(resolution, planFor(prospect, quantity, ledger));
}

function planFor(prospect: Prospect, quantity: number, ledger: Ledger): Partial<Resolution> {
  const plan = planSupply(prospect, quantity, ledger);
  const toOrder = plan.planProblem ? [] : plan.short.filter(({ noReplacement }) => !noReplacement);
  const sellers = toOrder.flatMap((line) =>
    sellingOffersOf(prospect.chains.node(keyOf(line.sku))?.item as Item).map(({ source, price, currency }) => {
      return { sku: line.sku, source, price, currency };
    }),
  );
  // Without a name or a price, an offer tells nobody anything.
  const orderFrom = sellers.filter(({ source, price }) => source !== DEFAULT_SOURCE || price !== null);
  return { quantity, ...plan, orderFrom };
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
  const loops = new Set<Group>();
  for (const { group } of nodes) if (group.members.length > 1) loops.add(group);
  return [...loops].map(({ members }) => members.map((member) => chains.spellingOf(member, asked)));
}

function emptyAnswer(sku: string): Resolution {
  return {
    sku,
    matchedBy: null,
    state: 'unknown',
    product: null,
    predecessors: [],
    successors: [],
    current: [],
    latest: [],
    replacement: null,
    available: [],
    availableUnits: 0,
    via: [],
    loops: [],
    kit: null,
    collision: null,
    candidates: [],
    equivalents: [],
    suggestions: [],
  };
}
