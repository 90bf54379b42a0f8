import { Catalog } from '../../src/catalog/catalog.ts';
import { openStore } from '../../src/open-store.ts';
import type { Store } from '../../src/stores/store.ts';
import { Dice } from '../support/dice.ts';
import { randomScenario } from '../support/random-feeds.ts';
import { randomDirector } from './directors.ts';
import { archiveCastOf, castOf, type Job } from './jobs.ts';
import { scheduledStore } from './scheduled-store.ts';
import { type Director, Process, runToEnd } from './scheduler.ts';
import { expectSound } from './verdict.ts';

/** Stands between a process and the real store. */
export type PlantedFault = (store: Store) => Store;

/** Jobs on one store. Calls run one at a time, so all processes can share a connection. */
export class World {
  readonly schedule: string[] = [];
  readonly #store: Store;
  readonly #dice: Dice;
  readonly #fault: PlantedFault;
  #started = 0;

  constructor(store: Store, dice: Dice, fault: PlantedFault = (sound) => sound) {
    this.#store = store;
    this.#dice = dice;
    this.#fault = fault;
  }

  /** Runs the jobs at once, and returns those that have to be run again. */
  async round(jobs: readonly Job[], director: Director): Promise<Job[]> {
    const processes = jobs.map((job) => {
      // Dice of its own, since processes throw them while they run side by side.
      const dice = new Dice(this.#dice.between(0, 2 ** 31));
      const main = (process: Process) => job.run(scheduledStore(this.#fault(this.#store), process, dice), process);
      return new Process(`#${++this.#started} ${job.name}`, main);
    });
    await runToEnd(processes, director, this.schedule);

    const interrupted = jobs.filter((_, index) => processes[index]?.outcome !== 'succeeded');
    if (!(await this.#store.exists())) return interrupted;
    const catalog = await Catalog.open(this.#store, { openStore });
    const needed = await Promise.all(interrupted.map((job) => job.isStillNeeded(catalog)));
    return interrupted.filter((_, index) => needed[index]);
  }
}

/** One whole run on an empty store: two rounds with faults, one without, and the verdict. Returns its schedule. */
export async function simulate(seed: number, url: string, fault?: PlantedFault): Promise<string[]> {
  const scenario = randomScenario(seed, { maxSkus: 5, maxFeeds: 5, maxRows: 5 });
  const dice = new Dice(-seed - 1);
  // Only feeds of one source race for its watermarks.
  if (dice.chance(60)) for (const feed of scenario.feeds) feed.source = 'acme';
  const store = await openStore(url);
  const world = new World(store, dice, fault);
  try {
    const drawn: number[] = [];
    const cast = [...castOf(scenario.feeds, dice, drawn), ...archiveCastOf(scenario.skus, dice)];
    const latecomers = cast.filter(() => dice.chance(15));
    const first = cast.filter((job) => !latecomers.includes(job));
    const second = [...(await world.round(first, randomDirector(dice, { withFaults: true }))), ...latecomers];
    const third = await world.round(second, randomDirector(dice, { withFaults: true }));
    await world.round(third, randomDirector(dice, { withFaults: false }));
    await expectSound(await Catalog.open(store, { openStore }), scenario, drawn);
    return world.schedule;
  } catch (error) {
    const rerun = `SIMULATION_SEED=${seed} npx vitest run test/simulation/seeds.test.ts`;
    (error as Error).message += `\nSeed ${seed} failed. To run it alone, and see its feeds and schedule: ${rerun}`;
    throw error;
  } finally {
    if (process.env.SIMULATION_SEED === String(seed)) {
      console.log([...scenario.feeds.map((feed) => JSON.stringify(feed)), ...world.schedule].join('\n'));
    }
    await store.close();
  }
}
