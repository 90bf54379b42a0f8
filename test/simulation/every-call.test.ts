// Fails the Nth store call of an import, for every N; then runs the feed again and compares.
import { describe, expect, test } from 'vitest';
import { Catalog } from '../../src/catalog/catalog.ts';
import { openStore } from '../../src/open-store.ts';
import { type DatedFeed, delta, full, importFeeds } from '../support/dated-feed.ts';
import { Dice } from '../support/dice.ts';
import { forEachStore } from '../support/stores.ts';
import { failingAt } from './directors.ts';
import { importer } from './jobs.ts';
import type { Fate } from './scheduler.ts';
import { World } from './simulation.ts';
import { expectSound } from './verdict.ts';

const SKUS = ['A', 'B', 'C', 'D'];
const BEFORE = full(1, [
  { sku: 'A', name: 'Pump', quantity: 4, successor: 'B' },
  { sku: 'B', name: 'Valve', quantity: 1 },
  { sku: 'C', name: 'Hose', quantity: 2 },
]);
const ROWS = [
  { sku: 'A', name: 'Water pump', quantity: 0, successor: 'C' },
  { sku: 'D', name: 'Hose kit', quantity: 9, predecessor: 'C' },
];
const FATES: Fate[] = ['fails', 'lands, then fails', 'lands, reported lost'];
const CASES = FATES.flatMap((fate) => [
  { kind: 'delta', feed: delta(2, ROWS), fate },
  { kind: 'full feed', feed: full(2, ROWS), fate },
]);

/** Returns the calls of the first run. */
async function importFailingAt(url: string, feed: DatedFeed, at: number, fate: Fate) {
  const store = await openStore(url);
  const catalog = await Catalog.open(store, { openStore });
  try {
    await importFeeds(catalog, [BEFORE]);
    const world = new World(store, new Dice(1));
    const unfinished = await world.round([importer(feed)], failingAt(at, fate));
    if (unfinished.length > 0) await importFeeds(catalog, [feed]);
    await expectSound(catalog, { feeds: [BEFORE, feed], skus: SKUS }).catch((error) => {
      error.message += `\nAfter ${world.schedule[at]}`;
      throw error;
    });
    return world.schedule;
  } finally {
    await catalog.close();
  }
}

function defineTests(url: () => Promise<string>, scaled: (count: number) => number) {
  test.for(CASES)('a $kind ends at the replay, whichever call $fate', async ({ feed, fate }) => {
    const calls = await importFailingAt(':memory:', feed, -1, fate);
    expect(calls.filter((call) => call.includes(': put ')).length).toBeGreaterThan(1);
    const steps = new Dice(FATES.indexOf(fate)).shuffled([...calls.keys()]).slice(0, scaled(calls.length));
    for (const at of steps) {
      const schedule = await importFailingAt(await url(), feed, at, fate);
      expect(schedule[at]).toBe(calls[at]?.replace(/done$/, fate));
    }
  });
}

describe('in memory', () =>
  defineTests(
    async () => ':memory:',
    (count) => count,
  ));

// Memory has had every call; each real store gets a sample.
forEachStore((store) => defineTests(store.url, (count) => store.scaled(count / 4)));
