/**
 * Finds *candidates*, which are other products that have the number that was asked for, and *equivalents*, which share
 * a number with the part that was found. The index proposes both, and each is then checked against its item.
 */

import type { Item } from '../../model/items/item.ts';
import { offersOf } from '../../model/items/offers.ts';
import { recordOf } from '../../model/items/view.ts';
import { byKey, type Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { Chains, nextOf, stateOfNode } from '../../model/links/chains.ts';
import { isCollision, isProduct, type Node } from '../../model/links/link-graph.ts';
import { numbersIn, realBarcodesIn } from '../../model/numbers/numbers.ts';
import { equivalence, ownNumber, type Relation } from '../../model/numbers/relations.ts';
import type { Day } from '../../model/rows/row.ts';
import type { RelatedPart, Resolution } from '../../model/schemas/index.ts';
import type { Identified, Identity } from './identify.ts';
import type { IndexHit, NumberIndex } from './number-index.ts';
import type { ItemReader } from './past.ts';

/** At most this many numbers along a chain are looked up as other products' OE numbers. */
const MOST_CHAIN_NUMBERS = 20;

export type Related = Pick<Resolution, 'candidates' | 'equivalents'>;

/** Gives one result for each identity. For most parts the index proposes nothing, and then no item is fetched. */
export async function relatedTo(store: ItemReader, identified: Identified, day: Day): Promise<Related[]> {
  const { identities, chains, index } = identified;
  const wanted = identities.map((identity) => ({ meant: numbersMeant(identity), shared: numbersShared(identity) }));
  const numbers: string[] = [];
  for (const { meant, shared } of wanted) numbers.push(...meant, ...shared);
  await index.load(numbers);

  const proposed = wanted.map(({ meant, shared }, at) => {
    const own = identities[at]?.node?.key;
    const candidates = othersHaving(index, meant, own, ({ role }) => role !== 'sku');
    return { meant, candidates, equivalents: othersHaving(index, shared, own, () => true) };
  });
  const keys = new Set<Key>();
  for (const { candidates, equivalents } of proposed) for (const key of [...candidates, ...equivalents]) keys.add(key);
  if (keys.size === 0 && identities.every(({ lookalikes }) => lookalikes.length === 0)) {
    return identities.map(() => ({ candidates: [], equivalents: [] }));
  }
  const found = new Chains(await store.follow([...keys], 'forward'), day);

  return identities.map(({ node, matchedBy, lookalikes }, at) => {
    const { meant, candidates, equivalents } = proposed[at] as (typeof proposed)[number];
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

function othersHaving(
  index: NumberIndex,
  numbers: readonly string[],
  own: Key | undefined,
  isWanted: (hit: IndexHit) => boolean,
): Key[] {
  const keys = new Set<Key>();
  for (const number of numbers) {
    for (const hit of index.hitsFor(number)) {
      if (hit.key !== own && isWanted(hit)) keys.add(hit.key);
    }
  }
  return [...keys].slice(0, LIMITS.relatedParts);
}

/** The numbers to find candidates for: the one asked for, and those of its successors that have no price or stock. */
function numbersMeant({ number, node, lookalikes }: Identity): string[] {
  const ledTo = new Set(node ? [node] : lookalikes);
  for (const one of ledTo) for (const next of nextOf(one)) if (ledTo.size < MOST_CHAIN_NUMBERS) ledTo.add(next);
  const unsold = [...ledTo].filter(({ item }) => !item || (item.view.price === null && item.view.stock.length === 0));
  const keys = unsold.map(({ key }) => key);
  return node ? [node.key, ...keys] : [number, ...keys];
}

/** The numbers under which a product's equivalents are indexed. */
function numbersShared({ node }: Identity): string[] {
  if (!node?.item?.view.isProduct) return [];
  const { key, view } = node.item;
  const others = [...realBarcodesIn(view.ean), ...numbersIn(view.oe), ...numbersIn(view.alternative)];
  return [key, ...(view.bare === null ? [] : [view.bare]), ...others.slice(0, LIMITS.relatedParts)];
}

/**
 * Says how another product has one of the numbers. If the number has already matched a part, it is a coincidence that
 * another supplier uses it behind a prefix (a bare number), so that does not count.
 */
function firstOwned(other: Item, numbers: readonly string[], matchedBy: Identity['matchedBy']): Relation | null {
  const owned = numbers.map((number) => ownNumber(other, number));
  return owned.find((relation) => relation && (matchedBy === null || relation.by !== 'bare')) ?? null;
}

/** Gives each of `parts` once, leaving out those in `excluded`. */
function without(excluded: readonly RelatedPart[], parts: readonly RelatedPart[]): RelatedPart[] {
  const seen = new Set(excluded.map(({ sku }) => sku));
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
    ...(isCollision(node) && { collides: true, offers: offersOf(node.item as Item) }),
  };
}
