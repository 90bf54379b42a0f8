import { createHash } from 'node:crypto';
import { pipeline } from 'node:stream';
import { constants, createGunzip } from 'node:zlib';
import { PartlineError } from '../../model/errors.ts';
import type { LocalFile } from './local-file.ts';
import { checkUnpackedSize } from './unpacked-size.ts';

const CHUNK_SIZE = 65_536;

export function isGzip({ head }: LocalFile): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

export function cutGzip(file: string, line?: number): PartlineError {
  return new PartlineError('FEED_BROKEN', 'The gzip file breaks off here; fetch it again.', { file, line });
}

/**
 * What a gzip file holds, unpacked anew for each reading. One pass comes first, so that a bomb or a wrong checksum is
 * refused before any row is written. The hash is the content's: packing a feed again does not make it a new one.
 */
export async function gunzipped(packed: LocalFile, isCut = false): Promise<LocalFile> {
  const { name } = packed;
  const bytes = (): AsyncIterable<Buffer> => unpack(packed, isCut);
  const hash = createHash('sha256').update(isCut ? 'cut' : '');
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
    if (!isCut && (cause as NodeJS.ErrnoException).code === 'Z_BUF_ERROR') return gunzipped(packed, true);
    throw new PartlineError('FEED_BROKEN', 'The gzip file is damaged; fetch it again.', { file: name, cause });
  }
  return { name, size, hash: hash.digest('hex'), head: Buffer.concat(start), isCut, bytes };
}

async function* unpack(packed: LocalFile, isCut: boolean): AsyncGenerator<Buffer> {
  const finishFlush = isCut ? constants.Z_SYNC_FLUSH : constants.Z_FINISH;
  const gunzip = createGunzip({ chunkSize: CHUNK_SIZE, finishFlush });
  let size = 0;
  // A failure of either stream comes out of the loop.
  for await (const chunk of pipeline(packed.bytes(), gunzip, () => {})) {
    size += chunk.length;
    checkUnpackedSize(size, gunzip.bytesWritten, packed.name);
    yield chunk;
  }
}
