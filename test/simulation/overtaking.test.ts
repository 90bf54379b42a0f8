// One process stops before its Nth store call, for every N, while others run from start to end.
import { expect, test, vi } from 'vitest';
import { delta, full } from '../support/dated-feed.ts';
import { ranker, remover } from './deciding-jobs.ts';
import { overtakenAt } from './directors.ts';
import { type FeedFile, importFile, named } from './feeds/feed-file.ts';
import { archiver, catalogOn, expirer, importer, type Job, undoer } from './jobs.ts';
import { expectSound } from './verdict.ts';
import { World } from './world.ts';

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

interface Race {
  what: string;
  before: FeedFile[];
  /** The slow one first. */
  jobs(): Job[];
  feeds: FeedFile[];
  after?: FeedFile[];
}

const RACES: Race[] = [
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
    what: 'a change of rank that a night and the change back overtake',
    before: [FIRST, RIVAL],
    jobs: () => [ranker('bolt', [1]), importer(NEXT), ranker('bolt', [0])],
    feeds: [NEXT],
  },
  {
    what: 'an import that a change of rank overtakes',
    before: [FIRST],
    jobs: () => [importer(RIVAL), ranker('acme', [1])],
    feeds: [RIVAL],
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
];

/** Returns how many calls the slow process has made. */
function run({ before, jobs, feeds, after = [] }: Race, at: number): Promise<number> {
  return World.using(':memory:', 1, async (world) => {
    const catalog = await catalogOn(world.store);
    for (const feed of before) await importFile(catalog, feed);
    await world.round(jobs(), overtakenAt(at));
    for (const feed of after) await importFile(catalog, feed);
    await expectSound(catalog, { feeds: [...before, ...feeds, ...after], skus: ['A', 'B', 'C'] }, world.testimony);
    return world.schedule.filter((step) => step.startsWith('#1 ')).length;
  });
}

test.for(RACES)('$what ends at the replay, wherever it stops', async (race) => {
  const calls = await run(race, Number.POSITIVE_INFINITY);
  expect(calls).toBeGreaterThan(10);
  for (let at = 0; at < calls; at++) await expect(run(race, at), `stopped at ${at}`).resolves.toBeGreaterThan(at);
});
