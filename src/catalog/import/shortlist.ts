import type { Meeting, Round } from '../runs/join.ts';
import { chunksOf, Draft, type Run } from '../runs/run.ts';
import type { Scratch } from '../runs/scratch.ts';

/** Beyond so many, comparing the runs again costs little beside the writing. */
const MOST_KEYS = 50_000;

/**
 * The keys that a plan did not skip, with their pairs. A night is planned for the guard, and again for the writing.
 * Runs never change, so the second plan can start from the first one's list if it has the same *terms*.
 */
export class Shortlist {
  readonly #scratch: Scratch;
  #kept: { terms: string; draft: Draft } | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  /** `terms` says all that decides which keys are skipped, and `runs` are in the same order wherever it is the same. */
  async *of(terms: string, runs: readonly Run[], compare: () => AsyncIterable<Round>): AsyncIterable<Round> {
    if (this.#kept?.terms === terms) return yield* meetingsIn(this.#kept.draft, runs);
    const draft = new Draft(this.#scratch);
    for await (const [meetings, fraction] of compare()) {
      for (const { key, pairs } of draft.size > MOST_KEYS ? [] : meetings) {
        draft.add(key, JSON.stringify(pairs.map(({ run, text }) => [runs.indexOf(run), text])));
      }
      await draft.flush();
      yield [meetings, fraction];
    }
    if (draft.size <= MOST_KEYS) this.#kept = { terms, draft: await draft.end() };
  }
}

async function* meetingsIn(list: Run, runs: readonly Run[]): AsyncIterable<Round> {
  let done = 0;
  for await (const chunk of chunksOf(list)) {
    const meetings = chunk.map(({ key, text }): Meeting => {
      const pairs: [number, string][] = JSON.parse(text);
      return { key, pairs: pairs.map(([at, text]) => ({ key, text, run: runs[at] as Run })) };
    });
    done += chunk.length;
    yield [meetings, done / list.size];
  }
}
