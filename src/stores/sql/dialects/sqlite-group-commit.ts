/**
 * SQLite writes every page that a commit has touched, and rows in random key order touch nearly every page of every
 * index. So a long import keeps one transaction open across its batches, and commits every few seconds.
 *
 * It reads under the write lock, so it never loses a race. If anything fails inside the transaction, batches that were
 * reported as written are gone; the failure is therefore final, and the feed stays unfinished.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { BUSY_PAUSE_MS } from '../database.ts';
import type { Dialect, Failure, Session, Syntax } from '../dialect.ts';

const COMMIT_EVERY_MS = 2000;

export class GroupCommit implements Dialect {
  readonly location: string;
  readonly address: string | null;
  readonly syntax: Syntax;
  readonly #connection: Dialect;
  #openSince: number | null = null;
  #failure: { error: unknown } | null = null;

  constructor(connection: Dialect) {
    this.location = connection.location;
    this.address = connection.address;
    this.syntax = connection.syntax;
    this.#connection = connection;
  }

  hasDatabase(): Promise<boolean> {
    return this.#connection.hasDatabase();
  }

  session<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.#connection.session(async (session) => {
      if (this.#failure) throw this.#failure.error;
      if (this.#openSince === null) await session.execute('BEGIN IMMEDIATE');
      this.#openSince ??= performance.now();
      try {
        return await work(session);
      } catch (error) {
        this.#failure = { error };
        throw error;
      }
    });
  }

  transaction<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.session(async (session) => {
      const result = await work(session);
      if (performance.now() - (this.#openSince as number) < COMMIT_EVERY_MS) return result;
      await session.execute('COMMIT');
      this.#openSince = null;
      // Other writers get their turn.
      await sleep(BUSY_PAUSE_MS);
      return result;
    });
  }

  migration(work: (session: Session) => Promise<void>): Promise<void> {
    return this.transaction(work);
  }

  classify(error: unknown): Failure {
    return this.#failure ? 'other' : this.#connection.classify(error);
  }

  /** Closing a connection rolls back what a failure left open. */
  async close(): Promise<void> {
    try {
      if (this.#openSince !== null) await this.session((session) => session.execute('COMMIT'));
    } finally {
      await this.#connection.close();
    }
  }
}
