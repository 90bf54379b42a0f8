import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { PartlineError } from '../index.ts';
import { HTTP_LIMITS } from './limits.ts';
import { Refusal } from './problem.ts';

/** The first bytes of JSON, XML and gzip. */
const OTHER_FORMATS = Buffer.from('[{<\x1f');

export function isForm({ headers }: IncomingMessage): boolean {
  return /^multipart\//i.test(headers['content-type'] ?? '');
}

export async function* bodyOf(request: IncomingMessage, mostBytes: number): AsyncIterable<Uint8Array> {
  if (isForm(request)) {
    throw new PartlineError('INVALID_OPTION', 'Send the file itself as the body, not a form; in curl, --data-binary.');
  }
  yield* limitedBytesOf(request, mostBytes);
}

/** Fails as soon as the body is known to be too long, is cut off, or stalls. */
export async function* limitedBytesOf(request: IncomingMessage, mostBytes: number): AsyncIterable<Uint8Array> {
  if (Number(request.headers['content-length']) > mostBytes) throw tooLong(mostBytes);
  let length = 0;
  try {
    for await (const chunk of chunksOf(request)) {
      length += chunk.length;
      if (length > mostBytes) break;
      yield chunk;
    }
  } catch (cause) {
    if (cause instanceof Refusal) throw cause;
    throw new PartlineError('ABORTED', 'The upload was cut off; send it again.', { cause });
  }
  if (length > mostBytes) throw tooLong(mostBytes);
}

/** Fails if the sender stalls. The timer runs only while a chunk is awaited, so a slow reader does not trip it. */
function chunksOf(request: IncomingMessage): AsyncIterable<Uint8Array> {
  const { idleSeconds } = HTTP_LIMITS;
  // Destroying the request would leave no connection to answer on.
  const chunks = request.iterator({ destroyOnReturn: false });
  const next = (): Promise<IteratorResult<Uint8Array>> =>
    new Promise((resolve, reject) => {
      const stall = (): void =>
        reject(new Refusal('STALLED', `Nothing came for ${idleSeconds} seconds; send it again.`));
      const timer = setTimeout(stall, idleSeconds * 1000);
      chunks
        .next()
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  return { [Symbol.asyncIterator]: () => ({ next, return: chunks.return?.bind(chunks) }) };
}

/**
 * Reads the body as a feed, and refuses a table that `curl -d @file` has stripped of its line breaks. That would be
 * read as a header without rows, and as a full feed it would drop every product.
 */
export async function* feedOf(request: IncomingMessage, mostBytes: number): AsyncIterable<Uint8Array> {
  let isSuspect = request.headers['content-type'] === 'application/x-www-form-urlencoded';
  let isFirst = true;
  for await (const chunk of bodyOf(request, mostBytes)) {
    const isNoTable = isFirst && OTHER_FORMATS.includes(chunk[0] ?? 0);
    isSuspect &&= !isNoTable && !chunk.includes(0x0a) && !chunk.includes(0x0d);
    isFirst = false;
    yield chunk;
  }
  if (isSuspect)
    throw new PartlineError('INVALID_OPTION', 'The file has no line break; in curl, use --data-binary, not -d.');
}

/**
 * For a route that takes its options in the query. A body is refused, so that options in it are not silently ignored.
 */
export async function requireNoBody(request: IncomingMessage, exampleQuery: string): Promise<void> {
  if (['', '{}'].includes((await text(bodyOf(request, HTTP_LIMITS.jsonBytes))).trim())) return;
  throw new PartlineError('INVALID_OPTION', `Give the options in the query, as ${exampleQuery}, and no body.`);
}

export function tooLong(mostBytes: number): PartlineError {
  return new PartlineError('LIMIT_EXCEEDED', `The body may have ${mostBytes / 1e6} MB; split it.`);
}
