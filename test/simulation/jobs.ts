// The kinds of work that run side by side. Another kind needs a function here and a line in `castOf`.
import { Catalog } from '../../src/catalog/catalog.ts';
import { BlockAllocator, type SequenceOptions } from '../../src/ids/block-allocator.ts';
import { openStore } from '../../src/open-store.ts';
import type { Store } from '../../src/stores/store.ts';
import { type DatedFeed, importFeed } from '../support/dated-feed.ts';
import type { Dice } from '../support/dice.ts';
import type { Process } from './scheduler.ts';

export interface Job {
  name: string;
  run(store: Store, process: Process): Promise<void>;
  /** Whether somebody who saw it interrupted would run it again. */
  isStillNeeded(catalog: Catalog): Promise<boolean>;
}

export function importer(feed: DatedFeed, shard?: string): Job {
  return {
    name: `${feed.source} ${feed.full ? 'full' : 'delta'} ${feed.asOf.slice(0, 10)}${shard ? ` ${shard}` : ''}`,
    async run(store) {
      // Past the guard: whether it holds a feed depends on the order.
      await importFeed(await Catalog.open(store, { openStore }), feed, { force: feed.full, shard });
    },
    async isStillNeeded(catalog) {
      return !(await catalog.feeds()).some(({ asOf, state }) => asOf === feed.asOf && state === 'finished');
    },
  };
}

/** Adds every id that it is given to `drawn`. A fixed block size keeps the clock out of the schedule. */
export function idDrawer(counts: readonly number[], options: SequenceOptions, drawn: number[]): Job {
  return {
    name: `ids in blocks of ${options.block}`,
    async run(store, process) {
      await store.create();
      const ids = new BlockAllocator(store, 'orders', options);
      for (const count of counts) {
        drawn.push(...(count === 1 ? [await ids.next()] : await ids.take(count)));
        await process.call({ label: 'use the ids', apply: async () => {} });
      }
    },
    isStillNeeded: async () => true,
  };
}

/** Each feed whole or in shards, some of them twice over, and at times a few drawers of ids. */
export function castOf(feeds: readonly DatedFeed[], dice: Dice, drawn: number[]): Job[] {
  const importersOf = (feed: DatedFeed): Job[] => {
    const shards = dice.pick([1, 1, 1, 2, 3]);
    if (shards === 1) return [importer(feed)];
    return Array.from({ length: shards }, (_, index) => importer(feed, `${index + 1}/${shards}`));
  };
  const drawer = (): Job => {
    const counts = dice.several(2, 6, () => dice.pick([1, 1, 1, 2, 5]));
    return idDrawer(counts, { block: dice.between(1, 4), prefetch: dice.chance(70) }, drawn);
  };
  const twins = dice.pick([0, 25, 75]);
  return [
    ...[...feeds, ...feeds.filter(() => dice.chance(twins))].flatMap(importersOf),
    ...(dice.chance(30) ? dice.several(2, 3, drawer) : []),
  ];
}
