/** Who a caller is, and from where a request may come. What each may do is in roles.ts. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { type Catalog, PartlineError } from '../index.ts';
import { Refusal } from './problem.ts';
import { mayCall, type Role } from './roles.ts';

export interface AccessOptions {
  /** The address to listen on. */
  host: string;
  /** Other names under which the server is reached. */
  allowedHosts?: readonly string[] | undefined;
  token?: string | undefined;
  readToken?: string | undefined;
}

export interface Caller {
  /** That of the token, or of its variable. It is `null` where no token is needed. */
  name: string | null;
  role: Role;
}

const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/;
const AUTHORITY = /^(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/i;

export class Access {
  readonly #catalog: Catalog;
  readonly #host: string | null;
  readonly #allowedHosts: (string | null)[];
  readonly #tokens: [Caller, Buffer][] = [];
  /** Once it is set it stays so, even if the store is replaced by one without tokens. */
  #needsToken: boolean;

  /** Throws where the options would leave the catalog open to other machines. It creates no store. */
  static async open(catalog: Catalog, options: AccessOptions): Promise<Access> {
    const { needsToken } = await catalog.checkToken().catch((error: unknown) => {
      if (error instanceof PartlineError && error.code === 'STORE_MISSING') return { needsToken: false };
      throw error;
    });
    return new Access(catalog, options, needsToken);
  }

  private constructor(catalog: Catalog, options: AccessOptions, hasNamedTokens: boolean) {
    const { host, allowedHosts = [], token, readToken } = options;
    this.#catalog = catalog;
    this.#host = hostnameOf(host);
    this.#allowedHosts = allowedHosts.map(hostnameOf);
    this.#needsToken = Boolean(token) || hasNamedTokens;
    if (token) this.#tokens.push([{ name: 'PARTLINE_TOKEN', role: 'admin' }, digestOf(token)]);
    if (readToken) this.#tokens.push([{ name: 'PARTLINE_READ_TOKEN', role: 'reader' }, digestOf(readToken)]);

    const names = [this.#host, ...this.#allowedHosts];
    if (names.includes(null)) throw invalid('A host is a name or an address, without a scheme or a path.');
    const exposed = names.find((name) => !LOOPBACK.test(name as string));
    if (exposed && !this.#needsToken) {
      throw invalid(`Other machines can reach ${exposed}, so run \`partline token add\` or set PARTLINE_TOKEN first.`);
    }
    if (readToken && (!this.#needsToken || token === readToken)) {
      throw invalid('PARTLINE_READ_TOKEN needs a different PARTLINE_TOKEN, or a named token, beside it.');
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

  /**
   * Gives the caller, or throws unless the caller may use the route. A request for no route needs only a valid token, and
   * is then told that there is none.
   */
  async admit({ headers }: IncomingMessage, route: string | undefined): Promise<Caller | null> {
    const caller = await this.#callerWith(/^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '');
    if (route === undefined ? caller : mayCall(caller?.role ?? null, route)) return caller;
    if (!caller) throw new Refusal('UNAUTHORIZED', 'Send a valid token, as "Authorization: Bearer <token>".');
    throw new Refusal('FORBIDDEN', `This token's role is ${caller.role}, which may not do this.`);
  }

  /** Named tokens are read anew each time, so a change counts at once, and a store that fails lets nobody in. */
  async #callerWith(token: string): Promise<Caller | null> {
    const given = digestOf(token);
    const [ofEnvironment] = this.#tokens.find(([, digest]) => timingSafeEqual(digest, given)) ?? [];
    if (ofEnvironment) return ofEnvironment;
    if (token === '' && this.#needsToken) return null;
    const { needsToken, holder } = await this.#catalog.checkToken(token);
    this.#needsToken ||= needsToken;
    if (holder) return { name: holder.name, role: holder.role };
    return this.#needsToken ? null : { name: null, role: 'admin' };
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
