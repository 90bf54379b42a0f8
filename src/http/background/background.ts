import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { type ImportProgress, PartlineError } from '../../index.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { Refusal } from '../problem.ts';
import type { TaskInput, TaskName, TaskResult } from './tasks.ts';

export interface Assignment {
  store: string;
  name: TaskName;
  input: unknown;
}

export interface Report {
  progress?: ImportProgress;
  result?: unknown;
  failure?: Pick<PartlineError, 'code' | 'message' | 'file' | 'line'>;
}

export interface TaskOptions {
  /** Only a task that changes nothing is given its request's, and so ends when the caller leaves. */
  signal?: AbortSignal;
  onStart?: () => void;
  onProgress?: (progress: ImportProgress) => void;
}

interface Place {
  start(): void;
  cancel(): void;
  ended?: Promise<unknown>;
}

/** Node runs only the built file, which package.json names. */
const WORKER = createRequire(import.meta.url).resolve('#task-worker');

/** A task hears of its cancellation between two calls to its store. One that waits for a lock never gets there. */
const CANCEL_MS = 4000;

/** Runs a few tasks at a time, each on a thread of its own, and the others in the order in which they came. */
export class Background {
  readonly #store: string;
  readonly #width: number;
  /** Those that run come first. */
  readonly #line: Place[] = [];
  #isStopped = false;

  constructor(store: string, width: number) {
    this.#store = store;
    this.#width = width;
  }

  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options: TaskOptions = {},
  ): Promise<TaskResult<Name>> {
    if (this.#isStopped) throw stopping();
    if (options.signal?.aborted) throw cancelled();
    if (this.#line.length >= HTTP_LIMITS.slowCalls) throw new Refusal('BUSY', 'The server is busy; ask again later.');
    const cancellation = new AbortController();
    const place: Place = { start: () => {}, cancel: () => cancellation.abort() };
    const turn = new Promise<void>((resolve) => {
      place.start = resolve;
    });
    const task = Promise.race([turn, once(cancellation.signal, 'abort')]).then(() => {
      if (cancellation.signal.aborted) throw cancelled();
      options.onStart?.();
      return onThread({ store: this.#store, name, input }, cancellation.signal, options.onProgress);
    });
    place.ended = task;
    this.#line.push(place);
    this.#admit();
    options.signal?.addEventListener('abort', place.cancel);
    try {
      return (await task) as TaskResult<Name>;
    } catch (error) {
      throw this.#isStopped ? stopping() : error;
    } finally {
      this.#line.splice(this.#line.indexOf(place), 1);
      this.#admit();
    }
  }

  /** Cancels every task, and waits until each has ended. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    for (const { cancel } of this.#line) cancel();
    await Promise.allSettled(this.#line.map(({ ended }) => ended));
  }

  #admit(): void {
    for (const { start } of this.#line.slice(0, this.#width)) start();
  }
}

async function onThread(
  assignment: Assignment,
  signal: AbortSignal,
  onProgress: TaskOptions['onProgress'],
): Promise<unknown> {
  const worker = new Worker(WORKER, { workerData: assignment, execArgv: [] });
  let last: Report = {};
  worker.on('message', (report: Report) => {
    last = report;
    if (report.progress) onProgress?.(report.progress);
  });
  signal.addEventListener('abort', () => {
    worker.postMessage('cancel');
    setTimeout(() => worker.terminate(), CANCEL_MS).unref();
  });
  await once(worker, 'exit');
  if (last.failure) throw Object.assign(new PartlineError(last.failure.code, last.failure.message), last.failure);
  if ('result' in last) return last.result;
  throw signal.aborted ? cancelled() : new Error(`The thread for "${assignment.name}" ended without a result.`);
}

function stopping(): Refusal {
  return new Refusal('STOPPING', 'The server is stopping; send this again once it is back.');
}

function cancelled(): PartlineError {
  return new PartlineError('ABORTED', 'The call was cancelled.');
}
