// A simulation that cannot fail shows nothing.
import { expect, test } from 'vitest';
import { delta, full } from '../support/dated-feed.ts';
import { withBundle } from './bundle.js';
import { named } from './feeds/feed-file.ts';
import { simulateInOrder } from './in-order.ts';
import { AIMED_FAULTS, PLANTED_FAULTS, PREVIOUS_NIGHT_NOT_FIRST } from './planted-faults.ts';
import { simulate } from './simulation.ts';

const MOST_SEEDS = 1000;

test.for(PLANTED_FAULTS)('the simulation catches $name', async ({ patch, symptom, firstSeed }) => {
  const caughtBy = await withBundle('test/simulation/simulation.ts', [patch], async (faulty) => {
    for (let seed = firstSeed; seed < firstSeed + MOST_SEEDS; seed++) {
      const failure = await faulty.simulate(seed, ':memory:').catch((error: Error) => error);
      if (failure.message?.includes(symptom)) return seed;
    }
  });
  expect(caughtBy, 'the seed that catches it').toBeDefined();
  if (caughtBy !== firstSeed) console.info(`To save time, set firstSeed to ${caughtBy} for ${patch.find}`);
  // The fault is to blame: the same seed passes without it.
  await simulate(caughtBy, ':memory:');
});

// `overtaking.test.ts` shows that the same races pass without the fault.
test.for(AIMED_FAULTS)('a race that is aimed at it catches $name', async ({ patch, race }) => {
  await withBundle('test/simulation/aimed-races.ts', [patch], (faulty) =>
    expect(faulty.stopAtEveryCall(race)).rejects.toThrow('The catalog against the replay'),
  );
});

test("a late feed shows up a library that does not merge the previous night's entry first", async () => {
  const pump = { sku: 'A', name: 'Pump' };
  const valve = { sku: 'B', name: 'Valve' };
  // Night 3 skips the pump, and night 4 drops it. Unless that first gives its name the stamp of night 3, day 2 wins.
  const feeds = [
    full(1, [pump, valve]),
    full(3, [pump, valve]),
    full(4, [valve]),
    delta(2, [{ sku: 'A', name: 'Old' }]),
  ];
  const nights = { feeds: named(feeds), skus: ['A', 'B'] };

  await simulateInOrder(nights);
  await withBundle('test/simulation/in-order.ts', [PREVIOUS_NIGHT_NOT_FIRST], (faulty) =>
    expect(faulty.simulateInOrder(nights)).rejects.toThrow('The catalog against the replay'),
  );
});
