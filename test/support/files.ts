import { mkdtempSync, readdirSync, readlinkSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { onTestFinished } from 'vitest';

/** A path in a folder that is removed when the test ends. */
export function scratchPath(name: string) {
  const folder = mkdtempSync(join(tmpdir(), 'partline-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}

export function fileOf(content: string | Uint8Array, name = 'feed') {
  return { name, bytes: Readable.from([Buffer.from(content)]) };
}

/** The sizes of the nameless copies that a process has open in a folder. Linux only. */
export function temporaryFilesOf(pid: number, folder: string): number[] {
  const sizes = new Map<string, number>();
  for (const path of readdirSync(`/proc/${pid}/fd`).map((fd) => `/proc/${pid}/fd/${fd}`)) {
    try {
      const name = readlinkSync(path);
      if (name.startsWith(`${folder}/partline-feed-`)) sizes.set(name, statSync(path).size);
    } catch {
      // It was closed meanwhile.
    }
  }
  return [...sizes.values()];
}
