// @module-tag slow
// A simulation that cannot fail shows nothing. One bundle has every fault, each behind a switch.
import { afterEach, aroundAll, expect, test, vi } from 'vitest';
import { delta, full } from '../support/dated-feed.ts';
import type * as Runs from './all-runs.ts';
import { withBundle } from './bundle.js';
import { named } from './feeds/feed-file.ts';
import {
  AIMED_FAULTS,
  type Fault,
  FOLLOWER_FAULTS,
  PLANTED_FAULTS,
  PREVIOUS_NIGHT_NOT_FIRST,
} from './planted-faults.ts';

const MOST_SEEDS = 5000;
const FAULTS = [...PLANTED_FAULTS, ...AIMED_FAULTS, ...FOLLOWER_FAULTS, PREVIOUS_NIGHT_NOT_FIRST];

let runs: typeof Runs;

const plant = (fault: Fault | null) => vi.stubGlobal('plantedFault', fault?.name);

aroundAll(async (runTests) => {
  const patches = FAULTS.map(({ name, file, find, put }) => ({
    file: file.startsWith('test/') ? file : `src/${file}`,
    find,
    put: `(globalThis.plantedFault === ${JSON.stringify(name)} ? (${put}) : ${find})`,
  }));
  await withBundle('test/simulation/all-runs.ts', patches, (bundle: typeof Runs) => {
    runs = bundle;
    return runTests();
  });
});

afterEach(() => void vi.unstubAllGlobals());

test.for(PLANTED_FAULTS)('the simulation catches $name', async (fault, { signal }) => {
  const { name, symptom, firstSeed } = fault;
  plant(fault);
  for (let seed = firstSeed; seed < firstSeed + MOST_SEEDS; seed++) {
    // A search that went on after its test had timed out would share the clock and the sizes with later tests.
    signal.throwIfAborted();
    if (runs.scenarioOf(seed) !== runs.scenarioOf(firstSeed)) continue;
    const failure = await runs.simulate(seed, ':memory:').then(() => '', String);
    if (!failure.includes(symptom)) continue;
    if (seed !== firstSeed) console.info(`To save time, set firstSeed to ${seed} for ${name}.`);
    // The fault is to blame: the same seed passes without it.
    plant(null);
    return void (await runs.simulate(seed, ':memory:'));
  }
  expect.fail('No seed catches it.');
});

// `overtaking.test.ts` shows that the same races pass without the fault.
test.for(AIMED_FAULTS)('a race that is aimed at it catches $name', async (fault) => {
  plant(fault);
  await expect(runs.stopAtEveryCall(fault.race)).rejects.toThrow('The catalog against the replay');
});

test.for(FOLLOWER_FAULTS)('a race with a follower catches $name', async (fault) => {
  plant(fault);
  await expect(runs.runFollowerRace(runs.FOLLOWER_RACES[fault.race])).rejects.toThrow('The mirror against the export');
});

test(`a late feed shows up ${PREVIOUS_NIGHT_NOT_FIRST.name}`, async () => {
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

  await runs.simulateInOrder(nights);
  plant(PREVIOUS_NIGHT_NOT_FIRST);
  await expect(runs.simulateInOrder(nights)).rejects.toThrow('The catalog against the replay');
});
