import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** The path of a new file, which is removed when the test ends. */
export async function feedFile(name: string, text: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'partline-feed-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  await writeFile(join(folder, name), text);
  return join(folder, name);
}
