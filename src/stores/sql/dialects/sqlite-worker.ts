/** The far end of a `SqliteThread`. It answers calls in the order in which they came. */
import { parentPort, workerData } from 'node:worker_threads';
import { SqliteConnection } from './sqlite-connection.ts';
import type { Call, Reply } from './sqlite-thread.ts';

const BULK_CACHE_MEGABYTES = 64;

let connection: SqliteConnection | undefined;
/** Some errors roll the transaction back. Statements that were sent meanwhile must not run outside it. */
let rolledBack: Reply | undefined;

parentPort?.on('message', ([method, ...values]: Call) => {
  if (method === 'close') {
    connection?.close();
    process.exit();
  }
  const wasInTransaction = connection?.isInTransaction;
  try {
    connection ??= new SqliteConnection(workerData, BULK_CACHE_MEGABYTES);
    parentPort?.postMessage(rolledBack ?? { result: Reflect.apply(connection[method], connection, values) });
  } catch (error) {
    const reply: Reply = { failure: { message: (error as Error).message } };
    if (wasInTransaction && !connection?.isInTransaction) rolledBack = reply;
    parentPort?.postMessage(reply);
  }
});
