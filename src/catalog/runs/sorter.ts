import { textOf } from './packing.ts';
import { type Piece, Scratch } from './scratch.ts';

const BATCH_LENGTH = 2_000_000;
const PIECE_LENGTH = 32_000;

/** Sorts more lines than memory holds: sorted batches are put aside, and merged as they are read back. */
export class Sorter {
  readonly #scratch = new Scratch();
  readonly #batchLength: number;
  readonly #batches: Piece[][] = [];
  #lines: string[] = [];
  #length = 0;

  private constructor(batchLength: number) {
    this.#batchLength = batchLength;
  }

  static async using<T>(work: (sorter: Sorter) => Promise<T>, batchLength = BATCH_LENGTH): Promise<T> {
    const sorter = new Sorter(batchLength);
    try {
      return await work(sorter);
    } finally {
      await sorter.#scratch.close();
    }
  }

  async add(lines: readonly string[]): Promise<void> {
    for (const line of lines) {
      this.#lines.push(line);
      this.#length += line.length;
    }
    if (this.#length >= this.#batchLength) await this.#putAside();
  }

  /** All lines in JavaScript's order of strings, a few at a time. */
  async *sorted(): AsyncIterable<string[]> {
    await this.#putAside();
    const batches = this.#batches.map((pieces) => async () => {
      const bytes = await pieces.shift()?.();
      return bytes && textOf(bytes).split('\n');
    });
    for await (const lines of inRounds(batches, (line) => line)) yield lines.sort();
  }

  async #putAside(): Promise<void> {
    const lines = this.#lines.sort();
    [this.#lines, this.#length] = [[], 0];
    const pieces: Piece[] = [];
    for (let start = 0, end = 0; start < lines.length; start = end) {
      for (let length = 0; end < lines.length && length < PIECE_LENGTH; end++) length += (lines[end] as string).length;
      pieces.push(await this.#scratch.put(Buffer.from(lines.slice(start, end).join('\n'))));
    }
    this.#batches.push(pieces);
  }
}

/**
 * Merges sorted streams, each a function that gives its next members. No unread member comes before the least of the
 * last ones in hand, so all up to that one make a round. The caller sorts each round.
 */
export async function* inRounds<T>(
  streams: readonly (() => Promise<T[] | undefined>)[],
  keyOf: (member: T) => string,
): AsyncIterable<T[]> {
  let open = streams.map((next) => ({ next, inHand: [] as T[] }));
  for (;;) {
    for (const stream of open) if (stream.inHand.length === 0) stream.inHand = (await stream.next()) ?? [];
    open = open.filter(({ inHand }) => inHand.length > 0);
    if (open.length === 0) return;
    const bound = open.map(({ inHand }) => keyOf(inHand.at(-1) as T)).reduce((a, b) => (a < b ? a : b));
    yield ([] as T[]).concat(...open.map(({ inHand }) => inHand.splice(0, countUpTo(bound, inHand, keyOf))));
  }
}

function countUpTo<T>(bound: string, sorted: readonly T[], keyOf: (member: T) => string): number {
  let [least, most] = [0, sorted.length];
  while (least < most) {
    const middle = (least + most) >> 1;
    if (keyOf(sorted[middle] as T) > bound) most = middle;
    else least = middle + 1;
  }
  return least;
}
