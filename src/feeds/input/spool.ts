import { randomUUID } from 'node:crypto';
import { createWriteStream, openSync, readlinkSync, statSync } from 'node:fs';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';

const DESCRIPTORS = descriptorFolder();

/**
 * Linux can reopen a file through its descriptor, so there a copy needs no name and is gone however the process ends.
 * The folder belongs to root if Node was given privileges (`setcap`), and then child processes cannot use it.
 */
function descriptorFolder(): string | undefined {
  try {
    const folder = `/proc/${readlinkSync('/proc/self')}/fd`;
    return statSync(folder).uid === process.geteuid?.() ? folder : undefined;
  } catch {
    return undefined;
  }
}

/** Private copies of input that can be read only once. */
export class Spool {
  readonly #copies: { name: string; file: FileHandle }[] = [];

  /** Returns a path that this process and its children can open until `remove`. After that it may lead to another file. */
  async write(bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>, signal?: AbortSignal): Promise<string> {
    const name = join(tmpdir(), `partline-feed-${randomUUID()}`);
    const file = await open(name, 'wx', 0o600);
    this.#copies.push({ name, file });
    const path = DESCRIPTORS ? `${DESCRIPTORS}/${file.fd}` : name;
    if (path !== name) await rm(name);
    await pipeline(bytes, createWriteStream('', { fd: openSync(path, 'w') }), { signal });
    return path;
  }

  async remove(): Promise<void> {
    for (const { name, file } of this.#copies.splice(0)) {
      await file.close();
      await rm(name, { force: true, maxRetries: 3 });
    }
  }
}
