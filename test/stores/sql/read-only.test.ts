// These tests make a whole server read-only, and so need one of their own.
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { loadOldStore, openOld } from '../../migration/old-store.ts';
import { ThrowawayServer } from '../../support/servers/throwaway-server.ts';
import { forEachStore, type TestStore } from '../../support/stores.ts';
import { TcpProxy } from './tcp-proxy.ts';

const POLLING = { timeout: 60_000 };

/** Each setting binds a session from its start to its end, as if the session were on a server that was demoted. */
const SET_READ_ONLY = {
  postgres: (to: string) => `BEGIN READ WRITE; ALTER ROLE partline SET default_transaction_read_only = ${to}; COMMIT`,
  mysql: (to: string) => `SET GLOBAL tx_read_only = ${to}`,
};

function defineTests(store: TestStore) {
  const { id, software, query } = store.kind;
  let server: ThrowawayServer;
  beforeAll(async () => {
    server = await ThrowawayServer.start(software);
  });
  afterAll(() => server?.remove());

  const setReadOnly = (to: 'ON' | 'OFF') => query(server.url, SET_READ_ONLY[id](to));
  const namespace = async (name: string) => (await software.createNamespace(server.url, name)).url;
  afterEach(() => setReadOnly('OFF'));

  async function withPump(name: string): Promise<string> {
    const url = await namespace(name);
    await (await store.open(url)).importRecords([{ sku: 'A', name: 'Pump' }]);
    return url;
  }

  /** Patience is told by this clock. While it stands still, work that waits never ends. */
  function stopClock(): void {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
  }

  /** Starts an import, and lets the refusals end once it has tried several connections. */
  async function expectImportToWait(url: string, allowWrites: () => Promise<unknown>): Promise<void> {
    const proxy = await TcpProxy.start(url);
    const catalog = await store.open(proxy.url);
    const allowing = expect.poll(() => proxy.connections, POLLING).toBeGreaterThan(10);
    const [report] = await Promise.all([
      catalog.importRecords([{ sku: 'A', name: 'Hose' }]),
      allowing.then(allowWrites),
    ]);
    expect(report).toMatchObject({ updated: 1 });
    expect(await catalog.check()).toMatchObject({ ok: true });
  }

  test('an import waits, on new connections, until the database takes writes again', async () => {
    const url = await withPump('failover');
    await setReadOnly('ON');
    await expectImportToWait(url, () => setReadOnly('OFF'));
  });

  test.runIf(id === 'mysql')('so it does under `read_only`, which binds only ordinary users', async () => {
    const url = await withPump('plain');
    await query(url, "GRANT SELECT, INSERT, UPDATE, DELETE ON plain.* TO plain IDENTIFIED BY 'plain'");
    await query(url, 'SET GLOBAL read_only = ON');
    const asUser = Object.assign(new URL(url), { username: 'plain', password: 'plain' }).href;
    await expectImportToWait(asUser, () => query(url, 'SET GLOBAL read_only = OFF'));
  });

  test('where it stays read-only, the import fails with that cause', async () => {
    const url = await withPump('replica');
    await setReadOnly('ON');
    const catalog = await store.open(url);
    stopClock();
    const hurry = setInterval(() => vi.setSystemTime(Date.now() + 10_000), 50);
    onTestFinished(() => clearInterval(hurry));
    await expect(catalog.importRecords([{ sku: 'B' }])).rejects.toMatchObject({
      code: 'STORE_UNAVAILABLE',
      message: expect.stringMatching(/read.only/i),
    });
  });

  test('readers do not wait, even beside an unfinished import', async () => {
    const url = await withPump('readers');
    const writer = await store.open(url);
    await query(url, 'ALTER TABLE partline_tags RENAME TO away');
    await expect(writer.importRecords([{ sku: 'B' }])).rejects.toThrow(/partline_tags/);
    await query(url, 'ALTER TABLE away RENAME TO partline_tags');
    await setReadOnly('ON');
    stopClock();
    const reader = await store.open(url);
    expect(await reader.resolve('A')).toMatchObject({ state: 'active' });
    expect(await reader.changes()).toMatchObject({ cursor: expect.any(String) });
    expect(await reader.check()).toMatchObject({ unfinishedFeeds: [2] });
    expect(await reader.importRecords([{ sku: 'C' }], { dryRun: true })).toMatchObject({ created: 1 });
  });

  test('nor does the refusal of a store that needs migrating', async () => {
    const old = await loadOldStore(store.kind, { url: await namespace('shop'), archive: await namespace('attic') });
    await setReadOnly('ON');
    stopClock();
    await expect(openOld(old)).rejects.toMatchObject({
      code: 'STORE_TOO_OLD',
      message: expect.stringMatching(/read.only/i),
    });
  });
}

forEachStore(defineTests, ({ query, software }) => query && software?.isInstalled());
