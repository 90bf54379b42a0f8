import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';

/** A private folder for input that can be read only once. It is made when first needed. */
export class Spool {
  #folder: string | undefined;
  #count = 0;

  /** Returns the path of the copy. */
  async write(bytes: AsyncIterable<Uint8Array>, signal: AbortSignal | undefined): Promise<string> {
    this.#folder ??= await mkdtemp(join(tmpdir(), 'partline-feed-'));
    const path = join(this.#folder, String(this.#count++));
    await pipeline(bytes, createWriteStream(path, { mode: 0o600 }), { signal });
    return path;
  }

  async remove(): Promise<void> {
    if (this.#folder !== undefined) await rm(this.#folder, { recursive: true, force: true });
  }
}
