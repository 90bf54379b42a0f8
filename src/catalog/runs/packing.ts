/** Text as the bytes that runs and sorters keep. An import spends much of its time here. */
import { promisify } from 'node:util';
import { deflate, deflateSync, inflate, inflateSync } from 'node:zlib';

/** From this length on, it pays to compress on another thread. */
const OFF_THREAD_LENGTH = 10_000;
/** Room for a usual chunk, since zlib comes back to this thread whenever its buffer is full. */
const INFLATED_BYTES = 320_000;

export async function pack(text: string): Promise<Buffer> {
  const options = { level: 1, chunkSize: 1024 + Math.floor(text.length / 3) };
  return text.length < OFF_THREAD_LENGTH ? deflateSync(text, options) : promisify(deflate)(text, options);
}

export async function unpack(bytes: Uint8Array): Promise<Buffer> {
  return bytes.length < OFF_THREAD_LENGTH
    ? inflateSync(bytes)
    : promisify(inflate)(bytes, { chunkSize: INFLATED_BYTES });
}

/**
 * Decodes each line by itself. A line that was cut from one text would keep all of that in memory, and a single `ń` there
 * would make every line two bytes a character, which V8 is slower to compare, search and lower.
 */
export function linesIn(utf8: Buffer): string[] {
  let start = 0;
  return utf8
    .toString('latin1')
    .split('\n')
    .map(({ length }) => {
      start += length + 1;
      return utf8.toString('utf8', start - length - 1, start - 1);
    });
}
