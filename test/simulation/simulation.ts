import { SIZES } from '../../src/catalog/sizes.ts';
import { QuickDice } from './quick-dice.ts';
import { bmecat } from './scenarios/bmecat.ts';
import { bulk } from './scenarios/bulk.ts';
import { clocks } from './scenarios/clocks.ts';
import { guard } from './scenarios/guard.ts';
import { interruptions } from './scenarios/interruptions.ts';
import { nights, offers } from './scenarios/nights.ts';
import { readings } from './scenarios/readings.ts';
import { rejections } from './scenarios/rejections.ts';
import { smallSizes } from './small-sizes.ts';
import { World } from './world.ts';

/** Each plays on an empty store, and throws where its verdict fails. */
export const SCENARIOS = { nights, offers, guard, readings, clocks, bmecat, bulk, interruptions, rejections };
export type ScenarioName = keyof typeof SCENARIOS;

/** How many of every 20 seeds each gets. */
const SHARES: Record<ScenarioName, number> = {
  nights: 5,
  offers: 3,
  guard: 2,
  readings: 3,
  clocks: 2,
  bmecat: 2,
  bulk: 1,
  interruptions: 1,
  rejections: 1,
};
const TURNS = Object.entries(SHARES).flatMap(([name, share]) => new Array(share).fill(name));

export const scenarioOf = (seed: number) => TURNS[seed % TURNS.length] as ScenarioName;

/** One whole run, and its verdict. Returns its schedule. */
export function simulate(seed: number, url: string): Promise<string[]> {
  const dice = new QuickDice(seed);
  return World.using(url, -seed, async (world) => {
    try {
      const sizes = dice.chance(40) ? smallSizes(dice) : {};
      Object.assign(SIZES, sizes);
      world.schedule.push(`${scenarioOf(seed)}, with the sizes ${JSON.stringify(sizes)}`);
      await SCENARIOS[scenarioOf(seed)](world, dice);
      return world.schedule;
    } catch (error) {
      const rerun = `SIMULATION_SEED=${seed} npx vitest run test/simulation/seeds.test.ts`;
      (error as Error).message += `\nSeed ${seed} failed. To run it alone, and see its feeds and schedule: ${rerun}`;
      throw error;
    } finally {
      if (process.env.SIMULATION_SEED === String(seed)) console.log(world.schedule.join('\n'));
    }
  });
}
