/** The candidates for numbers, and the equivalents of parts. The index proposes them, and their items decide. */
import { Chains, nextOf, stateOfNode } from '../../model/chains.ts';
import type { Item } from '../../model/item.ts';
import { byKey, type Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { isProduct, type Node } from '../../model/link-graph.ts';
import { numbersOf } from '../../model/numbers.ts';
import { equivalence, ownNumber, type Relation } from '../../model/relations.ts';
import type { Day } from '../../model/row.ts';
import type { RelatedPart, Resolution } from '../../model/schemas/index.ts';
import { recordOf } from '../../model/view.ts';
import type { Store } from '../../stores/store.ts';
import type { Identified, Identity } from './identify.ts';
import type { Holder } from './number-index.ts';

/** So many numbers of a chain are tried as other products' OE numbers. */
const NUMBERS_LED_TO = 20;

export type Related = Pick<Resolution, 'candidates' | 'equivalents'>;

/** One for each identity. Most parts have none, which the index has told already. */
export async function relatedTo(store: Store, identified: Identified, day: Day): Promise<Related[]> {
  const { identities, chains, index } = identified;
  const wanted = identities.map((identity) => ({ meant: numbersMeant(identity), shared: numbersShared(identity) }));
  await index.load(wanted.flatMap(({ meant, shared }) => meant.concat(shared)));

  const proposed = identities.map(({ node }, at) => {
    const holdersOf = (numbers: readonly string[] = []): Holder[] => numbers.flatMap((one) => index.holdersOf(one));
    const keysOf = (holders: readonly Holder[]): Key[] => {
      const others = holders.filter(({ key, successor }) => successor === undefined && key !== node?.key);
      return [...new Set(others.map(({ key }) => key))].slice(0, LIMITS.relatedParts);
    };
    return {
      candidates: keysOf(holdersOf(wanted[at]?.meant).filter(({ role }) => role !== 'sku')),
      equivalents: keysOf(holdersOf(wanted[at]?.shared)),
    };
  });
  const keys = new Set(proposed.flatMap(({ candidates, equivalents }) => candidates.concat(equivalents)));
  const found = new Chains(keys.size === 0 ? [] : await store.follow([...keys], 'forward'), day);

  return identities.map(({ node, matchedBy, lookalikes }, at) => {
    const [meant, { candidates = [], equivalents = [] } = {}] = [wanted[at]?.meant ?? [], proposed[at]];
    const confirmed = (some: readonly Key[], relationOf: (other: Item) => Relation | null): RelatedPart[] =>
      some
        .flatMap((key) => found.node(key) ?? [])
        .sort(byKey)
        .flatMap((other) => {
          const relation = other.item && isProduct(other) && relationOf(other.item);
          return relation ? relatedPart(found, other, relation) : [];
        });
    const alike = confirmed(equivalents, (other) => (node?.item ? equivalence(node.item, other) : null));
    const having = confirmed(candidates, (other) => firstOwned(other, meant, matchedBy));
    const spelledOtherwise = lookalikes
      .toSorted(byKey)
      .map((other) => relatedPart(chains, other, { by: 'punctuation', number: chains.spellingOf(other) }));
    return { candidates: without(alike, [...spelledOtherwise, ...having]), equivalents: alike };
  });
}

/** The number itself and, where links replace it by numbers that nobody sells, those. */
function numbersMeant({ number, node, lookalikes }: Identity): string[] {
  const ledTo = new Set(node ? [node] : lookalikes);
  for (const one of ledTo) for (const next of nextOf(one)) if (ledTo.size < NUMBERS_LED_TO) ledTo.add(next);
  const unsold = [...ledTo].filter(({ item }) => !item || (item.view.price === null && item.view.stock.length === 0));
  const keys = unsold.map(({ key }) => key);
  return node ? [node.key, ...keys] : [number, ...keys];
}

/** The numbers under which its equivalents are indexed. */
function numbersShared({ node }: Identity): string[] {
  if (!node?.item?.view.isProduct) return [];
  const { key, view } = node.item;
  const others = numbersOf(view).flatMap(({ kind, number }) => (kind === 'mpn' ? [] : number));
  return [key, ...(view.bare === null ? [] : [view.bare]), ...others.slice(0, LIMITS.relatedParts)];
}

/** Beside a part that has the number as its SKU, another supplier's bare number is mere chance. */
function firstOwned(other: Item, numbers: readonly string[], matchedBy: Identity['matchedBy']): Relation | null {
  const owned = numbers.map((number) => ownNumber(other, number));
  return owned.find((relation) => relation && (matchedBy === null || relation.by !== 'bare')) ?? null;
}

/** Each once, and none that the first list has. */
function without(told: readonly RelatedPart[], parts: readonly RelatedPart[]): RelatedPart[] {
  const seen = new Set(told.map(({ sku }) => sku));
  return parts.filter(({ sku }) => !seen.has(sku) && seen.add(sku));
}

function relatedPart(chains: Chains, node: Node, relation: Relation): RelatedPart {
  const { name = null, brand = null, price = null, currency = null, stock = [] } = node.item?.view ?? {};
  const current = chains.meetsCollision(node) ? [] : chains.current(node, LIMITS.exportedAnswers);
  return {
    sku: chains.spellingOf(node),
    state: stateOfNode(node),
    ...relation,
    name,
    brand,
    price,
    currency,
    stock: recordOf(stock),
    current: chains.spell(current, node),
  };
}
