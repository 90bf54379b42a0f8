import type { Key } from '../keys.ts';
import { type Link, statedLinkOf } from '../links/links.ts';
import { numbersOf } from '../numbers/numbers.ts';
import type { Day } from '../rows/row.ts';
import type { ChainAnswers, ListedProduct, Product, State } from '../schemas/index.ts';
import { dayAt } from '../time.ts';
import { priceDaysOf } from './dated-prices.ts';
import { type Facts, NO_FACTS } from './facts.ts';
import { viewForCounter } from './for-counter.ts';
import { offersOf, type PastOffers } from './offers.ts';
import { recordOf, type View, viewOf } from './view.ts';

/** The unit of storage and of optimistic locking: all that is known about one SKU. */
export interface Item {
  readonly key: Key;
  /** Counts the item's writes, and is 0 until it is first stored. A write succeeds only if this has not changed. */
  readonly revision: number;
  /** Only a product has an id. A SKU that only links name has none. */
  readonly id: number | null;
  readonly facts: Facts;
  /** Derived from the facts. A write keeps this very object only where it changes no value: see `restamping.ts`. */
  readonly view: View;
  /** Set where the item is read as it was on a past day. Its view and these are then that day's, and its facts today's. */
  readonly past?: PastOffers;
}

const NO_VIEW = viewOf(NO_FACTS);

export function absentItem(key: Key): Item {
  return { key, revision: 0, id: null, facts: NO_FACTS, view: NO_VIEW };
}

/** The item shows the prices of that day, or else today's. */
export function withFacts(item: Item, given: Facts, on?: Day): Item {
  const day = priceDaysOf(given.contributions).length > 0 ? (on ?? dayAt(undefined)) : undefined;
  const facts = day === given.day ? given : { ...given, day };
  const view = facts.forCounter ? viewForCounter(viewOf(facts), facts, facts.forCounter) : viewOf(facts);
  return { key: item.key, revision: item.revision, id: item.id, facts, view };
}

/** A stored item shows the prices of the day on which it was written. Whoever shows one to a user asks for their day. */
export function itemOn(item: Item, day: Day): Item {
  return item.facts.day === undefined || item.facts.day === day ? item : withFacts(item, item.facts, day);
}

export function stateOf({ view }: Item): Exclude<State, 'unknown'> {
  if (view.isArchived) return 'archived';
  return view.isProduct ? view.status : 'mentioned';
}

/** An item that an undo has emptied still exists, but must not be found by its SKU. */
export function isKnown({ view }: Item): boolean {
  return view.isProduct || view.links.length > 0;
}

/** Whether lists and exports show the item. This has nothing to do with whether a source lists it. */
export function isListed({ view }: Item): boolean {
  return view.isProduct && !view.isArchived;
}

/** The item must be a product. */
export function productOf(stored: Item, day: Day): ListedProduct {
  const item = itemOn(stored, day);
  const { view } = item;
  return {
    sku: view.sku as string,
    id: item.id as number,
    name: view.name,
    brand: view.brand,
    category: view.category,
    type: view.type,
    price: view.price,
    currency: view.currency,
    status: view.status,
    archived: view.isArchived,
    stock: recordOf(view.stock),
    attributes: recordOf(view.attributes),
    numbers: numbersOf(view),
    offers: offersOf(item),
    ...(view.collision.length > 0 && { collides: true }),
  };
}

export function productWith(item: Item, day: Day, answers: ChainAnswers, links: readonly Link[]): Product {
  return Object.assign(productOf(item, day), answers, { links: links.map(statedLinkOf) });
}
