/**
 * All that an item can be found by, beside its tags, as data. A store maps each kind of entry to its own rows, and a
 * write replaces the kinds that differ between the previous item and the new one. Its audit expects the same rows.
 */
import { type Item, isListed, stateOf } from '../model/items/item.ts';
import { offersOf, sameOffers } from '../model/items/offers.ts';
import { sameEntries, type View } from '../model/items/view.ts';
import { type Key, keyOf, nameKeyOf } from '../model/keys.ts';
import { type Link, sameLinks } from '../model/links/links.ts';
import { NONE } from '../model/lists.ts';
import type { Offer } from '../model/schemas/index.ts';

/** Where a product stands in lists. */
export interface Placement {
  readonly category: Key | null;
  readonly type: Key | null;
  readonly name: Key;
}

export interface IndexEntries {
  readonly state: ReturnType<typeof stateOf>;
  /** `null` where it is in no list. */
  readonly placement: Placement | null;
  readonly stock: View['stock'];
  readonly links: readonly Link[];
  readonly offers: readonly Offer[];
  /** The reverse links: each successor once, whatever its days. */
  readonly successors: readonly Key[];
}

export type EntryKind = keyof IndexEntries;

export function indexEntriesOf(item: Item): IndexEntries {
  const { isProduct, category, type, name, stock, links } = item.view;
  return {
    state: stateOf(item),
    placement: isListed(item)
      ? { category: category && keyOf(category), type: type && keyOf(type), name: nameKeyOf(name) }
      : null,
    stock: isProduct ? stock : NONE,
    links,
    offers: isListed(item) ? offersOf(item) : NONE,
    successors: links.length === 0 ? NONE : [...new Set(links.map(({ key }) => key))],
  };
}

const SAME: { [Kind in EntryKind]: (a: IndexEntries[Kind], b: IndexEntries[Kind]) => boolean } = {
  state: (a, b) => a === b,
  placement: (a, b) => a?.name === b?.name && a?.category === b?.category && a?.type === b?.type,
  stock: sameEntries,
  links: sameLinks,
  offers: sameOffers,
  successors: sameKeys,
};

export function differIn<Kind extends EntryKind>(kind: Kind, a: IndexEntries, b: IndexEntries): boolean {
  return !SAME[kind](a[kind], b[kind]);
}

function sameKeys(a: readonly Key[], b: readonly Key[]): boolean {
  return a.length === b.length && a.every((key, at) => key === b[at]);
}
