/** Which part a number stands for: the one with that SKU, or else the only one with that EAN or bare number. */

import type { Item } from '../../model/items/item.ts';
import { type Key, keyOf, looseKeyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { Chains, stateOfNode } from '../../model/links/chains.ts';
import type { Node } from '../../model/links/link-graph.ts';
import { numbersIn } from '../../model/numbers/numbers.ts';
import type { Day } from '../../model/rows/row.ts';
import type { Resolution } from '../../model/schemas/index.ts';
import { isStorable, visible } from '../../model/text.ts';
import type { Store } from '../../stores/store.ts';
import { type Holder, NumberIndex } from './number-index.ts';

const BARCODE = /^\d(?:[ -]?\d){6,13}$/;

export interface Identity {
  /** As it was asked. */
  number: string;
  node: Node | undefined;
  matchedBy: Resolution['matchedBy'];
  /** For an unknown number, the known ones that differ only in punctuation or leading zeros. */
  lookalikes: Node[];
  /** It is unknown only because it is the EAN of several products. */
  isSharedEan?: boolean;
}

export interface Identified {
  identities: Identity[];
  /** With all that leads to them, and all that they lead to. */
  items: Item[];
  chains: Chains;
  index: NumberIndex;
}

/** Text that no import would take as a SKU is unknown without asking the store, which might choke on it. */
export function isPossibleSku(sku: string): boolean {
  const text = sku.trim();
  // A decomposed spelling is longer than the one that was imported.
  return text !== '' && text.normalize('NFC').length <= 3 * LIMITS.skuLength && isStorable(text);
}

function isBarcode(text: string): boolean {
  return BARCODE.test(text.trim());
}

export async function identify(store: Store, numbers: readonly string[], day: Day): Promise<Identified> {
  const possible = numbers.filter(isPossibleSku);
  const index = new NumberIndex(store);
  async function keysMeantBy(some: readonly string[]): Promise<Key[]> {
    await index.load(some);
    const holders = some.flatMap((number) => index.holdersOf(number));
    return holders.filter((holder) => mayStandFor(holder) || isLookalike(holder)).map(spelledKey);
  }
  // Most numbers are SKUs, and most barcodes are not, so each is first looked for where it is likely to be.
  const keys = new Set([...possible.map(keyOf), ...(await keysMeantBy(possible.filter(isBarcode)))]);
  let items = await store.follow([...keys], 'both');
  let chains = new Chains(items, day);

  const unknown = possible.filter((number) => !isBarcode(number) && !known(chains, keyOf(number)));
  const meant = unknown.length === 0 ? [] : await keysMeantBy(unknown);
  if (meant.length > 0) {
    items = items.concat(await store.follow([...new Set(meant)], 'both'));
    chains = new Chains(items, day);
  }
  const identities = numbers.map((number): Identity => {
    const node = known(chains, keyOf(number));
    if (node) return { number, node, matchedBy: 'sku', lookalikes: [] };
    return identityOfUnknown(number, isPossibleSku(number) ? index.holdersOf(number) : [], chains);
  });
  return { identities, items, chains, index };
}

function identityOfUnknown(number: string, holders: readonly Holder[], chains: Chains): Identity {
  const nodesOf = (some: readonly Holder[]): Node[] =>
    [...new Set(some.map(spelledKey))].flatMap((key) => known(chains, key) ?? []);
  const lookalikes = nodesOf(holders.filter(isLookalike));
  // A pasted number may hold invisible characters, and so may one that format 1 stored.
  const same = lookalikes.find(({ key }) => visible(key) === keyOf(visible(number)));
  if (same) return { number, node: same, matchedBy: 'sku', lookalikes: [] };
  const [only, another] = nodesOf(holders.filter(mayStandFor)).filter((node) => matchOf(node, number));
  const isCutShort = holders.length === LIMITS.relatedParts && holders.slice(-1).some(mayStandFor);
  if (only && !another && !isCutShort) return { number, node: only, matchedBy: matchOf(only, number), lookalikes: [] };
  const isSharedEan = isBarcode(number) && holders.some(({ role }) => role === 'ean');
  return { number, node: undefined, matchedBy: null, lookalikes, isSharedEan };
}

function matchOf({ item }: Node, number: string): 'ean' | 'bare' | null {
  if (!item?.view.isProduct) return null;
  const { ean, bare } = item.view;
  if (isBarcode(number) && numbersIn(ean).some((one) => looseKeyOf(one) === looseKeyOf(number))) return 'ean';
  return bare !== null && keyOf(bare) === keyOf(number) ? 'bare' : null;
}

function known(chains: Chains, key: Key): Node | undefined {
  const node = chains.node(key);
  return node && stateOfNode(node) !== 'unknown' ? node : undefined;
}

function mayStandFor({ role }: Holder): boolean {
  return role === 'ean' || role === 'bare';
}

function isLookalike({ role }: Holder): boolean {
  return role === 'sku' || role === 'successor';
}

function spelledKey({ key, successor }: Holder): Key {
  return successor ?? key;
}
