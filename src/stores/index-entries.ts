/**
 * All that an item can be found by, as data. A store maps each kind of entry to its own rows, and a write replaces the
 * kinds that differ between the previous item and the new one. Its audit expects the rows of the same entries.
 */
import { type Item, isListed, stateOf } from '../model/item.ts';
import { type Key, keyOf, looseKeyOf, nameKeyOf } from '../model/keys.ts';
import { type Link, sameLinks } from '../model/links.ts';
import { NONE } from '../model/lists.ts';
import { offersOf } from '../model/offers.ts';
import type { Offer } from '../model/schemas/index.ts';
import { tagsOf } from '../model/tags.ts';
import { sameEntries, type View } from '../model/view.ts';

/** The kinds of entry that are only keys which lead to the item. */
export const LOOKUPS = ['successors', 'looseKeys', 'tags'] as const;
export type Lookup = (typeof LOOKUPS)[number];

/** Where a product stands in lists. */
export interface Placement {
  readonly category: Key | null;
  readonly type: Key | null;
  readonly name: Key;
}

export interface IndexEntries extends Readonly<Record<Lookup, readonly Key[]>> {
  readonly state: ReturnType<typeof stateOf>;
  /** `null` where it is in no list. */
  readonly placement: Placement | null;
  readonly stock: View['stock'];
  readonly links: readonly Link[];
  readonly offers: readonly Offer[];
  /** The reverse links: each successor once, whatever its days. */
  readonly successors: readonly Key[];
  /** At most one, and never the key itself. */
  readonly looseKeys: readonly Key[];
  readonly tags: readonly Key[];
}

export type EntryKind = keyof IndexEntries;

export function indexEntriesOf(item: Item): IndexEntries {
  const { isProduct, category, type, name, stock, links } = item.view;
  // An item that an undo has emptied gets no loose key, so that it is never suggested.
  const looseKey = isProduct || links.length > 0 ? looseKeyOf(item.key) : item.key;
  return {
    state: stateOf(item),
    placement: isListed(item)
      ? { category: category && keyOf(category), type: type && keyOf(type), name: nameKeyOf(name) }
      : null,
    stock: isProduct ? stock : NONE,
    links,
    offers: isListed(item) ? offersOf(item) : NONE,
    successors: links.length === 0 ? NONE : [...new Set(links.map(({ key }) => key))],
    looseKeys: looseKey === item.key ? NONE : [looseKey],
    tags: tagsOf(item),
  };
}

const SAME: { [Kind in EntryKind]: (a: IndexEntries[Kind], b: IndexEntries[Kind]) => boolean } = {
  state: (a, b) => a === b,
  placement: (a, b) => a?.name === b?.name && a?.category === b?.category && a?.type === b?.type,
  stock: sameEntries,
  links: sameLinks,
  offers: (a, b) => JSON.stringify(a) === JSON.stringify(b),
  successors: sameKeys,
  looseKeys: sameKeys,
  tags: sameKeys,
};

export function differIn<Kind extends EntryKind>(kind: Kind, a: IndexEntries, b: IndexEntries): boolean {
  return !SAME[kind](a[kind], b[kind]);
}

function sameKeys(a: readonly Key[], b: readonly Key[]): boolean {
  return a.length === b.length && a.every((key, at) => key === b[at]);
}
