import PQueue from 'p-queue';
import { PartlineError } from '../../model/errors.ts';
import { jitteredPause } from '../contention.ts';
import type { Dialect, Failure, Parameter, Session, SqlRow, Syntax } from './dialect.ts';

/** How long each kind of failure is retried. All work given to a `Database` must be safe to repeat. */
const PATIENCE_MS: Partial<Record<Failure, number>> = {
  busy: 600_000,
  // Long enough for a server to restart or fail over.
  disconnected: 60_000,
  'read-only': 60_000,
  'connection-limit': 60_000,
};

/** After the server has refused a connection, concurrency stays lowered for this long before more are tried. */
const THROTTLED_MS = 10_000;

/**
 * The longest pause before a busy database is tried again. It is short enough to hit the gap that a long import on
 * SQLite leaves between two commits.
 */
export const BUSY_PAUSE_MS = 20;

/**
 * Runs statements through a dialect, retries passing failures, and turns the others into errors that a user can act on.
 */
export class Database {
  readonly dialect: Dialect;
  readonly syntax: Syntax;
  /**
   * Every command tries to migrate a store of an older format, even one that only reads. On a replica it must be
   * refused at once, and not after waiting for a failover.
   */
  hasOlderFormat = false;
  /** A server that has never answered is more likely mistyped or down than restarting. */
  #hasAnswered = false;
  #isClosed = false;
  #running = 0;
  #throttle: { queue: PQueue; until: number } | undefined;

  constructor(dialect: Dialect) {
    this.dialect = dialect;
    this.syntax = dialect.syntax;
  }

  query(sql: string, parameters?: readonly Parameter[]): Promise<SqlRow[]> {
    return this.retrying(() =>
      this.dialect.session((session) => {
        this.#hasAnswered = true;
        return session.query(sql, parameters);
      }),
    );
  }

  execute(sql: string, parameters?: readonly Parameter[]): Promise<number> {
    return this.retrying(() => this.dialect.session((session) => session.execute(sql, parameters)));
  }

  transaction<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.retrying(() => this.dialect.transaction(work));
  }

  /** Returns the work's result, or `instead` where the work fails in the given way. */
  async unless<T, U>(failure: Failure, instead: U, work: Promise<T>): Promise<T | U> {
    try {
      return await work;
    } catch (error) {
      if (error instanceof PartlineError && this.dialect.classify(error.cause) === failure) return instead;
      throw error;
    }
  }

  async retrying<T>(work: () => Promise<T>): Promise<T> {
    let firstFailure: number | undefined;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#throttled(work);
      } catch (error) {
        if (error instanceof PartlineError) throw error;
        const failure = this.dialect.classify(error);
        firstFailure ??= Date.now();
        if (Date.now() - firstFailure >= this.#patienceWith(failure)) throw this.#explain(failure, error);
        await jitteredPause(attempt, failure === 'busy' ? BUSY_PAUSE_MS : undefined);
      }
    }
  }

  /** Work that is still being retried fails at its next attempt, so that it keeps no process alive. */
  close(): Promise<void> {
    this.#isClosed = true;
    return this.retrying(() => this.dialect.close());
  }

  #patienceWith(failure: Failure): number {
    if (this.#isClosed) return 0;
    if (failure === 'disconnected' && !this.#hasAnswered) return 0;
    if (failure === 'read-only' && this.hasOlderFormat) return 0;
    return PATIENCE_MS[failure] ?? 0;
  }

  /** Once the server has refused a connection, work is queued so that it fits the connections that are already open. */
  #throttled<T>(work: () => Promise<T>): Promise<T> {
    if (this.#throttle && performance.now() > this.#throttle.until) this.#throttle = undefined;
    return this.#throttle ? this.#throttle.queue.add(() => this.#counted(work)) : this.#counted(work);
  }

  async #counted<T>(work: () => Promise<T>): Promise<T> {
    this.#running++;
    try {
      return await work();
    } catch (error) {
      if (this.dialect.classify(error) !== 'connection-limit') throw error;
      this.#throttle = { queue: this.#throttle?.queue ?? new PQueue(), until: performance.now() + THROTTLED_MS };
      this.#throttle.queue.concurrency = Math.max(1, this.#running - 1);
      throw error;
    } finally {
      this.#running--;
    }
  }

  #explain(failure: Failure, cause: unknown): PartlineError {
    const { location } = this.dialect;
    if (failure === 'foreign') return foreignStore(location);
    // A host with several addresses fails with an empty message and one error for each.
    const first: unknown = cause instanceof AggregateError ? cause.errors[0] : cause;
    const message = first instanceof Error ? first.message : String(first);
    const reason = this.dialect.explain?.(message) ?? message.replace(/\.$/, '');
    return new PartlineError('STORE_UNAVAILABLE', `Cannot use the store at ${location}: ${reason}.`, { cause });
  }
}

export function foreignStore(location: string): PartlineError {
  return new PartlineError('STORE_FOREIGN', `${location} is not a Partline store; name another one.`);
}
