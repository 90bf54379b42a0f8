import { createHash } from 'node:crypto';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { PartlineError } from '../../model/errors.ts';
import type { HashedFile } from './hashed-file.ts';
import { checkUnpackedSize } from './unpacked-size.ts';

const CHUNK_SIZE = 65_536;

export function isGzip({ head }: HashedFile): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/**
 * What a gzip file holds, unpacked anew for each reading. One pass comes first, so that a bomb or a wrong checksum is
 * refused before any row is written. The hash is the content's: packing a feed again does not make it a new one.
 */
export async function gunzipped(packed: HashedFile, name: string): Promise<HashedFile> {
  const bytes = (): AsyncIterable<Buffer> => unpack(packed, name);
  const hash = createHash('sha256');
  const start: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of bytes()) {
      if (size < CHUNK_SIZE) start.push(chunk);
      size += chunk.length;
      hash.update(chunk);
    }
  } catch (cause) {
    if (cause instanceof PartlineError) throw cause;
    const problem = (cause as NodeJS.ErrnoException).code === 'Z_BUF_ERROR' ? 'breaks off' : 'is damaged';
    throw new PartlineError('FEED_BROKEN', `The gzip file ${problem}; fetch it again.`, { file: name, cause });
  }
  return { size, hash: hash.digest('hex'), head: Buffer.concat(start), bytes };
}

async function* unpack(packed: HashedFile, name: string): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: CHUNK_SIZE });
  let size = 0;
  // A failure of either stream comes out of the loop.
  for await (const chunk of pipeline(packed.bytes(), gunzip, () => {})) {
    size += chunk.length;
    checkUnpackedSize(size, gunzip.bytesWritten, name);
    yield chunk;
  }
}
