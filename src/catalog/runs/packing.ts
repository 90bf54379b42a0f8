/** Text as the bytes that runs and sorters keep. An import spends much of its time here. */
import { isAscii, transcode } from 'node:buffer';
import { promisify } from 'node:util';
import { deflate, deflateSync, inflate, inflateSync } from 'node:zlib';

/** From this length on, compressing is worth the way to another thread. */
const OFF_THREAD_LENGTH = 10_000;
/** Room for a usual chunk, since zlib comes back to this thread whenever its buffer is full. */
const INFLATED_BYTES = 320_000;

export async function pack(text: string): Promise<Buffer> {
  const options = { level: 1, chunkSize: 1024 + Math.floor(text.length / 3) };
  return text.length < OFF_THREAD_LENGTH ? deflateSync(text, options) : promisify(deflate)(text, options);
}

export async function unpack(bytes: Buffer): Promise<string> {
  if (bytes.length < OFF_THREAD_LENGTH) return textOf(inflateSync(bytes));
  return textOf(await promisify(inflate)(bytes, { chunkSize: INFLATED_BYTES }));
}

/** Beyond ASCII, Node 20's `toString` takes more than twice as long. */
export function textOf(utf8: Buffer): string {
  return isAscii(utf8) ? utf8.toString('latin1') : transcode(utf8, 'utf8', 'utf16le').toString('utf16le');
}
