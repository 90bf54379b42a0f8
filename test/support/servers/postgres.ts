import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { findProgram, type ServerSoftware } from './software.ts';

/** Debian keeps each version's programs here, off the path. */
const VERSIONS = '/usr/lib/postgresql';

/** Commits still reach the operating system, so they outlive a crash of the server. */
const QUICK = { shared_buffers: '64MB', fsync: 'off', full_page_writes: 'off' };

function program(name: string) {
  const versions = existsSync(VERSIONS) ? readdirSync(VERSIONS).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = versions.map((version) => join(VERSIONS, version, 'bin'));
  return findProgram(name, folders) as string;
}

/** A language's order rather than the bytes', as on most real servers, so that a key without `COLLATE "C"` shows. */
function collation() {
  const hasIcu = execFileSync(program('initdb'), ['--help'], { encoding: 'utf8' }).includes('--icu-locale');
  return hasIcu ? ['--locale=C', '--locale-provider=icu', '--icu-locale=en-US'] : [];
}

export async function queryPostgres(url: string, sql: string): Promise<unknown[][]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query({ text: sql, rowMode: 'array' })).rows;
  } finally {
    await client.end();
  }
}

export const postgres: ServerSoftware = {
  debianPackage: 'postgresql',
  variable: 'PARTLINE_TEST_POSTGRES',
  crashSignal: 'QUIT',
  isInstalled: () => Boolean(program('initdb') && program('postgres')),

  prepare({ folder, password }) {
    writeFileSync(join(folder, 'password'), password);
    const login = ['--username=partline', '--pwfile=password', '--auth=scram-sha-256'];
    return [program('initdb'), '--pgdata=data', '--no-sync', '--encoding=UTF8', ...login, ...collation()];
  },

  serve({ port, tls, durable }) {
    const settings = {
      port,
      listen_addresses: '127.0.0.1',
      unix_socket_directories: '',
      max_connections: 300,
      ...(!durable && QUICK),
      ...(tls && { ssl: 'on', ssl_cert_file: tls.certificate, ssl_key_file: tls.key }),
    };
    return [program('postgres'), '-D', 'data', ...Object.entries(settings).map(([name, to]) => `--${name}=${to}`)];
  },

  url: ({ port, password }) => `postgres://partline:${password}@127.0.0.1:${port}/postgres`,
  version: async (url) => String((await queryPostgres(url, 'SHOW server_version'))[0]?.[0]),

  // A schema, since a database takes far longer to make.
  async createNamespace(url, name) {
    await queryPostgres(url, `CREATE SCHEMA ${name}`);
    const own = new URL(url);
    own.searchParams.set('options', `-csearch_path=${name}`);
    return { url: own.href, remove: async () => void (await queryPostgres(url, `DROP SCHEMA ${name} CASCADE`)) };
  },
};
