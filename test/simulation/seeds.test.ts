import { describe, expect, test } from 'vitest';
import { forEachStore } from '../support/stores.ts';
import { simulate } from './simulation.ts';

const { SIMULATION_SEED } = process.env;

function seeds(count: number, first: number) {
  return SIMULATION_SEED ? [Number(SIMULATION_SEED)] : Array.from({ length: count }, (_, index) => first + index);
}

describe('in memory', () => {
  test.for(seeds(120, 1))('importers that pause, fail and crash end at the replay: seed %i', async (seed) => {
    await simulate(seed, ':memory:');
  });
});

forEachStore((store) => {
  test.for(seeds(store.scaled(20), 1001))(
    'importers that pause, fail and crash end at the replay: seed %i',
    async (seed) => {
      await simulate(seed, await store.url());
    },
  );

  test('the schedule depends on the seed alone, not on timing', async () => {
    // Chain copies are more items to write, so such a store can be compared only with its own kind.
    const { usesChainCopies } = await store.openRaw();
    for (const seed of seeds(store.scaled(4), 2001)) {
      const urls = [await store.url(), usesChainCopies ? await store.url() : ':memory:'];
      const [here, there] = await Promise.all(urls.map((url) => simulate(seed, url)));
      expect(here).toEqual(there);
    }
  });
});
