/** Who may ask for what. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { PartlineError } from '../index.ts';
import { Refusal } from './problem.ts';

export interface AccessOptions {
  /** The address to listen on. */
  host: string;
  /** Other names under which the server is reached. */
  allowedHosts?: readonly string[] | undefined;
  token?: string | undefined;
  readToken?: string | undefined;
}

export type Permission = 'read' | 'write';

const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/;
const AUTHORITY = /^(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/i;

export class Access {
  readonly needsToken: boolean;
  readonly #host: string | null;
  readonly #allowedHosts: (string | null)[];
  readonly #tokens: [Permission, Buffer][] = [];

  /** Throws where the options would leave the catalog open to other machines. */
  constructor({ host, allowedHosts = [], token, readToken }: AccessOptions) {
    this.#host = hostnameOf(host);
    this.#allowedHosts = allowedHosts.map(hostnameOf);
    this.needsToken = token !== undefined;
    if (token !== undefined) this.#tokens.push(['write', digestOf(token)]);
    if (readToken !== undefined) this.#tokens.push(['read', digestOf(readToken)]);

    const names = [this.#host, ...this.#allowedHosts];
    if (names.includes(null)) throw invalid('A host is a name or an address, without a scheme or a path.');
    const exposed = names.find((name) => !LOOPBACK.test(name as string));
    if (exposed && !token) throw invalid(`Other machines can reach ${exposed}, so set PARTLINE_TOKEN first.`);
    if (readToken && (!token || token === readToken)) {
      throw invalid('PARTLINE_READ_TOKEN needs a different PARTLINE_TOKEN beside it.');
    }
    if (/[^!-~]/.test(`${token ?? ''}${readToken ?? ''}`)) throw invalid('A token is printable ASCII without spaces.');
  }

  /** Keeps out other sites' pages, which a browser would otherwise let reach a server on its own machine. */
  requireOwnSite({ headers, method, socket }: IncomingMessage): void {
    const name = hostnameOf(headers.host ?? '');
    const isOwn = (name: string): boolean =>
      LOOPBACK.test(name) ||
      name === this.#host ||
      this.#allowedHosts.includes(name) ||
      name === hostnameOf(socket.localAddress?.replace(/^::ffff:/, '') ?? '');
    if (name === null || !isOwn(name)) {
      throw new Refusal('FORBIDDEN', 'The server does not answer to this host name; add it with --allow-host.');
    }
    if (method === 'GET' || method === 'HEAD') return;
    const origin = headers.origin?.replace(/^https?:\/\//, '');
    // A proxy may pass on its public name in `Origin` alone.
    const isOwnOrigin =
      origin === undefined || origin === headers.host || this.#allowedHosts.includes(hostnameOf(origin));
    if (!isOwnOrigin || !['same-origin', 'none', undefined].includes(headers['sec-fetch-site'])) {
      throw new Refusal('FORBIDDEN', "Another site's page may not write here.");
    }
  }

  /** `null` for a caller without a valid token. */
  permissionOf(authorization: string | undefined): Permission | null {
    if (!this.needsToken) return 'write';
    const given = digestOf(/^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1] ?? '');
    return this.#tokens.find(([, digest]) => timingSafeEqual(digest, given))?.[0] ?? null;
  }

  require(needed: Permission, authorization: string | undefined): void {
    const permission = this.permissionOf(authorization);
    if (!permission) throw new Refusal('UNAUTHORIZED', 'Send a valid token, as "Authorization: Bearer <token>".');
    if (needed === 'write' && permission !== 'write') throw new Refusal('FORBIDDEN', 'This token may only read.');
  }
}

/**
 * Gives the host in lower case and without a port, with an IPv6 address in brackets; or `null` if it is no valid host.
 */
function hostnameOf(text: string): string | null {
  const authority = /^[\da-f.]*:[\da-f.]*:[\da-f:.]*$/i.test(text) ? `[${text}]` : text;
  return AUTHORITY.test(authority) ? authority.toLowerCase().replace(/:\d+$/, '') : null;
}

/** Tokens are compared by their digests, which have one length, so the time taken reveals nothing about a token. */
function digestOf(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}

function invalid(message: string): PartlineError {
  return new PartlineError('INVALID_OPTION', message);
}
