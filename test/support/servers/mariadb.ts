import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';
import { findProgram, type ServerSoftware, type Site } from './software.ts';

const program = (name: string) => findProgram(name, ['/usr/sbin']) as string;

const QUICK = [
  '--innodb-buffer-pool-size=128M',
  '--innodb-log-file-size=32M',
  // Commits still reach the operating system, so they outlive a crash of the server.
  '--innodb-flush-log-at-trx-commit=2',
  '--innodb-flush-method=nosync',
  '--innodb-doublewrite=0',
  '--debug-no-sync',
  // Makes a table several times quicker to create.
  '--innodb-file-per-table=0',
];

function storage({ folder, durable }: Site) {
  return [
    // It must come first. Without it the settings of the machine's own server apply.
    '--no-defaults',
    `--datadir=${join(folder, 'data')}`,
    '--skip-name-resolve',
    ...(durable ? [] : QUICK),
  ];
}

export async function queryMysql(url: string, sql: string): Promise<unknown[][]> {
  const connection = await createConnection(url);
  try {
    return (await connection.query({ sql, rowsAsArray: true }))[0] as unknown[][];
  } finally {
    await connection.end();
  }
}

export const mariadb: ServerSoftware = {
  debianPackage: 'mariadb-server',
  variable: 'PARTLINE_TEST_MYSQL',
  crashSignal: 'KILL',
  isInstalled: () => Boolean(program('mariadb-install-db') && program('mariadbd')),

  prepare(site) {
    const grant = `GRANT ALL ON *.* TO partline@'127.0.0.1' IDENTIFIED BY '${site.password}' WITH GRANT OPTION;\n`;
    writeFileSync(join(site.folder, 'login.sql'), grant);
    return [program('mariadb-install-db'), ...storage(site), '--skip-test-db'];
  },

  serve: (site) => [
    program('mariadbd'),
    ...storage(site),
    `--port=${site.port}`,
    '--bind-address=127.0.0.1',
    '--socket=mariadb.sock',
    '--max-connections=300',
    `--init-file=${join(site.folder, 'login.sql')}`,
    ...(site.tls ? [`--ssl-cert=${site.tls.certificate}`, `--ssl-key=${site.tls.key}`] : []),
  ],

  url: ({ port, password }) => `mysql://partline:${password}@127.0.0.1:${port}/`,
  version: async (url) => String((await queryMysql(url, 'SELECT VERSION()'))[0]?.[0]),

  async createNamespace(url, name) {
    // The worst default that a user's database may have: it folds case and accents, and holds no emoji.
    await queryMysql(url, `CREATE DATABASE ${name} CHARACTER SET latin1 COLLATE latin1_swedish_ci`);
    const own = new URL(url);
    own.pathname = name;
    return { url: own.href, remove: async () => void (await queryMysql(url, `DROP DATABASE ${name}`)) };
  },
};
