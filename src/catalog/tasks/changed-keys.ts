import type { JoinedBatch, JoinedRow } from '../runs/join.ts';
import { chunksOf, type Run, RunWriter } from '../runs/run.ts';
import type { Scratch } from '../runs/scratch.ts';
import { SIZES } from '../sizes.ts';

/**
 * The keys that a plan did not skip, with their pairs. A night is planned for the guard, and again for the writing.
 * Runs never change, so the second plan can start from the first one's list if it has the same *terms*.
 */
export class ChangedKeys {
  readonly #scratch: Scratch;
  #kept: { terms: string; draft: RunWriter } | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  /** `terms` says all that decides which keys are skipped, and `runs` are in the same order wherever it is the same. */
  async *of(
    terms: string,
    runs: readonly Run[],
    compare: () => AsyncIterable<JoinedBatch>,
  ): AsyncIterable<JoinedBatch> {
    if (this.#kept?.terms === terms) return yield* rowsIn(this.#kept.draft, runs);
    const draft = new RunWriter(this.#scratch);
    for await (const [rows, fraction] of compare()) {
      for (const { key, pairs } of draft.size > SIZES.notedKeys ? [] : rows) {
        draft.add(key, JSON.stringify(pairs.map(({ run, text }) => [runs.indexOf(run), text])));
      }
      await draft.flush();
      yield [rows, fraction];
    }
    if (draft.size <= SIZES.notedKeys) this.#kept = { terms, draft: await draft.end() };
  }
}

async function* rowsIn(list: Run, runs: readonly Run[]): AsyncIterable<JoinedBatch> {
  let done = 0;
  for await (const chunk of chunksOf(list)) {
    const rows = chunk.map(({ key, text }): JoinedRow => {
      const pairs: [number, string][] = JSON.parse(text);
      return { key, pairs: pairs.map(([at, text]) => ({ key, text, run: runs[at] as Run })) };
    });
    done += chunk.length;
    yield [rows, done / list.size];
  }
}
