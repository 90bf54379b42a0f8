import { setImmediate } from 'node:timers/promises';
import { PartlineError } from '../../model/errors.ts';
import type { Resolution } from '../../model/schemas/index.ts';

const STEPS = { call: 1_000_000, line: 100 };
const CHARACTERS = { call: 20_000_000, line: 2000 };
const STEPS_BETWEEN_PAUSES = 5000;

/**
 * Limits the work and the size of all the answers of one call. A single answer may be as large as its chain, so asking
 * for every member of a long chain would cost the square of its length.
 */
export class AnswerBudget {
  readonly #lines: number;
  #answered = 0;
  #characters = 0;
  #stepsAtPause = 0;

  constructor(lines: number) {
    this.#lines = lines;
  }

  /** Counts an answer, given all the steps so far. Now and then it lets other calls run. */
  async spend(resolution: Resolution, steps: number): Promise<void> {
    this.#answered++;
    this.#characters += lengthOf(resolution);
    const isTooLarge = this.#characters > CHARACTERS.call + CHARACTERS.line * this.#lines;
    if (isTooLarge || steps > STEPS.call + STEPS.line * this.#lines) {
      throw new PartlineError(
        'LIMIT_EXCEEDED',
        `The answers for these ${this.#lines} numbers are too large together after the first ${this.#answered}; ask for fewer at a time.`,
      );
    }
    if (steps - this.#stepsAtPause < STEPS_BETWEEN_PAUSES) return;
    this.#stepsAtPause = steps;
    await setImmediate();
  }
}

/** Estimates a value's length as JSON, without serializing it. */
function lengthOf(value: unknown): number {
  if (typeof value === 'string') return value.length + 3;
  if (typeof value !== 'object' || value === null) return 4;
  let length = 2;
  if (Array.isArray(value)) for (const member of value) length += lengthOf(member);
  else for (const key in value) length += key.length + 3 + lengthOf((value as Record<string, unknown>)[key]);
  return length;
}
