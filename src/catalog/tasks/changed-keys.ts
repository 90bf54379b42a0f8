import type { JoinedBatch, JoinedRow } from '../runs/join.ts';
import { chunksOf, type Run, RunWriter } from '../runs/run.ts';
import type { Scratch } from '../runs/scratch.ts';
import { SIZES } from '../sizes.ts';

/**
 * Notes the keys that a full feed does not skip, with their pairs. The guard compares the feed with the previous one, and
 * the writing would do so again. Runs never change, so the writing can use the guard's list instead.
 */
export class ChangedKeys {
  readonly #scratch: Scratch;
  #kept: { fingerprint: string; writer: RunWriter } | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  /** The noted keys are used if `fingerprint`, which holds all that decides them, is the same as when they were noted. */
  async *of(
    fingerprint: string,
    runs: readonly Run[],
    compare: () => AsyncIterable<JoinedBatch>,
  ): AsyncIterable<JoinedBatch> {
    if (this.#kept?.fingerprint === fingerprint) return yield* rowsIn(this.#kept.writer, runs);
    const writer = new RunWriter(this.#scratch);
    for await (const [rows, fraction] of compare()) {
      for (const { key, pairs } of writer.size > SIZES.notedKeys ? [] : rows) {
        writer.add(key, JSON.stringify(pairs.map(({ run, text }) => [runs.indexOf(run), text])));
      }
      await writer.flush();
      yield [rows, fraction];
    }
    if (writer.size <= SIZES.notedKeys) this.#kept = { fingerprint, writer: await writer.end() };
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
