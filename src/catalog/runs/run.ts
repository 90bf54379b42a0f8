/**
 * A run is texts sorted by key, in compressed chunks, and never changes. It holds a feed's entries, what a task did
 * with them, or a source's base. Keys and texts hold no line break, and keys no NUL.
 */
import { deflateSync, inflateSync } from 'node:zlib';
import type { Piece, Scratch } from './scratch.ts';

const CHUNK_LENGTH = 250_000;

export interface Run {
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

  /** Frees the memory of the chunks that are full. */
  async flush(): Promise<void> {
    for (const lines of this.#full.splice(0)) this.pieces.push(await this.#scratch.put(pack(lines.join('\n'))));
  }

  async end(): Promise<this> {
    if (this.#lines.length > 0) this.#endChunk();
    await this.flush();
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

export function pack(text: string): Buffer {
  return deflateSync(text, { level: 1, chunkSize: 1024 + Math.floor(text.length / 4) });
}

export function unpack(bytes: Buffer): string {
  return inflateSync(bytes).toString();
}

export function pairsIn(bytes: Buffer, run: Run): Pair[] {
  return unpack(bytes)
    .split('\n')
    .map((line) => {
      const [key, text] = cut(line);
      return { key, text, run };
    });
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

export async function* chunksOf(run: Run): AsyncIterable<Pair[]> {
  for (let at = 0; at < run.starts.length; at++) yield await run.chunk(at);
}
