/**
 * Keeps walks along long chains from holding up every other call. Decoding a chain of 10,000 and answering from it
 * takes the thread for a tenth of a second, and many such lookups at once would otherwise run back to back.
 */
import { setImmediate } from 'node:timers/promises';
import PQueue from 'p-queue';
import { POOL_SIZE } from './dialects/server-url.ts';

const MANY_ROWS = 500;
/** A server accepts only one connection in each turn of the event loop, and needs a few more turns to answer it. */
const TURNS_BETWEEN_LONG_WALKS = 32;

export class WalkQueue {
  /** One connection stays free for other work. The limit also bounds the rows that wait in memory. */
  readonly #running = new PQueue({ concurrency: POOL_SIZE - 1 });
  readonly #long = new PQueue({ concurrency: 1 });

  /**
   * Runs a walk's query. Many rows are returned only after other calls have had a turn, and to one caller at a time.
   */
  run<Row>(query: () => Promise<Row[]>): Promise<Row[]> {
    return this.#running.add(async () => {
      const rows = await query();
      if (rows.length > MANY_ROWS) await this.#long.add(letOthersRun);
      return rows;
    });
  }
}

async function letOthersRun(): Promise<void> {
  for (let turn = 0; turn < TURNS_BETWEEN_LONG_WALKS; turn++) await setImmediate();
}
