import type { DatedFeed } from '../support/dated-feed.ts';
import { replay } from '../support/replay.ts';

/** What the guard must see when one source's feeds change from these to those: how many products suffer each harm. */
export function harmBetween(before: readonly DatedFeed[], after: readonly DatedFeed[]) {
  const [old, next] = [replay(before).products, new Map(replay(after).products.map((one) => [one.sku, one]))];
  const factorOf = (from: number, to: number) => Math.max(from / to, to / from);
  return {
    dropped: old.filter(({ sku, status }) => status === 'active' && next.get(sku)?.status !== 'active').length,
    repriced: old.filter(({ sku, price }) => factorOf(Number(price), Number(next.get(sku)?.price)) >= 2).length,
  };
}
