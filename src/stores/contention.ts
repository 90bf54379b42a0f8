import { setTimeout as sleep } from 'node:timers/promises';
import { PartlineError } from '../model/errors.ts';
import type { Contended } from './store.ts';

/** Someone wins every race, so this many losses in a row mean a fault rather than bad luck. */
const MAX_ATTEMPTS = 200;

/** Waits for a random time whose bound doubles with each attempt, so that the losers of a race do not meet again. */
export async function jitteredPause(attempt: number, longestMs = 250): Promise<void> {
  await sleep(Math.random() * Math.min(longestMs, 2 ** attempt));
}

export const CONTENDED: Contended = { backOff: jitteredPause };

export const LOST = Symbol('lost');

/** Repeats an optimistic write, with a pause in between, for as long as it returns `LOST`. */
export async function untilWon<T>(store: Contended, what: string, step: () => Promise<T | typeof LOST>): Promise<T> {
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    const result = await step();
    if (result !== LOST) return result;
    await store.backOff(attempt);
  }
  throw new PartlineError('CONTENTION', `Other writers kept changing ${what}; run the command again.`);
}
