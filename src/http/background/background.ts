import PQueue from 'p-queue';
import { HTTP_LIMITS } from '../limits.ts';
import { Refusal } from '../problem.ts';
import { cancelled, runInProcess } from './processes.ts';
import type { TaskInput, TaskName, TaskResult, TaskUpdate } from './tasks.ts';

export interface TaskOptions {
  /** Cancels the task. Pass a request's signal only for a task that changes nothing. */
  signal?: AbortSignal;
  /** The task gets the catalog's view for a counter. */
  isForCounter?: boolean;
  onStart?: () => void;
  onUpdate?: (update: TaskUpdate) => void;
}

/** Runs a few tasks at a time, each in a process of its own, and the others in the order in which they came. */
export class Background {
  readonly #store: string;
  readonly #queue: PQueue;
  /** Holds a function for each task that waits or runs, which cancels it. */
  readonly #cancellers = new Set<(reason: unknown) => void>();
  #isStopped = false;

  constructor(store: string, concurrency: number) {
    this.#store = store;
    this.#queue = new PQueue({ concurrency });
  }

  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    { signal, isForCounter = false, onStart, onUpdate }: TaskOptions = {},
  ): Promise<TaskResult<Name>> {
    if (this.#isStopped) throw stopping();
    if (signal?.aborted) throw cancelled();
    if (this.#cancellers.size >= HTTP_LIMITS.slowCalls)
      throw new Refusal('BUSY', 'The server is busy; ask again later.');
    let cancellation = new AbortController();
    const cancel = (reason: unknown): void => cancellation.abort(reason);
    const onAbort = (): void => cancel(cancelled());
    const start = (): Promise<unknown> => {
      // The queue frees a task's slot as soon as its signal is aborted. A running task must keep its slot until it has
      // ended, so it gets a new signal that the queue does not see.
      cancellation = new AbortController();
      onStart?.();
      return runInProcess({ store: this.#store, name, input, isForCounter }, cancellation.signal, onUpdate);
    };
    this.#cancellers.add(cancel);
    signal?.addEventListener('abort', onAbort);
    try {
      return (await this.#queue.add(start, { signal: cancellation.signal })) as TaskResult<Name>;
    } catch (error) {
      throw this.#isStopped ? stopping() : error;
    } finally {
      this.#cancellers.delete(cancel);
      signal?.removeEventListener('abort', onAbort);
    }
  }

  /** Cancels every task with the reason `'shutdown'`, and waits until each has ended. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    for (const cancel of this.#cancellers) cancel('shutdown');
    await this.#queue.onIdle();
  }
}

function stopping(): Refusal {
  return new Refusal('STOPPING', 'The server is stopping; send this again once it is back.');
}
