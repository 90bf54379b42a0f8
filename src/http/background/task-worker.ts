/** Runs one task at a time, each on a catalog of its own. */
import { parentPort } from 'node:worker_threads';
import { openCatalog, PartlineError } from '../../index.ts';
import { TASKS } from './tasks.ts';
import type { Assignment, ThreadMessage } from './threads.ts';

let cancellation = new AbortController();

parentPort?.on('message', (message: Assignment | 'cancel') => {
  if (message === 'cancel') return cancellation.abort();
  cancellation = new AbortController();
  // An unknown error is left unhandled, which ends the thread and reaches the server whole.
  void run(message, cancellation.signal);
});

function send(message: ThreadMessage): void {
  parentPort?.postMessage(message);
}

async function run({ store, name, input }: Assignment, signal: AbortSignal): Promise<void> {
  try {
    const catalog = await openCatalog(store);
    const task = TASKS[name]({ catalog, signal, tell: (news) => send({ news }) }, input as never);
    send({ result: await task.finally(() => catalog.close()) });
  } catch (error) {
    if (!(error instanceof PartlineError)) throw error;
    send({ failure: { ...error, message: error.message } });
  }
}
