/** Starting a thread takes longer than most tasks, so one that has done a short task is kept a while for the next. */
import { on } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { PartlineError } from '../../index.ts';
import type { News, TaskName } from './tasks.ts';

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

/** Node runs only the built file, which package.json names. */
const WORKER = createRequire(import.meta.url).resolve('#task-worker');

/** How long a cancelled task gets to end by itself and store its counts. One that waits for a lock never does. */
const CANCEL_MS = 4000;

const IDLE_MS = 30_000;
/** Ending a thread is the only sure way to free what its tasks have left, in SQLite's driver above all. */
const MOST = { tasks: 20, busyMs: 3000 };

interface Thread {
  worker: Worker;
  tasks: number;
  busyMs: number;
}

const idle = new Map<Thread, NodeJS.Timeout>();

export async function onThread(
  assignment: Assignment,
  signal: AbortSignal,
  onNews?: (news: News) => void,
): Promise<unknown> {
  const thread = take();
  const { worker } = thread;
  const cancel = (): void => {
    worker.postMessage('cancel');
    setTimeout(() => worker.terminate(), CANCEL_MS).unref();
  };
  const began = performance.now();
  signal.addEventListener('abort', cancel);
  const outcome = await outcomeOf(worker, assignment, onNews).finally(() =>
    signal.removeEventListener('abort', cancel),
  );
  thread.busyMs += performance.now() - began;
  if (outcome && !signal.aborted && ++thread.tasks < MOST.tasks && thread.busyMs < MOST.busyMs) putBack(thread);
  else await worker.terminate();

  if (outcome?.failure)
    throw Object.assign(new PartlineError(outcome.failure.code, outcome.failure.message), outcome.failure);
  if (outcome) return outcome.result;
  throw signal.aborted ? cancelled() : new Error(`The thread for "${assignment.name}" ended without a result.`);
}

/** `null` where the thread ends first. */
async function outcomeOf(
  worker: Worker,
  assignment: Assignment,
  onNews?: (news: News) => void,
): Promise<ThreadMessage | null> {
  const ended = new AbortController();
  const onExit = (): void => ended.abort();
  worker.once('exit', onExit).postMessage(assignment);
  try {
    for await (const [message] of on(worker, 'message', { signal: ended.signal })) {
      if (!message.news) return message;
      onNews?.(message.news);
    }
  } catch (error) {
    if ((error as Error).name !== 'AbortError') throw error;
  } finally {
    worker.off('exit', onExit);
  }
  return null;
}

function take(): Thread {
  for (const [thread, timer] of idle) {
    clearTimeout(timer);
    idle.delete(thread);
    thread.worker.ref();
    return thread;
  }
  const thread = { worker: new Worker(WORKER, { execArgv: [] }), tasks: 0, busyMs: 0 };
  // A task hears of an error itself; without a listener, one between tasks would end the server.
  thread.worker.on('error', () => idle.delete(thread));
  return thread;
}

function putBack(thread: Thread): void {
  thread.worker.unref();
  const retire = (): void => {
    idle.delete(thread);
    thread.worker.terminate();
  };
  idle.set(thread, setTimeout(retire, IDLE_MS).unref());
}

export function cancelled(): PartlineError {
  return new PartlineError('ABORTED', 'The call was cancelled.');
}
