/** Reads many runs side by side, with two chunks of each in memory. */
import { SIZES } from '../sizes.ts';
import { chunksOf, cut, type Pair, padded, type Run, RunWriter } from './run.ts';
import type { Scratch } from './scratch.ts';
import { inRounds, Sorter } from './sorter.ts';

/** All that some runs hold under one key. */
export interface JoinedRow {
  readonly key: string;
  readonly pairs: Pair[];
}

/** The next rows, and the fraction of the whole join that is done with them. */
export type JoinedBatch = [rows: JoinedRow[], fraction: number];

/**
 * Gives every key of the `visited` runs, in order, with its pairs in those runs and in the `consulted` ones. Of a
 * consulted run it reads only the chunks that could hold such a key.
 */
export async function* join(
  visited: readonly Run[],
  consulted: readonly Run[],
  scratch: Scratch,
): AsyncIterable<JoinedBatch> {
  const streams = (await fewer(visited, scratch)).map((run) => {
    const chunks = chunksOf(run);
    return async () => (await chunks.next()).value;
  });
  const lookup = await RunLookup.ofMany(consulted, scratch);
  const total = visited.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  for await (const lists of inRounds(streams, (a, b) => a.key > b.key)) {
    // The shortest come first, so that the long ones are walked only once.
    const rows = lists.sort((a, b) => a.length - b.length).reduce(joined, []);
    await lookup.addTo(rows);
    for (const { length } of lists) done += length;
    yield [rows, done / total];
  }
}

function joined(rows: readonly JoinedRow[], pairs: readonly Pair[]): JoinedRow[] {
  const all: JoinedRow[] = [];
  let at = 0;
  for (const pair of pairs) {
    while (at < rows.length && (rows[at] as JoinedRow).key <= pair.key) all.push(rows[at++] as JoinedRow);
    const last = all[all.length - 1];
    if (last?.key === pair.key) last.pairs.push(pair);
    else all.push({ key: pair.key, pairs: [pair] });
  }
  return all.concat(rows.slice(at));
}

/** Looks keys up in some runs. The keys must come in rising order, so that each chunk is read only once. */
export class RunLookup {
  readonly #cursors: ChunkCursor[];

  constructor(runs: readonly Run[]) {
    this.#cursors = runs.map((run) => new ChunkCursor(run));
  }

  /** For any number of runs, in bounded memory. */
  static async ofMany(runs: readonly Run[], scratch: Scratch): Promise<RunLookup> {
    return new RunLookup(await fewer(runs, scratch));
  }

  async find(key: string): Promise<Pair | undefined> {
    const pairs: Pair[] = [];
    await this.addTo([{ key, pairs }]);
    return pairs[0];
  }

  /** Adds to each row the pairs that the runs have under its key. */
  async addTo(rows: readonly JoinedRow[]): Promise<void> {
    for (const cursor of this.#cursors) await cursor.addTo(rows);
  }
}

class ChunkCursor {
  readonly #run: Run;
  #chunk = -1;
  #pairs: Pair[] = [];
  #at = 0;

  constructor(run: Run) {
    this.#run = run;
  }

  async addTo(rows: readonly JoinedRow[]): Promise<void> {
    const { starts } = this.#run;
    for (const { key, pairs } of rows) {
      let chunk = this.#chunk;
      while (chunk + 1 < starts.length && (starts[chunk + 1] as string) <= key) chunk++;
      if (chunk !== this.#chunk) [this.#chunk, this.#at, this.#pairs] = [chunk, 0, await this.#run.chunk(chunk)];
      for (let pair = this.#pairs[this.#at]; pair && pair.key <= key; pair = this.#pairs[++this.#at]) {
        if (pair.key === key) pairs.push(pair);
      }
    }
  }
}

/** A stock delta every minute leaves thousands of runs, too many to hold a chunk of each. The small ones become one. */
async function fewer(runs: readonly Run[], scratch: Scratch): Promise<readonly Run[]> {
  if (runs.length <= SIZES.runsSideBySide) return runs;
  const largest = runs.toSorted((a, b) => b.size - a.size);
  const pooled = largest.splice(SIZES.runsSideBySide - 1);
  const pool = new RunWriter(scratch);
  await Sorter.using(async (sorter) => {
    for (const [index, run] of pooled.entries()) {
      for await (const pairs of chunksOf(run)) {
        await sorter.add(pairs.map(({ key, text }) => `${key}\0${padded(index)}\0${text}`));
      }
    }
    for await (const lines of sorter.sorted()) {
      for (const line of lines) pool.add(...cut(line));
      await pool.flush();
    }
  });
  const { size, starts } = await pool.end();
  const original = (pair: Pair): Pair => {
    const [index, text] = cut(pair.text);
    return { key: pair.key, text, run: pooled[Number.parseInt(index, 36)] as Run };
  };
  return [...largest, { size, starts, chunk: async (at) => (await pool.chunk(at)).map(original) }];
}
