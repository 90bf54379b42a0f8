import { createHash, type Hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { PartlineError } from '../../model/errors.ts';

const BLOCK_SIZE = 65_536;

export interface HashedFile {
  readonly size: number;
  readonly hash: string;
  /** The first bytes. */
  readonly head: Buffer;
  /** Gives only the bytes that were hashed, and throws `FEED_BROKEN` at the first others. */
  bytes(): AsyncIterable<Buffer>;
}

/** Size and time do not show every change, and many passes stop early, so each block is checked as it is read. */
export async function hashFile(path: string, name: string, signal: AbortSignal | undefined): Promise<HashedFile> {
  const hash = createHash('sha256');
  const checkpoints: string[] = [];
  let head: Buffer | undefined;
  let size = 0;
  for await (const block of blocksOf(path, signal)) {
    head ??= block;
    size += block.length;
    checkpoints.push(checkpointAfter(block, hash));
  }

  const changed = (): PartlineError =>
    new PartlineError('FEED_BROKEN', 'The file changed while it was read; import it again.', { file: name });
  async function* bytes(): AsyncGenerator<Buffer> {
    const again = createHash('sha256');
    let count = 0;
    for await (const block of blocksOf(path, signal)) {
      if (checkpointAfter(block, again) !== checkpoints[count++]) throw changed();
      yield block;
    }
    if (count < checkpoints.length) throw changed();
  }
  return { size, hash: hash.digest('hex'), head: head ?? Buffer.alloc(0), bytes };
}

/** A CRC would be cheaper, but misses changes in files that hold their own CRC, as gzip and zip do. */
function checkpointAfter(block: Buffer, hash: Hash): string {
  return hash.update(block).copy().digest('base64');
}

/** Gives blocks of one size, also where a network file system reads less, so that the checkpoints of two passes match. */
async function* blocksOf(path: string, signal: AbortSignal | undefined): AsyncGenerator<Buffer> {
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of createReadStream(path, { signal, highWaterMark: BLOCK_SIZE })) {
    held = held.length === 0 ? chunk : Buffer.concat([held, chunk]);
    if (held.length < BLOCK_SIZE) continue;
    yield held.subarray(0, BLOCK_SIZE);
    held = held.subarray(BLOCK_SIZE);
  }
  if (held.length > 0) yield held;
}
