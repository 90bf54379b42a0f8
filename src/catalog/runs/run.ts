/**
 * A run is texts sorted by key, in compressed chunks, and never changes. It holds a feed's entries, what a task did
 * with them, or a source's base. Keys and texts hold no line break, and keys no NUL.
 */
import { pack, unpack } from './packing.ts';
import type { Piece, Scratch } from './scratch.ts';

const CHUNK_LENGTH = 250_000;

export interface Run {
  /** Of one that the store keeps. */
  readonly id?: string;
  /** The number of pairs. */
  readonly size: number;
  /** For each chunk, a key that is above all before it, and above none in it. */
  readonly starts: readonly string[];
  chunk(at: number): Promise<Pair[]>;
}

export interface Pair {
  readonly key: string;
  readonly text: string;
  readonly run: Run;
}

/** A run while it is written, and until it is kept in the store. */
export class Draft implements Run {
  size = 0;
  readonly starts: string[] = [];
  readonly pieces: Piece[] = [];
  readonly #scratch: Scratch;
  readonly #full: string[][] = [];
  #packing: Promise<Buffer>[] = [];
  #lines: string[] = [];
  #length = 0;
  #lastKey: string | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  /** In key order. The pairs of one key stay in one chunk. */
  add(key: string, text: string): void {
    if (this.#length >= CHUNK_LENGTH && key !== this.#lastKey) this.#endChunk();
    // The key is copied, since a long one is a slice that keeps all the text around it in memory.
    if (this.#lines.length === 0) this.starts.push(structuredClone(key));
    this.#lines.push(`${key}\0${text}`);
    this.#length += key.length + text.length;
    this.#lastKey = key;
    this.size++;
  }

  /** Frees the memory of the chunks that are full. They are compressed while the caller goes on. */
  async flush(): Promise<void> {
    const earlier = this.#packing;
    this.#packing = this.#full.splice(0).map((lines) => pack(lines.join('\n')));
    for (const bytes of earlier) this.pieces.push(await this.#scratch.put(await bytes));
  }

  async end(): Promise<this> {
    if (this.#lines.length > 0) this.#endChunk();
    while (this.#full.length + this.#packing.length > 0) await this.flush();
    return this;
  }

  async chunk(at: number): Promise<Pair[]> {
    return pairsIn(await (this.pieces[at] as Piece)(), this);
  }

  #endChunk(): void {
    this.#full.push(this.#lines);
    [this.#lines, this.#length] = [[], 0];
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

export async function pairsIn(bytes: Buffer, run: Run): Promise<Pair[]> {
  const lines = await unpack(bytes);
  const pairs: Pair[] = [];
  for (let start = 0; start < lines.length; ) {
    const keyEnd = lines.indexOf('\0', start);
    const lineBreak = lines.indexOf('\n', keyEnd);
    const end = lineBreak < 0 ? lines.length : lineBreak;
    pairs.push({ key: lines.slice(start, keyEnd), text: lines.slice(keyEnd + 1, end), run });
    start = end + 1;
  }
  return pairs;
}

/** What stands before the first NUL, and what after it. */
export function cut(line: string): [string, string] {
  const at = line.indexOf('\0');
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
    // Its failure is heard when its turn comes.
    next?.catch(() => {});
    yield pairs;
  }
}
