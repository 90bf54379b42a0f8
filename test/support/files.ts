import { mkdtempSync, rmSync } from 'node:fs';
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
