import { describe, expect, test, vi } from 'vitest';
import { forEachStore } from '../support/stores.ts';
import { simulate } from './simulation.ts';

vi.mock('../../src/feeds/input/local-file.ts', () => import('./files-in-memory.ts'));

const { SIMULATION_SEED } = process.env;
const NAME = 'processes that pause, fail and crash end as the rules say: seed %i';

/** Every third one, since neighbouring seeds mostly have the same scenario. */
function seeds(count: number, first: number) {
  return SIMULATION_SEED ? [Number(SIMULATION_SEED)] : Array.from({ length: count }, (_, index) => first + 3 * index);
}

describe('in memory', () => {
  test.for(seeds(60, 1))(NAME, async (seed) => {
    await simulate(seed, ':memory:');
  });
});

forEachStore((store) => {
  test.for(seeds(store.scaled(8), 1007))(NAME, async (seed) => {
    await simulate(seed, await store.url());
  });

  test('the schedule depends on the seed alone, not on timing', async () => {
    // Chain copies are more items to write, so such a store can be compared only with its own kind.
    const { usesChainCopies } = await store.openRaw();
    for (const seed of seeds(store.scaled(4), 2007)) {
      const here = await simulate(seed, await store.url());
      expect(here).toEqual(await simulate(seed, usesChainCopies ? await store.url() : ':memory:'));
    }
  });
});
