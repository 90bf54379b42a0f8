/** Runs one task on a catalog of its own, and ends. Any message from outside cancels it. */
import { parentPort, workerData } from 'node:worker_threads';
import { openCatalog, PartlineError } from '../../index.ts';
import type { Assignment, ThreadMessage } from './background.ts';
import { TASKS } from './tasks.ts';

const { store, name, input }: Assignment = workerData;
const cancellation = new AbortController();
parentPort?.once('message', () => cancellation.abort());

function send(message: ThreadMessage): void {
  parentPort?.postMessage(message);
}

try {
  const catalog = await openCatalog(store);
  const task = TASKS[name]({ catalog, signal: cancellation.signal, tell: (news) => send({ news }) }, input as never);
  send({ result: await task.finally(() => catalog.close()) });
} catch (error) {
  if (!(error instanceof PartlineError)) throw error;
  send({ failure: { ...error, message: error.message } });
}
process.exit();
