// @module-tag slow
// One process stops before its Nth store call, for every N, while others run from start to end.
import { expect, test, vi } from 'vitest';
import { delta, full } from '../support/dated-feed.ts';
import { AIMED_RACES } from './aimed-races.ts';
import { remover } from './deciding-jobs.ts';
import { type FeedFile, named } from './feeds/feed-file.ts';
import { FOLLOWER_RACES, runFollowerRace } from './follower-races.ts';
import { archiver, expirer, importer, type Job, undoer } from './jobs.ts';
import { overriding } from './overriding.ts';
import { type Race, runRace } from './race.ts';

vi.mock('../../src/feeds/input/local-file.ts', () => import('./files-in-memory.ts'));

const PUMP = { sku: 'A', name: 'Pump', quantity: 4 };
const VALVE = { sku: 'B', name: 'Valve', quantity: 1 };
const HOSE = { sku: 'C', name: 'Hose', quantity: 2 };
const [FIRST, WRONG, LATE, NEXT] = named([
  full(1, [PUMP, VALVE]),
  full(3, [{ ...PUMP, name: 'Wrong' }, HOSE]),
  delta(2, [{ sku: 'A', price: 7, quantity: 9 }]),
  full(4, [PUMP, { ...VALVE, quantity: 5 }]),
]) as [FeedFile, FeedFile, FeedFile, FeedFile];

const OLD_PUMP = { ...PUMP, quantity: 0, status: 'discontinued' };
const [OLD_NIGHT, SECOND_NIGHT, SAME_NIGHT, DROPPING_NIGHT, RENAMING] = named([
  full(1, [OLD_PUMP]),
  full(2, [OLD_PUMP]),
  full(4, [OLD_PUMP]),
  full(5, [{ ...OLD_PUMP, sku: 'B' }]),
  delta(3, [{ sku: 'A', name: 'Outdated' }]),
]) as [FeedFile, FeedFile, FeedFile, FeedFile, FeedFile];

const [RIVAL] = named([delta(2, [{ sku: 'A', name: 'Rival' }], 'bolt')]) as [FeedFile];

const RACES: Race[] = [
  ...Object.values(AIMED_RACES),
  {
    what: 'an undo that imports overtake',
    before: [FIRST, WRONG],
    jobs: () => [undoer(WRONG), importer(LATE), importer(NEXT)],
    feeds: [LATE, NEXT],
  },
  {
    what: 'an import that the undo of the night before overtakes',
    before: [FIRST, WRONG],
    jobs: () => [importer(NEXT), undoer(WRONG)],
    feeds: [NEXT],
  },
  {
    what: 'an import that its own undo overtakes',
    before: [FIRST],
    jobs: () => [importer(WRONG), undoer(WRONG), importer(LATE)],
    feeds: [WRONG, LATE],
  },
  {
    what: 'an import that its twin, a newer night and an expiry overtake',
    before: [FIRST],
    jobs: () => [importer(LATE), importer(LATE), importer(NEXT), expirer(0)],
    feeds: [LATE, NEXT],
  },
  {
    what: 'a night that skips a product while it is archived',
    before: [OLD_NIGHT],
    jobs: () => [importer(SAME_NIGHT), archiver([0], 100)],
    feeds: [SAME_NIGHT],
    after: [DROPPING_NIGHT, RENAMING],
  },
  {
    what: 'an archiver that a night overtakes',
    before: [OLD_NIGHT],
    jobs: () => [archiver([0], 100), importer(SECOND_NIGHT)],
    feeds: [SECOND_NIGHT],
    after: [SAME_NIGHT, DROPPING_NIGHT, RENAMING],
  },
  {
    what: "a removal that its source's next night overtakes",
    before: [FIRST, RIVAL],
    jobs: () => [remover('acme'), importer(NEXT)],
    feeds: [NEXT],
  },
  {
    what: 'an import that the removal of its source overtakes',
    before: [FIRST],
    jobs: () => [importer(WRONG), remover('acme')],
    feeds: [WRONG],
  },
  {
    what: 'an expiry that half of a removal overtakes',
    before: [LATE],
    jobs: () => [expirer(0), leftOpen(remover('acme'))],
    feeds: [],
    after: [RIVAL],
  },
];

/** It fails after it has written its items, so the next import has to do its task again. */
function leftOpen(job: Job): Job {
  const recover = () => Promise.reject(new Error('broken off'));
  return {
    ...job,
    run: ({ store, ...rest }) =>
      expect(job.run({ ...rest, store: overriding(store, { recover }) })).rejects.toThrow('broken off'),
  };
}

test.for(RACES)('$what ends at the replay, wherever it stops', async (race) => {
  const calls = await runRace(race, Number.POSITIVE_INFINITY);
  expect(calls).toBeGreaterThan(10);
  for (let at = 0; at < calls; at++) await expect(runRace(race, at), `stopped at ${at}`).resolves.toBeGreaterThan(at);
});

test.for(Object.values(FOLLOWER_RACES))('a follower misses no change of $what', (race) => runFollowerRace(race));
