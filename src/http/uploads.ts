/** The files of an import's request: its body, or the parts of a form. Neither is held in memory. */
import { on } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { addAbortSignal, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import { PartlineError } from '../index.ts';
import { HTTP_LIMITS } from './limits.ts';
import { Refusal } from './problem.ts';
import { feedOf, isForm, limitedBytesOf } from './request-body.ts';

export interface Upload {
  name: string;
  /** Must be read to its end before the next file is asked for. */
  bytes: AsyncIterable<Uint8Array>;
}

/**
 * Throws unless the whole request arrives, since a full feed that lacks one of its files would drop that file's
 * products.
 */
export async function* filesOf(request: IncomingMessage, name: string): AsyncIterable<Upload> {
  if (isForm(request)) yield* partsOf(request);
  else yield { name, bytes: feedOf(request, HTTP_LIMITS.uploadBytes) };
}

async function* partsOf(request: IncomingMessage): AsyncIterable<Upload> {
  const { uploadBytes, uploadFiles } = HTTP_LIMITS;
  const names = new Set<string>();
  const failure = new AbortController();
  try {
    const form = new Busboy({ headers: request.headers as BusboyHeaders, isPartAFile: () => true });
    // The parser does not pass every failure on to the file that is being read, so the signal ends that stream too.
    form.on('file', (_, file) => addAbortSignal(failure.signal, file).on('error', () => {}));
    const parts = on(form, 'file', { close: ['finish'], signal: failure.signal });
    pipeline(limitedBytesOf(request, uploadBytes), form).catch((error) => failure.abort(error));
    for await (const [field, file, name] of parts as AsyncIterable<[string, Readable, string | undefined]>) {
      if (!name) throw invalid(`The form's "${field}" is no file; give the options in the query.`);
      if (names.has(name)) throw invalid(`Two files are called "${name}"; rename one.`);
      if (names.add(name).size > uploadFiles) {
        throw new PartlineError('LIMIT_EXCEEDED', `A feed may have ${uploadFiles} files; join some of them.`);
      }
      yield { name, bytes: bytesOf(file) };
    }
    if (names.size === 0) throw invalid('The form holds no file.');
  } catch (error) {
    throw explained(error);
  } finally {
    failure.abort();
  }
}

async function* bytesOf(file: Readable): AsyncIterable<Uint8Array> {
  try {
    yield* file;
  } catch (error) {
    throw explained(error);
  }
}

function explained(error: unknown): Error {
  const cause = (error as Error).name === 'AbortError' ? (error as Error).cause : error;
  if (cause instanceof PartlineError || cause instanceof Refusal) return cause;
  return invalid('The form is damaged or incomplete; send it again.');
}

function invalid(message: string): PartlineError {
  return new PartlineError('INVALID_OPTION', message);
}
