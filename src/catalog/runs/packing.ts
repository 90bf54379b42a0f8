/** Text as the bytes that runs and sorters keep. An import spends much of its time here. */
import { promisify } from 'node:util';
import { deflate, deflateSync, inflate, inflateSync } from 'node:zlib';

/** From this length on, compressing is worth the way to another thread. */
const OFF_THREAD_LENGTH = 10_000;
/** Room for a usual chunk, since zlib comes back to this thread whenever its buffer is full. */
const INFLATED_BYTES = 320_000;
const BEYOND_ASCII = /[\x80-\xff]/;

export async function pack(text: string): Promise<Buffer> {
  const options = { level: 1, chunkSize: 1024 + Math.floor(text.length / 3) };
  return text.length < OFF_THREAD_LENGTH ? deflateSync(text, options) : promisify(deflate)(text, options);
}

export async function unpack(bytes: Buffer): Promise<Buffer> {
  return bytes.length < OFF_THREAD_LENGTH
    ? inflateSync(bytes)
    : promisify(inflate)(bytes, { chunkSize: INFLATED_BYTES });
}

/**
 * Decodes only the lines that are not ASCII. One `ń` would make a whole text, and all that is cut from it, two bytes a
 * character, and V8 is then slower to compare, search and lower any of it.
 */
export function linesIn(utf8: Buffer): string[] {
  const lines = utf8.toString('latin1').split('\n');
  let start = 0;
  return lines.map((line) => {
    const from = start;
    start += line.length + 1;
    return BEYOND_ASCII.test(line) ? utf8.toString('utf8', from, start - 1) : line;
  });
}
