import type { Catalog } from '../../src/index.ts';
import { type DatedFeed, importFeeds } from './dated-feed.ts';
import { permutations } from './orders.ts';
import type { TestStore } from './stores.ts';

/** Runs `verify` on a fresh catalog for each order of the feeds: all of them, or as many as the store can afford. */
export async function inAnyOrder(
  store: TestStore,
  feeds: readonly DatedFeed[],
  verify: (catalog: Catalog) => Promise<void>,
): Promise<void> {
  const all = permutations(feeds);
  const affordable = [...all.slice(0, -1).slice(0, store.scaled(all.length)), feeds.toReversed()];
  for (const order of affordable) {
    const catalog = await importFeeds(await store.open(), order);
    await verify(catalog).catch((error: Error) => {
      error.message += `\nImported in the order ${order.map((feed) => feeds.indexOf(feed) + 1).join(', ')}.`;
      throw error;
    });
  }
}
