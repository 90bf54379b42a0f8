import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { type ImportProgress, PartlineError } from '../../index.ts';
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

/** Node runs only the built file, which package.json names. */
const WORKER = createRequire(import.meta.url).resolve('#task-worker');

/** Runs a few tasks at a time, each on a thread of its own, and the others in the order in which they came. */
export class Background {
  readonly #store: string;
  readonly #width: number;
  readonly #stopping = new AbortController();
  readonly #running = new Set<Promise<unknown>>();

  constructor(store: string, width: number) {
    this.#store = store;
    this.#width = width;
  }

  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options: TaskOptions = {},
  ): Promise<TaskResult<Name>> {
    const signal = AbortSignal.any([options.signal ?? [], this.#stopping.signal].flat());
    while (this.#running.size >= this.#width && !signal.aborted) {
      await Promise.race([...this.#running, once(signal, 'abort')]);
    }
    if (signal.aborted) throw new PartlineError('ABORTED', 'The call was cancelled.');
    options.onStart?.();
    const task = onThread({ store: this.#store, name, input }, signal, options.onProgress);
    const ended: Promise<unknown> = Promise.allSettled([task]).then(() => this.#running.delete(ended));
    this.#running.add(ended);
    return (await task) as TaskResult<Name>;
  }

  /** Cancels every task, and waits until each has closed its store. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#running);
  }
}

async function onThread(
  assignment: Assignment,
  signal: AbortSignal,
  onProgress: TaskOptions['onProgress'],
): Promise<unknown> {
  const worker = new Worker(WORKER, { workerData: assignment, execArgv: [] });
  const cancel = (): void => worker.postMessage('cancel');
  let last: Report = {};
  worker.on('message', (report: Report) => {
    last = report;
    if (report.progress) onProgress?.(report.progress);
  });
  signal.addEventListener('abort', cancel);
  await once(worker, 'exit').finally(() => signal.removeEventListener('abort', cancel));
  if (last.failure) throw Object.assign(new PartlineError(last.failure.code, last.failure.message), last.failure);
  if (!('result' in last)) throw new Error(`The thread for "${assignment.name}" ended without a result.`);
  return last.result;
}
