// What a hosted server asks of its users: TLS, few connections and few rights. It needs a server of the tests' own.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { openCatalog } from '../../../src/index.ts';
import { MysqlDialect } from '../../../src/stores/sql/dialects/mysql.ts';
import { MysqlSession } from '../../../src/stores/sql/dialects/mysql-session.ts';
import { IDLE_MS } from '../../../src/stores/sql/dialects/server-url.ts';
import { Site } from '../../processes/site.ts';
import { delta } from '../../support/dated-feed.ts';
import { ThrowawayServer } from '../../support/servers/throwaway-server.ts';
import { forEachStore, type TestStore } from '../../support/stores.ts';

const PASSWORD = 'few-rights';

/** Each gives the statements that make a user of the namespace with the least rights that the docs name. */
const MAKES = {
  postgres: {
    owner: (user: string, namespace: string) => [
      `CREATE ROLE ${user} LOGIN PASSWORD '${PASSWORD}' CONNECTION LIMIT 2`,
      `GRANT USAGE, CREATE ON SCHEMA ${namespace} TO ${user}`,
    ],
    writer: (user: string, namespace: string) => [
      `CREATE ROLE ${user} LOGIN PASSWORD '${PASSWORD}' CONNECTION LIMIT 1`,
      `GRANT USAGE ON SCHEMA ${namespace} TO ${user}`,
      `GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${namespace} TO ${user}`,
    ],
    verifying: ['sslmode=verify-full', 'sslmode=require', 'sslmode=prefer', 'sslmode=verify-ca'],
    authority: 'sslrootcert',
    unverified: 'sslmode=no-verify',
    off: 'sslmode=disable',
  },
  mysql: {
    owner: (user: string, namespace: string) => [
      `CREATE USER ${user} IDENTIFIED BY '${PASSWORD}' WITH MAX_USER_CONNECTIONS 2`,
      `GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, CREATE VIEW ON ${namespace}.* TO ${user}`,
    ],
    writer: (user: string, namespace: string) => [
      `CREATE USER ${user} IDENTIFIED BY '${PASSWORD}' WITH MAX_USER_CONNECTIONS 1`,
      `GRANT SELECT, INSERT, UPDATE, DELETE ON ${namespace}.* TO ${user}`,
    ],
    verifying: ['ssl-mode=VERIFY_IDENTITY', 'ssl-mode=VERIFY_CA', 'sslmode=require'],
    authority: 'ssl-ca',
    unverified: 'ssl-mode=REQUIRED',
    off: 'ssl-mode=DISABLED',
  },
};

const adding = (url: string, parameters: string) => `${url}${url.includes('?') ? '&' : '?'}${parameters}`;

async function refusalOf(url: string): Promise<string> {
  const { message } = await openCatalog(url).then(
    (catalog) => catalog.close().then(() => expect.fail('It opened.')),
    (error) => error,
  );
  expect(message).toMatch(/^((?!\. ).)+\.$/);
  return message;
}

async function isEncrypted(url: string): Promise<boolean> {
  const dialect = new MysqlDialect(url);
  onTestFinished(() => dialect.close());
  return (await dialect.session((session) => session.query("SHOW STATUS LIKE 'Ssl_cipher'")))[0][1] !== '';
}

function defineTests(store: TestStore) {
  const { id, software, query } = store.kind;
  const make = MAKES[id];
  let server: ThrowawayServer;
  beforeAll(async () => {
    server = await ThrowawayServer.start(software, { tls: true });
  });
  afterAll(() => server?.remove());

  const namespace = async (name: string) => (await software.createNamespace(server.url, name)).url;
  const byName = (url: string) => url.replace('127.0.0.1', 'localhost');

  async function asUser(role: 'owner' | 'writer', url: string, name: string): Promise<string> {
    const username = `${name}_${role}`;
    for (const sql of make[role](username, name)) await query(url, sql);
    return Object.assign(new URL(url), { username, password: PASSWORD }).href;
  }

  describe('TLS', () => {
    test('an unknown certificate is refused with two ways out, and both work', async () => {
      const url = byName(await namespace('unknown'));
      for (const mode of make.verifying) {
        expect(await refusalOf(adding(url, mode))).toMatch(
          RegExp(`not trusted.*${make.authority}=.*${make.unverified}`),
        );
        await store.open(adding(url, `${mode}&${make.authority}=${server.site.tls.certificate}`));
      }
      await store.open(adding(url, make.unverified));
    });

    test('the command prints that sentence, and no warning of the driver', async () => {
      const site = new Site(adding(byName(await namespace('quiet')), 'sslmode=require'));
      const { status, stderr } = await site.start(...site.importing(delta(1, [{ sku: 'A' }]))).ended;
      expect([status, stderr]).toEqual([1, expect.stringMatching(/^[^\n]+not trusted[^\n]+\.\n$/)]);
    });

    test('a certificate for another host is refused, though its authority is known', async () => {
      const url = adding(await namespace('other'), `sslmode=require&${make.authority}=${server.site.tls.certificate}`);
      expect(await refusalOf(url)).toMatch(/name the host as (the|its) certificate does/);
    });

    test('a server without TLS is refused, with the mode that does without', async ({ skip }) => {
      skip(software.variable in process.env, 'the given server may offer TLS');
      const url = await store.url();
      expect(await refusalOf(adding(url, make.unverified))).toMatch(RegExp(`offers no TLS.*${make.off}`));
      await store.open(adding(url, make.off));
    });

    test.runIf(id === 'postgres')('a server that takes only TLS is named as such', async () => {
      const url = await asUser('writer', await namespace('strict'), 'strict');
      const rules = ['hostnossl all strict_writer all reject', 'host all all all scram-sha-256'];
      writeFileSync(join(server.site.folder, 'data/pg_hba.conf'), rules.join('\n'));
      await query(server.url, 'SELECT pg_reload_conf()');
      await vi.waitFor(async () => expect(await refusalOf(url)).toMatch(/only TLS, use sslmode=verify-full/), 10_000);
    });

    test.runIf(id === 'mysql')('so is one that requires secure transport', async () => {
      const url = await namespace('strict');
      const admin = new MysqlDialect(adding(url, make.unverified));
      const demand = (to: string) =>
        admin.session((session) => session.execute(`SET GLOBAL require_secure_transport = ${to}`));
      onTestFinished(() => demand('OFF').then(() => admin.close()));
      await demand('ON');
      expect(await refusalOf(url)).toMatch(/only TLS, use ssl-mode=VERIFY_IDENTITY/);
    });

    test.runIf(id === 'mysql')('PREFERRED encrypts where the server can, and connects where not', async ({ skip }) => {
      expect(await isEncrypted(adding(await namespace('preferred'), 'ssl-mode=PREFERRED'))).toBe(true);
      skip(software.variable in process.env, 'the given server may offer TLS');
      expect(await isEncrypted(adding(await store.url(), 'ssl-mode=PREFERRED'))).toBe(false);
    });
  });

  test('a user with two connections, who may drop nothing, creates a catalog and uses it', async () => {
    const catalog = await store.open(await asUser('owner', await namespace('two'), 'two'));
    // Several batches, which are written at once.
    const parts = Array.from({ length: 3100 }, (_, n) => ({ sku: `P${n}` }));
    expect(await catalog.importRecords(parts)).toMatchObject({ created: 3100 });
    const answers = await Promise.all(parts.slice(0, 50).map(({ sku }) => catalog.resolve(sku)));
    expect(answers.map(({ state }) => state)).toEqual(Array(50).fill('active'));
  });

  test('one who may only change rows imports and undoes, and waits for the only connection', async () => {
    const url = await namespace('one');
    await (await store.open(url)).importRecords([{ sku: 'A', name: 'Pump' }]);
    const writer = await asUser('writer', url, 'one');
    const first = await store.open(writer);
    const second = store.open(writer);
    const { feed } = await first.importRecords([{ sku: 'A', name: 'Hose', stock: { Lyon: 1 } }]);
    await first.undo(feed);
    // An open catalog gives an idle connection back after a while. Only MySQL's driver tells that by the clock.
    if (id === 'mysql') vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + IDLE_MS, shouldAdvanceTime: true });
    else await first.close();
    onTestFinished(() => void vi.useRealTimers());
    expect((await (await second).resolve('A')).product.name).toBe('Pump');
  });
}

forEachStore(defineTests, ({ query, software }) => query && software?.isInstalled());

forEachStore(
  (store) => {
    // MariaDB cannot be made to lack them, so the statements are read instead.
    test('no statement calls a hash function that MySQL 9.6 has dropped', async () => {
      const spies = [vi.spyOn(MysqlSession.prototype, 'query'), vi.spyOn(MysqlSession.prototype, 'execute')];
      onTestFinished(() => void vi.restoreAllMocks());
      await (await store.open()).importRecords([{ sku: 'A' }]);
      const sent = spies.flatMap(({ mock }) => mock.calls.map(([sql]) => sql)).join('\n');
      expect(sent).toContain('GET_LOCK');
      expect(sent).not.toMatch(/\b(MD5|SHA1?)\s*\(/i);
    });

    test('a creation that died after the view is finished by the next', async () => {
      const url = await store.url();
      await (await store.openRaw(url)).create();
      await store.kind.query(url, 'DELETE FROM partline_format');
      await (await store.open(url)).importRecords([{ sku: 'A', successor: 'B' }, { sku: 'B' }]);
      expect(await store.kind.query(url, 'SELECT sku, successor FROM partline_successors')).toEqual([['A', 'B']]);
    });
  },
  ({ id }) => id === 'mysql',
);
