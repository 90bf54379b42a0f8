import PQueue from 'p-queue';
import { HTTP_LIMITS } from '../limits.ts';
import { Refusal } from '../problem.ts';
import type { News, TaskInput, TaskName, TaskResult } from './tasks.ts';
import { cancelled, onThread } from './threads.ts';

export interface TaskOptions {
  /** Cancels the task. Pass a request's signal only for a task that changes nothing. */
  signal?: AbortSignal;
  onStart?: () => void;
  onNews?: (news: News) => void;
}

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

function stopping(): Refusal {
  return new Refusal('STOPPING', 'The server is stopping; send this again once it is back.');
}
