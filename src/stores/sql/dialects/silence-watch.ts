/**
 * Gives up connections that have gone silent, without cutting short a statement that is merely slow.
 *
 * The two look the same to the client, so no fixed deadline can tell them apart. Instead, when a connection in use has
 * carried no byte for a while, the server is asked on a new connection what that session is doing.
 *
 * | The server                                        | The silent connection                      |
 * |---------------------------------------------------|--------------------------------------------|
 * | is running its statement, or waiting for a lock   | is kept, and asked about again later       |
 * | is up but cannot say, as with no connection spare | the same                                   |
 * | is waiting for the client, or has no such session | is destroyed, so that its work is retried  |
 * | cannot be reached                                 | the same                                   |
 *
 * The server may still hold the session of a lost connection, and with it row locks that the retry would wait for. So
 * such sessions are ended whenever the server is asked about any connection.
 *
 * A session is known by a *token*, a random number on which it holds an advisory lock. The server's own id for it would
 * not do: after a failover, or behind a pooler, that id may belong to somebody else.
 */
import { randomInt } from 'node:crypto';
import type { Socket } from 'node:net';
import type { Failure } from '../dialect.ts';

/** Longer than `IDLE_MS`, so that the pool has closed its other old connections before the work is retried. */
const SILENCE_MS = 15_000;

/** A new connection outside the pool, on which the server is asked about sessions. */
export interface Probe {
  readonly socket: Socket;
  isWorking(token: number): Promise<boolean>;
  /** Does nothing where no session holds the token. */
  endSession(token: number): Promise<void>;
  close(): void;
}

interface Watched {
  readonly socket: Socket;
  readonly token: number;
  isInUse: boolean;
}

export class SilenceWatch {
  readonly #openProbe: () => Promise<Probe>;
  readonly #classify: (error: unknown) => Failure;
  readonly #silenceMs: number;
  readonly #watched = new WeakMap<Socket, Watched>();
  /** The tokens of connections that were lost while in use, and whose sessions have not been ended yet. */
  readonly #lost = new Set<number>();

  constructor(openProbe: () => Promise<Probe>, classify: (error: unknown) => Failure, silenceMs = SILENCE_MS) {
    this.#openProbe = openProbe;
    this.#classify = classify;
    this.#silenceMs = silenceMs;
  }

  /** Watches the socket while the work uses it. The work must see to it that the session holds a lock on the token. */
  async during<T>(socket: Socket, work: (token: number) => Promise<T>): Promise<T> {
    const watched = this.#watched.get(socket) ?? this.#watch(socket);
    watched.isInUse = true;
    try {
      return await work(watched.token);
    } finally {
      watched.isInUse = false;
      if (socket.destroyed) this.#lost.add(watched.token);
    }
  }

  #watch(socket: Socket): Watched {
    const watched = { socket, token: randomInt(2 ** 47), isInUse: false };
    this.#watched.set(socket, watched);
    // Keepalives stop a firewall from forgetting the connection during a long statement.
    socket.setKeepAlive(true, this.#silenceMs).setTimeout(this.#silenceMs);
    // An unused connection is destroyed too: if its goodbye is never answered, it would keep the process alive.
    socket.on('timeout', () => (watched.isInUse ? this.#askAbout(watched) : socket.destroy(this.#timeout())));
    return watched;
  }

  async #askAbout({ socket, token }: Watched): Promise<void> {
    const traffic = (): number => socket.bytesRead + socket.bytesWritten;
    const before = traffic();
    const giveUp = (): void => {
      // The reply may have arrived while the server was being asked.
      if (traffic() !== before) return;
      this.#lost.add(token);
      socket.destroy(this.#timeout());
    };
    let probe: Probe | undefined;
    try {
      probe = await this.#openProbe();
      const { socket: probing } = probe;
      probing.unref().setTimeout(this.#silenceMs, () => probing.destroy(this.#timeout()));
      if (!(await probe.isWorking(token))) giveUp();
      for (const lost of this.#lost) {
        await probe.endSession(lost);
        this.#lost.delete(lost);
      }
    } catch (error) {
      // A server that took the login is up. A full pooler does so, and then leaves the question waiting.
      if (!probe && this.#classify(error) === 'disconnected') giveUp();
    } finally {
      probe?.close();
      // A socket reports a silence only once, unless its timeout is set again.
      socket.setTimeout(this.#silenceMs);
    }
  }

  #timeout(): Error {
    return Object.assign(new Error(`no answer for ${this.#silenceMs / 1000} seconds`), { code: 'ETIMEDOUT' });
  }
}
