import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import PQueue from 'p-queue';
import { PartlineError } from '../../index.ts';
import { HTTP_LIMITS } from '../limits.ts';
import { Refusal } from '../problem.ts';
import type { News, TaskInput, TaskName, TaskResult } from './tasks.ts';

export interface Assignment {
  store: string;
  name: TaskName;
  input: unknown;
}

export interface ThreadMessage {
  news?: News;
  result?: unknown;
  /** A `PartlineError` as plain data, since an error loses its own fields on the way between threads. */
  failure?: PartlineError;
}

export interface TaskOptions {
  /** Cancels the task. Pass a request's signal only for a task that changes nothing. */
  signal?: AbortSignal;
  onStart?: () => void;
  onNews?: (news: News) => void;
}

/** Node runs only the built file, which package.json names. */
const WORKER = createRequire(import.meta.url).resolve('#task-worker');

/** How long a cancelled task gets to end by itself and store its counts. One that waits for a lock never does. */
const CANCEL_MS = 4000;

/** Runs a few tasks at a time, each on a thread of its own, and the others in the order in which they came. */
export class Background {
  readonly #store: string;
  readonly #queue: PQueue;
  /** One for each task that waits or runs. */
  readonly #cancellers = new Set<() => void>();
  #isStopped = false;

  constructor(store: string, concurrency: number) {
    this.#store = store;
    this.#queue = new PQueue({ concurrency });
  }

  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    { signal, onStart, onNews }: TaskOptions = {},
  ): Promise<TaskResult<Name>> {
    if (this.#isStopped) throw stopping();
    if (signal?.aborted) throw cancelled();
    if (this.#cancellers.size >= HTTP_LIMITS.slowCalls)
      throw new Refusal('BUSY', 'The server is busy; ask again later.');
    let cancellation = new AbortController();
    const cancel = (): void => cancellation.abort(cancelled());
    const start = (): Promise<unknown> => {
      // The queue would not wait for a task whose signal it sees aborted, so a running task gets a new one.
      cancellation = new AbortController();
      onStart?.();
      return onThread({ store: this.#store, name, input }, cancellation.signal, onNews);
    };
    this.#cancellers.add(cancel);
    signal?.addEventListener('abort', cancel);
    try {
      return (await this.#queue.add(start, { signal: cancellation.signal })) as TaskResult<Name>;
    } catch (error) {
      throw this.#isStopped ? stopping() : error;
    } finally {
      this.#cancellers.delete(cancel);
    }
  }

  /** Cancels every task, and waits until each has ended. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    for (const cancel of this.#cancellers) cancel();
    await this.#queue.onIdle();
  }
}

async function onThread(assignment: Assignment, signal: AbortSignal, onNews: TaskOptions['onNews']): Promise<unknown> {
  const worker = new Worker(WORKER, { workerData: assignment, execArgv: [] });
  let last: ThreadMessage = {};
  worker.on('message', (message: ThreadMessage) => {
    last = message;
    if (message.news) onNews?.(message.news);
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
