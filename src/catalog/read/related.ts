/**
 * Finds *candidates*, which are other products that have the number that was asked for, and *equivalents*, which share
 * a number with the part that was found, or with a replacement that is sold out. The index proposes both, and each is
 * then checked against its item.
 */

import type { Item } from '../../model/items/item.ts';
import { offersOf } from '../../model/items/offers.ts';
import { recordOf } from '../../model/items/view.ts';
import { byKey, type Key, keyOf } from '../../model/keys.ts';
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

/** At most this many parts along a chain are looked up, as other products' OE numbers or for their equivalents. */
const MOST_CHAIN_NUMBERS = 20;

type Related = Pick<Resolution, 'candidates' | 'equivalents' | 'cut'>;

/** Gives the related parts of one number, without those that its answer names already. */
export type RelatedFinder = (answer: Resolution) => Related;

/** A part that may be related. It is checked only if the list has room for it. */
interface Proposal {
  chains: Chains;
  node: Node;
  relation(): (Relation & Pick<RelatedPart, 'of'>) | null;
}

const NONE_RELATED: RelatedFinder = () => ({ candidates: [], equivalents: [] });

/** Gives one finder for each identity. For most parts the index proposes nothing, and then no item is fetched. */
export async function relatedTo(store: ItemReader, identified: Identified, day: Day): Promise<RelatedFinder[]> {
  const { identities, chains, index } = identified;
  const wanted = identities.map((identity) => ({
    identity,
    meant: numbersMeant(identity),
    needed: partsNeeded(chains, identity).map((part) => ({ part, shared: numbersShared(part) })),
  }));
  await index.load(wanted.flatMap(({ meant, needed }) => [...meant, ...needed.flatMap(({ shared }) => shared)]));

  const proposed = wanted.map(({ identity, meant, needed }) => ({
    identity,
    meant,
    having: othersHaving(index, meant, identity.node, ({ role }) => role !== 'sku'),
    sharing: needed.map(({ part, shared }) => ({ part, keys: othersHaving(index, shared, part, () => true) })),
  }));
  const keys = new Set(proposed.flatMap(({ having, sharing }) => [...having, ...sharing.flatMap(({ keys }) => keys)]));
  if (keys.size === 0 && identities.every(({ lookalikes }) => lookalikes.length === 0)) {
    return identities.map(() => NONE_RELATED);
  }
  const found = new Chains(await store.follow([...keys], 'forward'), day);
  const proposals = (some: readonly Key[], relationOf: (other: Item) => ReturnType<Proposal['relation']>): Proposal[] =>
    some
      .flatMap((key) => found.node(key) ?? [])
      .filter(isProduct)
      .sort(byKey)
      .map((node) => ({ chains: found, node, relation: () => relationOf(node.item as Item) }));

  return proposed.map(({ identity: { node, matchedBy, lookalikes }, meant, having, sharing }) => (answer) => {
    const alike = sharing.flatMap(({ part, keys }) =>
      proposals(keys, (other) => {
        const relation = equivalence(part.item as Item, other);
        return relation && part !== node ? { ...relation, of: chains.spellingOf(part) } : relation;
      }),
    );
    const spelledOtherwise = lookalikes.toSorted(byKey).map(
      (other): Proposal => ({
        chains,
        node: other,
        relation: () => ({ by: 'punctuation', number: chains.spellingOf(other) }),
      }),
    );
    const meaning = proposals(having, (other) => firstOwned(other, meant, matchedBy));
    return listed(answer, { equivalents: alike, candidates: [...spelledOtherwise, ...meaning] });
  });
}

/** Lists each part once, those in stock first, and says which lists had more than they may hold. */
function listed(answer: Resolution, proposals: Record<'candidates' | 'equivalents', Proposal[]>): Related {
  const { sku, predecessors, successors, via, current } = answer;
  const named = new Set([sku, ...predecessors, ...successors, ...via, ...current].map(keyOf));
  const related: Related = { candidates: [], equivalents: [] };
  for (const kind of ['equivalents', 'candidates'] as const) {
    const stockedFirst = proposals[kind].toSorted((a, b) => Number(isStocked(b.node)) - Number(isStocked(a.node)));
    for (const { chains, node, relation } of stockedFirst) {
      const confirmed = !named.has(node.key) && relation();
      if (!confirmed) continue;
      if (related[kind].length === LIMITS.relatedParts) {
        related.cut = [...(related.cut ?? []), kind];
        break;
      }
      named.add(node.key);
      related[kind].push(relatedPart(chains, node, confirmed));
    }
  }
  return related;
}

function isStocked({ item }: Node): boolean {
  return item?.view.stock.some(({ value }) => value > 0) === true;
}

function othersHaving(
  index: NumberIndex,
  numbers: readonly string[],
  own: Node | undefined,
  isWanted: (hit: IndexHit) => boolean,
): Key[] {
  const keys = new Set<Key>();
  for (const number of numbers) {
    for (const hit of index.hitsFor(number)) {
      if (hit.key !== own?.key && isWanted(hit)) keys.add(hit.key);
    }
  }
  return [...keys].slice(0, LIMITS.sharingParts);
}

/** The parts to find equivalents for. A replacement that is in stock needs none, which spares a call to the store. */
function partsNeeded(chains: Chains, { node }: Identity): Node[] {
  if (!node || chains.meetsCollision(node)) return [];
  return [node, ...chains.current(node, MOST_CHAIN_NUMBERS).filter((one) => one !== node && !isStocked(one))];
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
function numbersShared(node: Node): string[] {
  if (!node.item?.view.isProduct) return [];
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
