// Takes the place of `src/feeds/input/local-file.ts`. Spooling a small feed to disk costs more than importing it.
import { createHash } from 'node:crypto';
import { SIZES } from '../../src/catalog/sizes.ts';
import type { LocalFile } from '../../src/feeds/input/local-file.ts';

export async function openLocalFile(file: { name: string; bytes: AsyncIterable<Uint8Array> }): Promise<LocalFile> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of file.bytes) chunks.push(chunk);
  const content = Buffer.concat(chunks);
  return {
    name: file.name,
    size: content.length,
    hash: createHash('sha256').update(content).digest('hex'),
    head: content,
    async *bytes() {
      // A sorter looks at its size only between the pieces of a file.
      for (let at = 0; at < content.length; at += SIZES.sortBytes) yield content.subarray(at, at + SIZES.sortBytes);
    },
  };
}

export const isZip = () => false;
