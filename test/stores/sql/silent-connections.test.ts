// The servers are the tests' own, since the proxy must reach them on a loopback port.
// Each test waits for a real timeout, which comes to about a minute.
// @module-tag slow
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { openCatalog } from '../../../src/index.ts';
import { MysqlDialect } from '../../../src/stores/sql/dialects/mysql.ts';
import { PostgresDialect } from '../../../src/stores/sql/dialects/postgres.ts';
import { bin, Workspace } from '../../support/cli.ts';
import { PGBOUNCER, pgbouncer } from '../../support/servers/pgbouncer.ts';
import { ThrowawayServer } from '../../support/servers/throwaway-server.ts';
import { forEachStore, type TestStore } from '../../support/stores.ts';
import { TcpProxy } from './tcp-proxy.ts';

const SILENCE_MS = 200;
const POLLING = { timeout: 60_000 };

const MAKES = {
  postgres: {
    Dialect: PostgresDialect,
    tls: '&sslmode=no-verify',
    sleep: 'SELECT pg_sleep(1.5)',
    oneConnection: "CREATE ROLE lone LOGIN PASSWORD 'lone' CONNECTION LIMIT 1",
    // The statement that sends new tags, and then its rows, which have the tag of a change.
    insideAPut: [/COPY partline_tags/, /\+0{7}\d\\na/],
  },
  mysql: {
    Dialect: MysqlDialect,
    tls: '?ssl-mode=REQUIRED',
    sleep: 'SELECT SLEEP(1.5)',
    oneConnection: "GRANT SELECT ON *.* TO lone IDENTIFIED BY 'lone' WITH MAX_USER_CONNECTIONS 1",
    insideAPut: [/INSERT INTO partline_tags/],
  },
};

beforeEach(() => void vi.stubEnv('PARTLINE_SILENCE_SECONDS', String(SILENCE_MS / 1000)));

test.for(['0', '-1', 'soon', '1e9'])('a deadline of "%s" is refused', async (seconds) => {
  vi.stubEnv('PARTLINE_SILENCE_SECONDS', seconds);
  await expect(openCatalog(':memory:')).rejects.toThrow(/PARTLINE_SILENCE_SECONDS must be/);
});

function defineTests(store: TestStore) {
  const { id, software, query } = store.kind;
  const make = MAKES[id];
  let server: ThrowawayServer;
  let namespaces = 0;
  beforeAll(async () => {
    server = await ThrowawayServer.start(software, { tls: true });
  });
  afterAll(() => server?.remove());

  async function withPump(): Promise<string> {
    const { url } = await software.createNamespace(server.url, `shop${++namespaces}`);
    await (await store.open(url)).importRecords([{ sku: 'A', name: 'Pump' }]);
    return url;
  }

  async function throughPooler(url: string, size = 20): Promise<string> {
    const pooler = await ThrowawayServer.start(pgbouncer(url, { pool_mode: 'transaction', default_pool_size: size }));
    onTestFinished(() => pooler.remove());
    return pooler.url + new URL(url).search;
  }

  /** A dialect by itself retries nothing, so its work fails if the connection is given up. */
  function dialectAt(url: string) {
    const dialect = new make.Dialect(url, SILENCE_MS);
    onTestFinished(() => dialect.close());
    return dialect;
  }

  const hasPooler = id === 'postgres' && PGBOUNCER;
  const plain: [string, (url: string) => string | Promise<string>][] = [['directly', (url) => url]];
  if (hasPooler) plain.push(['through a pooler', (url) => throughPooler(url)]);
  const routes: typeof plain = [...plain, ['under TLS', (url) => url + make.tls]];

  test.for(routes)('%s, a lookup whose connection is silent gets another', async ([, route]) => {
    const proxy = await TcpProxy.start(await route(await withPump()));
    const catalog = await store.open(proxy.url);
    proxy.goesSilentAt = () => proxy.triedInVain.size === 0;
    expect(await catalog.resolve('A')).toMatchObject({ state: 'active' });
    expect(proxy.triedInVain.size).toBe(1);
  });

  test('so does one whose new connection falls silent just after the login', async () => {
    const proxy = await TcpProxy.start(await withPump());
    const catalog = await store.open(proxy.url);
    proxy.goesSilentAt = (sent) => proxy.triedInVain.size === 0 && /pg_settings|SET SESSION/.test(sent);
    await Promise.all(Array.from({ length: 8 }, () => catalog.resolve('A')));
    expect(proxy.triedInVain.size).toBe(1);
  });

  for (const [name, route] of plain) {
    test.for<RegExp>(make.insideAPut)(`${name}, a put that falls silent at %s frees its locks`, async (moment) => {
      const proxy = await TcpProxy.start(await route(await withPump()));
      const catalog = await store.open(proxy.url);
      proxy.goesSilentAt = (sent) => proxy.triedInVain.size === 0 && moment.test(sent);
      expect(await catalog.importRecords([{ sku: 'A', name: 'Hose' }])).toMatchObject({ updated: 1 });
      expect(proxy.triedInVain.size).toBe(1);
      expect(await catalog.check()).toMatchObject({ ok: true });
    });
  }

  test('the locks are freed later where the server cannot be reached at first', async () => {
    const proxy = await TcpProxy.start(await withPump());
    const catalog = await store.open(proxy.url);
    let before = Number.POSITIVE_INFINITY;
    proxy.goesSilentAt = (sent) => {
      if (proxy.triedInVain.size > 0 || !make.insideAPut[0].test(sent)) return false;
      [proxy.refuses, before] = [true, proxy.connections];
      return true;
    };
    const report = catalog.importRecords([{ sku: 'A', name: 'Hose' }]);
    await expect.poll(() => proxy.connections - before, POLLING).toBeGreaterThan(3);
    proxy.refuses = false;
    expect(await report).toMatchObject({ updated: 1 });
  });

  test('a command ends though its goodbye is never answered', async () => {
    const proxy = await TcpProxy.start(await withPump());
    // These are the goodbyes of PostgreSQL's protocol and of MySQL's.
    proxy.goesSilentAt = (sent) => ['X\0\0\0\x04', '\x01\0\0\0\x01'].includes(sent);
    const here = new Workspace();
    onTestFinished(() => here.remove());
    const env = { PARTLINE_STORE: proxy.url, PARTLINE_SILENCE_SECONDS: process.env.PARTLINE_SILENCE_SECONDS };
    expect(await here.run(process.execPath, [bin, 'resolve', 'A'], { env })).toMatchObject({ status: 0 });
    expect(proxy.triedInVain.size).toBeGreaterThan(0);
  });

  test.for(routes)('%s, a long statement is left to finish', async ([, route]) => {
    const proxy = await TcpProxy.start(await route(await withPump()));
    await dialectAt(proxy.url).session((session) => session.query(make.sleep));
    expect(proxy.connections).toBeGreaterThan(2);
  });

  test('so is a wait for a lock', async () => {
    const url = await withPump();
    const proxy = await TcpProxy.start(url);
    const lock = (session) => session.query('SELECT sku FROM partline_products FOR UPDATE');
    let waiter: Promise<unknown>;
    await dialectAt(url).transaction(async (session) => {
      await lock(session);
      waiter = dialectAt(proxy.url).transaction(lock);
      await session.query(make.sleep);
    });
    expect(await waiter).toEqual([['A']]);
  });

  test('so is a long statement of a user who has no second connection to ask on', async () => {
    await query(server.url, make.oneConnection);
    const url = Object.assign(new URL(await withPump()), { username: 'lone', password: 'lone' }).href;
    await dialectAt(url).session((session) => session.query(make.sleep));
  });

  test.runIf(hasPooler)('so are one that fills a pooler, and one that waits behind it', async () => {
    const dialect = dialectAt(await throughPooler(await withPump(), 1));
    await Promise.all([1, 2].map(() => dialect.session((session) => session.query(make.sleep))));
  });
}

forEachStore(defineTests, ({ query, software }) => query && software?.isInstalled());
