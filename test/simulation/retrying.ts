import type { Dice } from '../support/dice.ts';
import { oneMishapEach, randomDirector } from './directors.ts';
import type { Job } from './jobs.ts';
import type { World } from './world.ts';

/** About as many store calls as a small import makes. */
export const IMPORT_CALLS = 50;

/** Runs the jobs with mishaps, and then without any whatever those have left to do. */
export async function runAndRetry(world: World, jobs: readonly Job[], dice: Dice): Promise<void> {
  await runCalmly(world, await world.round(jobs, oneMishapEach(dice, IMPORT_CALLS)), dice);
}

export async function runCalmly(world: World, jobs: readonly Job[], dice: Dice): Promise<void> {
  await world.round(jobs, randomDirector(dice, { withFaults: false }));
}
