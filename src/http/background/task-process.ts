/** The child process that runs the server's tasks, one at a time, each on a catalog of its own. */
import { type Catalog, openCatalog, PartlineError } from '../../index.ts';
import type { ServerMessage, TaskMessage, TaskRequest } from './processes.ts';
import { TASKS } from './tasks.ts';

let cancellation = new AbortController();

process.on('message', async (message: ServerMessage) => {
  if (message === 'cancel') return cancellation.abort();
  if (message === 'shutdown') return cancellation.abort('shutdown');
  cancellation = new AbortController();
  send(await run(message, cancellation.signal));
});

// Ctrl-C and service managers signal every process of the server. The task must still get its time to end in order.
for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => cancellation.abort('shutdown'));

process.on('disconnect', endNow);
if (!process.connected) endNow();

/** No task outlives its server. `process.exit` would stop SQLite's writing thread inside the driver, which aborts. */
function endNow(): void {
  process.kill(process.pid, 'SIGKILL');
}

function send(message: TaskMessage): void {
  process.send?.(message, (error: Error | null) => error && endNow());
}

async function run({ store, name, input, isForCounter }: TaskRequest, signal: AbortSignal): Promise<TaskMessage> {
  try {
    const catalog = await openCatalog(store);
    // A task that needs more than a counter's calls fails, since the view does not have them.
    const seen = isForCounter ? (catalog.forCounter() as Catalog) : catalog;
    const task = TASKS[name]({ catalog: seen, signal, sendUpdate: (update) => send({ update }) }, input as never);
    return { result: await task.finally(() => catalog.close()) };
  } catch (error) {
    if (error instanceof PartlineError) return { failure: { ...error, message: error.message } };
    return { unexpected: error instanceof Error ? error : new Error(String(error)) };
  }
}
