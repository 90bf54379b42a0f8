import { PartlineError } from '../../../model/errors.ts';

export const CONNECT_TIMEOUT_MS = 5000;
export const POOL_SIZE = 8;
/**
 * An idle connection is closed after this long, since another process may be waiting for the server to have one free.
 */
export const IDLE_MS = 10_000;

/** A database server's URL, and a form of it that may be printed. */
export function parseServerUrl(text: string): { url: URL; location: string; address: string | null } {
  const url = URL.canParse(text) ? new URL(text) : null;
  // An unescaped character in the password moves the rest of it into a part that messages would show.
  if (url?.hash !== '' || `${url.pathname}${url.search}`.includes('@') || !isDecodable(url)) {
    throw invalidUrl(
      'must look like scheme://user:password@host:port/database, with @ : / ? # % in a password percent-encoded',
    );
  }
  const holdsSecret =
    url.password !== '' || [...url.searchParams.keys()].some((name) => /pass|secret|token/i.test(name));
  return { url, location: `${url.protocol}//${url.host}${url.pathname}`, address: holdsSecret ? null : text };
}

export function invalidUrl(rule: string): PartlineError {
  return new PartlineError('INVALID_OPTION', `The store's URL ${rule}.`);
}

function isDecodable({ username, password, pathname }: URL): boolean {
  try {
    for (const part of [username, password, pathname]) decodeURIComponent(part);
    return true;
  } catch {
    return false;
  }
}

/** The codes that Node gives to a connection that cannot be made, or has broken. */
export function isNetworkFailure(code: string): boolean {
  return /^(ECONN(REFUSED|RESET|ABORTED)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|EAI_AGAIN|ENOTFOUND|ENOENT)$/.test(code);
}
