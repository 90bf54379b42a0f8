import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { SqlRow, SqlValue } from '../dialect.ts';
import type { Statements } from './sqlite-session.ts';

export type Call = [method: keyof Statements | 'close', ...values: unknown[]];

export interface Reply {
  result?: unknown;
  failure?: { message: string };
}

/** Node runs only the built file, which package.json names. */
const WORKER = createRequire(import.meta.url).resolve('#sqlite-worker');

/** It keeps nothing, and V8 lets garbage pile up in proportion to these. */
const SMALL_HEAP = { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 512 };

/** A connection on a thread of its own, so that SQLite writes one put while this thread prepares the next. */
export class SqliteThread implements Statements {
  readonly #worker: Worker;
  readonly #waiting: ((reply: Reply) => void)[] = [];
  readonly #exited: Promise<void>;
  #death: Reply | null = null;

  constructor(path: string) {
    // Flags such as `--input-type` are for the program's own entry, and would stop this one.
    this.#worker = new Worker(WORKER, { workerData: path, execArgv: [], resourceLimits: SMALL_HEAP });
    this.#worker.on('message', (reply: Reply) => this.#waiting.shift()?.(reply));
    this.#worker.on('error', ({ message }) => {
      this.#death = { failure: { message } };
    });
    this.#exited = new Promise((resolve) => {
      this.#worker.on('exit', () => {
        this.#death ??= { failure: { message: 'the thread that writes it has ended' } };
        for (const answer of this.#waiting.splice(0)) answer(this.#death);
        resolve();
      });
    });
  }

  query(sql: string, values: readonly SqlValue[]): Promise<SqlRow[]> {
    return this.#call('query', sql, values);
  }

  execute(sql: string, values: readonly SqlValue[]): Promise<number> {
    return this.#call('execute', sql, values);
  }

  close(): Promise<void> {
    this.#worker.postMessage(['close'] satisfies Call);
    return this.#exited;
  }

  async #call<T>(...call: Call): Promise<T> {
    this.#worker.postMessage(call);
    const { result, failure } = this.#death ?? (await new Promise<Reply>((answer) => this.#waiting.push(answer)));
    if (failure) throw new Error(failure.message);
    return result as T;
  }
}
