import type { IncomingMessage } from 'node:http';
import { PartlineError } from '../index.ts';

/** A request's body, which fails as soon as it is known to be too long, or is cut off. */
export async function* bodyOf(request: IncomingMessage, mostBytes: number): AsyncIterable<Uint8Array> {
  if (request.headers['content-type']?.toLowerCase().startsWith('multipart/')) {
    throw new PartlineError('INVALID_OPTION', 'Send the file itself as the body, not a form; in curl, --data-binary.');
  }
  if (Number(request.headers['content-length']) > mostBytes) throw tooLong(mostBytes);
  let length = 0;
  try {
    // Destroying the request would leave no connection to answer on.
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      length += chunk.length;
      if (length > mostBytes) break;
      yield chunk;
    }
  } catch (cause) {
    throw new PartlineError('ABORTED', 'The upload was cut off; send it again.', { cause });
  }
  if (length > mostBytes) throw tooLong(mostBytes);
}

export function tooLong(mostBytes: number): PartlineError {
  return new PartlineError('LIMIT_EXCEEDED', `The body may have ${mostBytes / 1e6} MB; split it.`);
}
