import {
  hasStock,
  isDropped,
  listedAt,
  newestOf,
  settle,
  statesStock,
  type Watermarks,
} from '../../model/delisting.ts';
import { throwIfAborted } from '../../model/errors.ts';
import type { Account } from '../../model/facts.ts';
import type { Item } from '../../model/item.ts';
import type { Key } from '../../model/keys.ts';
import { accountOf, settleItem } from '../../model/merge.ts';
import { NEVER } from '../../model/stamps.ts';
import type { Store } from '../../stores/store.ts';
import type { Services } from '../services.ts';
import type { ImportReport } from '../types.ts';

/** A full feed is held if it would drop, or take all stock from, more than both of these. */
const GUARD_PRODUCTS = 10;
const GUARD_SHARE = 0.2;

export interface Sweep {
  source: Key;
  marks: Watermarks;
  signal: AbortSignal | undefined;
}

/** Brings a source's items in line with its watermarks. Returns how many products that dropped. */
export async function sweep({ store, writer }: Services, { source, marks, signal }: Sweep): Promise<number> {
  let dropped = 0;
  for await (const page of store.scan({ unsettledBefore: newestOf(marks) })) {
    throwIfAborted(signal);
    const drops = new Map<Key, boolean>();
    const revise = (item: Item): Item => {
      const settled = settleItem(item, source, marks);
      const isNewlyDropped = isDropped(accountOf(settled.facts, source)) && !isDropped(accountOf(item.facts, source));
      drops.set(item.key, isNewlyDropped && item.view.isProduct);
      return settled;
    };
    const edits = page.filter((item) => settleItem(item, source, marks) !== item).map(({ key }) => ({ key, revise }));
    if (edits.length > 0) await writer.write(edits, signal);
    for (const isDrop of drops.values()) if (isDrop) dropped++;
  }
  return dropped;
}

/** What a sweep would take, where that is so much that the feed was more likely cut short than meant. */
export async function guard(store: Store, { source, marks, signal }: Sweep): Promise<ImportReport['guard']> {
  const count = async (
    pages: AsyncIterable<Item[]>,
    counts: (account: Account) => boolean,
    enough: number,
  ): Promise<number> => {
    let found = 0;
    for await (const page of pages) {
      throwIfAborted(signal);
      for (const item of page) if (item.view.isProduct && counts(accountOf(item.facts, source))) found++;
      if (found >= enough) break;
    }
    return found;
  };
  const suffers = (account: Account): boolean => {
    const settled = settle(account, marks);
    return (isDropped(settled) && !isDropped(account)) || (hasStock(account) && !hasStock(settled));
  };
  const affected = await count(store.scan({ unsettledBefore: newestOf(marks) }), suffers, Number.POSITIVE_INFINITY);
  if (affected <= GUARD_PRODUCTS) return null;
  const harmlessFrom = Math.ceil(affected / GUARD_SHARE);
  const total = await count(store.scan(), isCarried, harmlessFrom);
  return total < harmlessFrom ? { affected, total } : null;
}

function isCarried(account: Account): boolean {
  return (listedAt(account) !== NEVER && !isDropped(account)) || statesStock(account);
}
