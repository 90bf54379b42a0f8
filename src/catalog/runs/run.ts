/**
 * A *run* is a sorted file of pairs, each a key and a text, in compressed chunks. It never changes. It holds a feed's
 * entries, what a task did with them, a source's base, or older events of the history. Keys and texts hold no line break,
 * and keys no NUL.
 */
import { SIZES } from '../sizes.ts';
import { linesIn, pack, unpack } from './packing.ts';
import type { Piece, Scratch } from './scratch.ts';

const PACKED_AT_ONCE = 3;

export interface Run {
  /** Only a run that is in the store has one. */
  readonly id?: string;
  /** The number of pairs. */
  readonly size: number;
  /** For each chunk, a key that comes after all keys of earlier chunks, and not after its own first. */
  readonly starts: readonly string[];
  chunk(at: number): Promise<Pair[]>;
}

export interface Pair {
  readonly key: string;
  readonly text: string;
  readonly run: Run;
}

/** Runs are in JavaScript's own order of texts, which differs from the stores' (`byKey`) for a few characters. */
export function inRunOrder(a: { key: string }, b: { key: string }): number {
  return a.key < b.key ? -1 : 1;
}

/** A run while it is written, and until it is kept in the store. */
export class RunWriter implements Run {
  size = 0;
  readonly starts: string[] = [];
  readonly pieces: Piece[] = [];
  readonly #scratch: Scratch;
  readonly #chunkLength: number;
  readonly #packing: Promise<Buffer>[] = [];
  #lines: string[] = [];
  #length = 0;
  #lastKey: string | undefined;

  constructor(scratch: Scratch, chunkLength = SIZES.chunkLength) {
    this.#scratch = scratch;
    this.#chunkLength = chunkLength;
  }

  /** In key order. The pairs of one key stay in one chunk. */
  add(key: string, text: string): void {
    if (this.#length >= this.#chunkLength && key !== this.#lastKey) this.#endChunk();
    // The key is copied, since a long one is a slice that keeps all the text around it in memory.
    if (this.#lines.length === 0) this.starts.push(structuredClone(key));
    this.#lines.push(`${key}\0${text}`);
    this.#length += key.length + text.length;
    this.#lastKey = key;
    this.size++;
  }

  /** Frees the memory of the chunks that are full. They are compressed while the caller goes on. */
  async flush(): Promise<void> {
    await this.#putAsideAllBut(PACKED_AT_ONCE);
  }

  async end(): Promise<this> {
    if (this.#lines.length > 0) this.#endChunk();
    await this.#putAsideAllBut(0);
    return this;
  }

  async chunk(at: number): Promise<Pair[]> {
    return pairsIn(await (this.pieces[at] as Piece)(), this);
  }

  #endChunk(): void {
    this.#packing.push(pack(this.#lines.join('\n')));
    [this.#lines, this.#length] = [[], 0];
  }

  async #putAsideAllBut(count: number): Promise<void> {
    const due = this.#packing.splice(0, this.#packing.length - count);
    for (const bytes of due) this.pieces.push(await this.#scratch.put(await bytes));
  }
}

/** A run in memory, without texts. */
export function runOfKeys(keys: readonly string[]): Run {
  const run: Run = {
    size: keys.length,
    starts: keys.length === 0 ? [] : [''],
    chunk: async () => keys.toSorted().map((key) => ({ key, text: '', run })),
  };
  return run;
}

export async function pairsIn(bytes: Uint8Array, run: Run): Promise<Pair[]> {
  return linesIn(await unpack(bytes)).map((line) => {
    const [key, text] = cut(line);
    return { key, text, run };
  });
}

/** What stands before the first NUL, and what after it. */
export function cut(line: string): [string, string] {
  const at = line.indexOf('\0');
  return [line.slice(0, at), line.slice(at + 1)];
}

export function cutLast(line: string): [string, string] {
  const at = line.lastIndexOf('\0');
  return [line.slice(0, at), line.slice(at + 1)];
}

/** A number as text that sorts like it. */
export function padded(count: number): string {
  return count.toString(36).padStart(8, '0');
}

/** Each is fetched and unpacked while the caller works on the one before it. */
export async function* chunksOf(run: Run): AsyncGenerator<Pair[], undefined> {
  const fetch = (at: number): Promise<Pair[]> | undefined => (at < run.starts.length ? run.chunk(at) : undefined);
  for (let [at, next] = [0, fetch(0)]; next; ) {
    const pairs = await next;
    next = fetch(++at);
    // If it fails, that is thrown at the next `await`, and must not count as unhandled before.
    next?.catch(() => {});
    yield pairs;
  }
}
