import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import type { ConnectionOptions, SslOptions } from 'mysql2/promise';
import { invalidUrl } from './server-url.ts';

/** The TLS modes that a URL may name, under both MySQL's names and PostgreSQL's. */
const TLS_MODES: Readonly<Record<string, SslOptions | undefined>> = {
  disabled: undefined,
  disable: undefined,
  preferred: { rejectUnauthorized: false },
  prefer: { rejectUnauthorized: false },
  required: { rejectUnauthorized: false },
  'no-verify': { rejectUnauthorized: false },
  'verify-ca': { rejectUnauthorized: true },
  'verify-identity': { rejectUnauthorized: true, verifyIdentity: true },
  'verify-full': { rejectUnauthorized: true, verifyIdentity: true },
  require: { rejectUnauthorized: true, verifyIdentity: true },
  true: { rejectUnauthorized: true, verifyIdentity: true },
};

const PARAMETERS: Readonly<Record<string, 'mode' | 'ca' | 'cert' | 'key' | 'socket'>> = {
  ssl: 'mode',
  sslmode: 'mode',
  sslca: 'ca',
  sslrootcert: 'ca',
  sslcert: 'cert',
  sslkey: 'key',
  socket: 'socket',
  socketpath: 'socket',
};

export function connectionOptions(url: URL): ConnectionOptions & { isTlsOptional: boolean } {
  const given: Partial<Record<(typeof PARAMETERS)[string], string>> = {};
  for (const [name, value] of url.searchParams) {
    const parameter = name.toLowerCase().replace(/[-_]/g, '');
    // Ignoring a misspelt one could send the password unencrypted.
    if (!Object.hasOwn(PARAMETERS, parameter))
      throw invalidUrl('takes only ssl-mode, ssl-ca, ssl-cert, ssl-key and socket');
    given[PARAMETERS[parameter] as keyof typeof given] = value;
  }
  const database = decodeURIComponent(url.pathname.slice(1));
  if (database === '') throw invalidUrl('must end in the name of a database');

  const mode =
    given.mode?.toLowerCase().replace('_', '-') ?? ((given.ca ?? given.cert) ? 'verify-identity' : 'disabled');
  if (!Object.hasOwn(TLS_MODES, mode))
    throw invalidUrl('takes ssl-mode DISABLED, PREFERRED, REQUIRED, VERIFY_CA or VERIFY_IDENTITY');
  const tls = TLS_MODES[mode];
  const host = url.hostname.replace(/^\[|\]$/g, '') || 'localhost';
  // Given an address, the driver would compare the certificate with the name "localhost".
  if (tls?.verifyIdentity && isIP(host))
    throw invalidUrl('must name the host as its certificate does, not by address, or have ssl-mode VERIFY_CA');
  return {
    host,
    port: Number(url.port || 3306),
    socketPath: given.socket,
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    database,
    ssl: tls && { ...tls, ca: readPem(given.ca), cert: readPem(given.cert), key: readPem(given.key) },
    isTlsOptional: mode.startsWith('prefer'),
  };
}

function readPem(path: string | undefined): Buffer | undefined {
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch {
    throw invalidUrl(`names ${path}, which cannot be read`);
  }
}
