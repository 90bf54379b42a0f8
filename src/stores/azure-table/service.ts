/** Sends requests: a bounded number at once, each with a timeout, counted, and retried where that can help. */
import { once } from 'node:events';
import PQueue from 'p-queue';
import { PartlineError } from '../../model/errors.ts';
import type { Usage } from '../../model/schemas/index.ts';
import { jitteredPause } from '../contention.ts';
import { LoginError } from './entra-login.ts';

/** Enough reads for a whole chain of 100 and its reverse links to go out in one round. */
const AT_ONCE = { read: 256, write: 16 };
/** The service gives up on a request after 30 seconds. */
export const ANSWER_MS = 35_000;
const PATIENCE_MS = 60_000;
const LONGEST_PAUSE_MS = 5000;

interface SdkError {
  statusCode?: number;
  name?: string;
  code?: string;
  message?: string;
  details?: { errorCode?: string; odataError?: { code?: string; message?: { value?: string } } };
}

/**
 * Error replies that a caller may expect, and then gets as `null`. `conflict` means that a write's condition failed.
 */
type ExpectedError = 'no-table' | 'no-entity' | 'conflict' | 'forbidden';

export class Service {
  readonly location: string;
  readonly usage: Usage = { requests: 0, writeRequests: 0, entitiesRead: 0, entitiesWritten: 0 };
  readonly #queues = {
    read: new PQueue({ concurrency: AT_ONCE.read }),
    write: new PQueue({ concurrency: AT_ONCE.write }),
  };
  readonly #answerMs: number;
  /** An endpoint that has never answered is more likely mistyped than busy. */
  #hasAnswered = false;

  constructor(location: string, answerMs: number) {
    this.location = location;
    this.#answerMs = answerMs;
  }

  /** Sends a request, with retries. If a write was applied but its reply was lost, the retry reports a conflict. */
  async send<T>(
    kind: keyof typeof AT_ONCE,
    expected: readonly ExpectedError[],
    request: (options: { abortSignal: AbortSignal }) => Promise<T>,
  ): Promise<T | null> {
    let firstFailure: number | undefined;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#queues[kind].add(() => this.#sendOnce(kind, request));
      } catch (cause) {
        const error = cause as SdkError;
        this.#hasAnswered ||= error.statusCode !== undefined;
        const reason = expectedErrorOf(error);
        if (reason && expected.includes(reason)) return null;
        firstFailure ??= Date.now();
        if (!this.#hasAnswered || !isTemporary(error) || Date.now() - firstFailure > PATIENCE_MS)
          throw this.#explain(error);
        await jitteredPause(attempt + 2, LONGEST_PAUSE_MS);
      }
    }
  }

  async #sendOnce<T>(
    kind: keyof typeof AT_ONCE,
    request: (options: { abortSignal: AbortSignal }) => Promise<T>,
  ): Promise<T> {
    this.usage.requests++;
    if (kind === 'write') this.usage.writeRequests++;
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), this.#answerMs);
    // The SDK does not notice an abort in the middle of a compressed reply.
    const timedOut = once(timeout.signal, 'abort').then(() => Promise.reject(timeout.signal.reason));
    try {
      const result = await Promise.race([request({ abortSignal: timeout.signal }), timedOut]);
      this.#hasAnswered = true;
      return result;
    } finally {
      clearTimeout(timer);
    }
  }

  /** The error has no `cause`, because the SDK's error holds the request, and with it the signature. */
  #explain(error: SdkError): PartlineError {
    const said =
      error.details?.odataError?.message?.value ?? (error.statusCode ? codeOf(error) : error.message || error.code);
    const reason =
      error.name === 'AbortError' ? 'no answer' : [error.statusCode, said?.split('\n')[0]].filter(Boolean).join(' ');
    return new PartlineError(
      'STORE_UNAVAILABLE',
      `Cannot use the store at ${this.location}: ${reason.replace(/\.$/, '')}.`,
    );
  }
}

/** Single calls and batches put the service's name for an error in different places. */
function codeOf(error: SdkError): string | undefined {
  return error.details?.odataError?.code ?? error.details?.errorCode ?? error.code;
}

function expectedErrorOf(error: SdkError): ExpectedError | null {
  const code = codeOf(error) ?? '';
  if (error.statusCode === 403) return 'forbidden';
  if (error.statusCode === 404)
    return code === 'TableNotFound' ? 'no-table' : code.endsWith('NotFound') ? 'no-entity' : null;
  return error.statusCode === 412 || (error.statusCode === 409 && code !== 'TableBeingDeleted') ? 'conflict' : null;
}

function isTemporary(error: SdkError): boolean {
  const { statusCode, name } = error;
  if (statusCode === undefined) return name === 'RestError' || name === 'AbortError' || error instanceof LoginError;
  return statusCode >= 500 || statusCode === 408 || statusCode === 429 || codeOf(error) === 'TableBeingDeleted';
}
