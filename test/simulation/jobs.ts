// The kinds of work that run side by side. Another kind needs a function here and a line in `castOf`.
import { expect } from 'vitest';
import { Catalog } from '../../src/catalog/catalog.ts';
import { BlockAllocator, type SequenceOptions } from '../../src/ids/block-allocator.ts';
import { openStore } from '../../src/open-store.ts';
import type { Store } from '../../src/stores/store.ts';
import { type DatedFeed, day, importFeed } from '../support/dated-feed.ts';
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

const idle = (process: Process) => process.call({ label: 'wait', apply: async () => {} });

/** Runs `step` after each of the waits, which are counted in steps of its own, once there is a catalog. */
function occasional(name: string, waits: readonly number[], step: (catalog: Catalog) => Promise<unknown>): Job {
  return {
    name,
    async run(store, process) {
      for (const wait of waits) {
        for (let waited = 0; waited < wait; waited++) await idle(process);
        if (await store.exists()) await step(await Catalog.open(store, { openStore }));
      }
    },
    isStillNeeded: async () => true,
  };
}

export function archiver(waits: readonly number[]): Job {
  return occasional('archiver', waits, (catalog) => catalog.archive({ before: day(100) }));
}

/** A product that it has once seen must stay there, under the same id. */
function reader(waits: readonly number[], skus: readonly string[]): Job {
  const ids = new Map<number, number>();
  return occasional('reader', waits, async (catalog) => {
    for (const [at, { product }] of (await catalog.resolveMany(skus)).entries()) {
      if (ids.has(at)) expect(product?.id, `the id of ${skus[at]}`).toBe(ids.get(at));
      if (product) ids.set(at, product.id);
    }
  });
}

/** At times, two archivers and a reader. */
export function archiveCastOf(skus: readonly string[], dice: Dice): Job[] {
  const waits = () => dice.several(2, 4, () => dice.between(0, 15));
  return dice.chance(50) ? [archiver(waits()), archiver(waits()), reader(waits(), skus)] : [];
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
