import { overtakenAt } from './directors.ts';
import { type FeedFile, importFile } from './feeds/feed-file.ts';
import { catalogOn, type Job } from './jobs.ts';
import { expectSound } from './verdict.ts';
import { World } from './world.ts';

export interface Race {
  what: string;
  before: FeedFile[];
  /** The slow one first. */
  jobs(): Job[];
  feeds: FeedFile[];
  after?: FeedFile[];
}

/** Stops the slow process after `at` calls, and gives the verdict. Returns how many calls it has made. */
export function runRace({ before, jobs, feeds, after = [] }: Race, at: number): Promise<number> {
  return World.using(':memory:', 1, async (world) => {
    const catalog = await catalogOn(world.store);
    for (const feed of before) await importFile(catalog, feed);
    await world.round(jobs(), overtakenAt(at));
    for (const feed of after) await importFile(catalog, feed);
    await expectSound(catalog, { feeds: [...before, ...feeds, ...after], skus: ['A', 'B', 'C'] }, world.testimony);
    return world.schedule.filter((step) => step.startsWith('#1 ')).length;
  });
}
