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
import type { ImportServices, ImportStore } from '../services.ts';
import type { ImportReport } from '../types.ts';
import type { Samples } from './samples.ts';

/** A full feed is held if it would drop, or take all stock from, more than both of these. */
const GUARD_PRODUCTS = 10;
const GUARD_SHARE = 0.2;

export interface Sweep {
  source: Key;
  marks: Watermarks;
  signal: AbortSignal | undefined;
  samples?: Samples;
}

/** Brings a source's items in line with its watermarks. Returns how many products that dropped. */
export async function sweep(
  { store, writer }: ImportServices,
  { source, marks, signal, samples }: Sweep,
): Promise<number> {
  let dropped = 0;
  for await (const page of store.scan({ unsettledBefore: newestOf(marks) })) {
    throwIfAborted(signal);
    const drops = new Map<Key, [before: Item, after: Item]>();
    const revise = (item: Item): Item => {
      const settled = settleItem(item, source, marks);
      const isNewlyDropped = isDropped(accountOf(settled.facts, source)) && !isDropped(accountOf(item.facts, source));
      if (isNewlyDropped && item.view.isProduct) drops.set(item.key, [item, settled]);
      else drops.delete(item.key);
      return settled;
    };
    const edits = page.filter((item) => settleItem(item, source, marks) !== item).map(({ key }) => ({ key, revise }));
    if (edits.length > 0) await writer.write(edits, signal);
    for (const [before, after] of drops.values()) samples?.add(before, after, 'delisted');
    dropped += drops.size;
  }
  return dropped;
}

/** What a sweep would take, where that is so much that the feed was more likely cut short than meant. */
export async function guard(store: ImportStore, { source, marks, signal }: Sweep): Promise<ImportReport['guard']> {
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
