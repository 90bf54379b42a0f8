import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { postgres } from './postgres.ts';
import { findProgram, type Runnable } from './software.ts';

export const PGBOUNCER = findProgram('pgbouncer', ['/usr/sbin']);

/** A pooler in front of the database at `behind`. All but the given settings are as Debian ships them. */
export function pgbouncer(behind: string, settings: Record<string, string | number>): Runnable {
  const { hostname, port, pathname, username, password } = new URL(behind);
  return {
    debianPackage: 'pgbouncer',
    crashSignal: 'KILL',

    serve(site) {
      const own = { listen_addr: '127.0.0.1', listen_port: site.port, unix_socket_dir: '', auth_file: 'users' };
      const lines = Object.entries({ ...own, auth_type: 'md5', ...settings }).map(([name, to]) => `${name} = ${to}`);
      const database = `${pathname.slice(1)} = host=${hostname} port=${port || 5432}`;
      writeFileSync(
        join(site.folder, 'pgbouncer.ini'),
        ['[databases]', database, '[pgbouncer]', ...lines, ''].join('\n'),
      );
      writeFileSync(join(site.folder, 'users'), decodeURIComponent(`"${username}" "${password}"\n`));
      return [PGBOUNCER as string, 'pgbouncer.ini'];
    },

    url: (site) => `postgres://${username}:${password}@127.0.0.1:${site.port}${pathname}`,
    version: postgres.version,
  };
}
