// Races in which a writer lands a change behind a follower of the change feed. Each takes several turns in one exact order.
import { day, delta, full } from '../support/dated-feed.ts';
import { Mirror } from '../support/mirror.ts';
import { ranker } from './deciding-jobs.ts';
import { inTurns, type Turn } from './directors.ts';
import { type FeedFile, importFile, named } from './feeds/feed-file.ts';
import { caller, catalogOn, importer, type Job, undoer } from './jobs.ts';
import { World } from './world.ts';

const PUMP = { sku: 'A', name: 'Pump' };
const [FIRST, RIVAL, SAME, ADDING, OUTDATED] = named([
  full(1, [PUMP]),
  delta(2, [{ ...PUMP, name: 'Rival', status: 'discontinued' }], 'bolt'),
  full(3, [PUMP]),
  delta(3, [{ sku: 'B', name: 'Valve' }]),
  delta(1, [{ ...PUMP, name: 'Older' }], 'bolt'),
]) as [FeedFile, FeedFile, FeedFile, FeedFile, FeedFile];

interface FollowerRace {
  what: string;
  /** The first processes. The next one lets the mirror catch up, and the last does so again and compares it. */
  jobs(): Job[];
  turns: Turn[];
}

export const FOLLOWER_RACES = {
  twoRanks: {
    what: 'a night that its importer and a ranker both write, each having found other ranks',
    jobs: () => [importer(SAME), ranker('bolt', [0])],
    turns: [[1, 'recover'], [2, 'get '], [1], [3], [2], [4]],
  },
  calledOff: {
    what: 'an importer that writes on after an undo has called it off',
    jobs: () => [importer(ADDING), undoer(ADDING)],
    turns: [[1, 'put '], [2, 'get '], [3], [1], [4], [2]],
  },
  laterRank: {
    what: 'an importer with nothing to add, which finds a later rank, while a twin that has not finishes its task',
    jobs: () => [importer(OUTDATED), importer(OUTDATED), ranker('bolt', [-1])],
    turns: [[1, 'putRecord catalog'], [1, 'getRecord'], [2, 'get '], [3, 'get '], [1, 'get '], [2], [4], [1], [3], [5]],
  },
  laterArchiving: {
    what: 'an importer with nothing to add, whose task a twin finishes before it archives the product',
    jobs: () => [
      importer(OUTDATED),
      caller('import and archive', async (own) => {
        await importFile(own, OUTDATED);
        await own.archive({ before: day(9) });
      }),
    ],
    turns: [[1, 'putRecord catalog'], [1, 'get '], [2], [3], [1], [4]],
  },
} satisfies Record<string, FollowerRace>;

export function runFollowerRace({ jobs, turns }: FollowerRace): Promise<void> {
  return World.using(':memory:', 1, async (world) => {
    const [catalog, mirror] = [await catalogOn(world.store), new Mirror()];
    for (const feed of [FIRST, RIVAL]) await importFile(catalog, feed);
    await catalog.setSource('bolt', { rank: 1 });
    const followers = [
      caller('follow', (own) => mirror.catchUp(own)),
      caller('compare', (own) => mirror.expectInStep(own)),
    ];
    await world.round([...jobs(), ...followers], inTurns(turns));
  });
}
