import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { SqlRow, SqlValue } from '../dialect.ts';
import type { SqliteCalls, Statement } from './sqlite-session.ts';
import type { WorkerCalls } from './sqlite-worker.ts';

/** Node runs only the built file, which package.json names. */
const WORKER = createRequire(import.meta.url).resolve('#sqlite-worker');

/** The thread needs little memory, and V8 lets garbage pile up in proportion to these limits. */
const SMALL_HEAP = { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 512 };

/** A connection on a thread of its own, so that SQLite writes one put while this thread prepares the next. */
export class SqliteThread implements SqliteCalls {
  readonly #remote: BirpcReturn<WorkerCalls>;
  /** Gives the reason why the thread has ended. */
  readonly #ended: Promise<Error>;

  constructor(path: string) {
    // Flags such as `--input-type` are for the program's own entry, and would stop this one.
    const worker = new Worker(WORKER, { workerData: path, execArgv: [], resourceLimits: SMALL_HEAP });
    this.#remote = createBirpc<WorkerCalls>(
      {},
      {
        post: (message) => worker.postMessage(message),
        on: (listener) => void worker.on('message', listener),
        timeout: -1,
      },
    );
    this.#ended = once(worker, 'exit').then(
      () => new Error('the thread that writes it has ended'),
      (error) => error,
    );
    this.#ended.then(this.#remote.$close);
  }

  async query(sql: string, values: readonly SqlValue[]): Promise<SqlRow[]> {
    if (this.#remote.$closed) throw await this.#ended;
    return this.#remote.query(sql, values);
  }

  async execute(sql: string, values: readonly SqlValue[]): Promise<number> {
    if (this.#remote.$closed) throw await this.#ended;
    return this.#remote.execute(sql, values);
  }

  async executeAll(statements: readonly Statement[]): Promise<void> {
    if (this.#remote.$closed) throw await this.#ended;
    return this.#remote.executeAll(statements);
  }

  async close(): Promise<void> {
    if (!this.#remote.$closed) await this.#remote.close.asEvent();
    await this.#ended;
  }
}
