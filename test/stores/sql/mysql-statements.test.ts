// These tests change the server's global settings, and so need a server of their own.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ThrowawayServer } from '../../support/servers/throwaway-server.ts';
import { forEachStore, type TestStore } from '../../support/stores.ts';

function defineTests(store: TestStore) {
  const { software, query } = store.kind;
  let server: ThrowawayServer;
  beforeAll(async () => {
    server = await ThrowawayServer.start(software);
    await query(server.url, 'SET GLOBAL max_allowed_packet = 1048576');
  });
  afterAll(() => server?.remove());

  const namespace = async (name: string) => (await software.createNamespace(server.url, name)).url;

  test('rows and lists of keys in other scripts than Latin fit a packet of 1 MB', async () => {
    const catalog = await store.open(await namespace('cyrillic'));
    // A character takes two bytes in the names, and three in the numbers. A tag holds two numbers.
    const number = (n: number) => `${'部'.repeat(90)}-${n}`;
    const parts = (word: string, step: number) =>
      Array.from({ length: 750 }, (_, n) => ({ sku: number(n), name: word.repeat(150), successor: number(n + step) }));
    expect(await catalog.importRecords(parts('насос', 1000))).toMatchObject({ created: 750 });
    expect(await catalog.importRecords(parts('шланг', 2000), { force: true })).toMatchObject({ updated: 750 });
    expect((await catalog.resolve(number(7))).product.name).toBe('шланг'.repeat(150));
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('no IN list has more than 1,000 keys, and longer lists are answered whole', async () => {
    const url = await namespace('lists');
    await query(url, "SET GLOBAL log_output = 'TABLE', general_log = 1");
    const catalog = await store.open(url);
    const keys = Array.from({ length: 2100 }, (_, n) => `p${n}`);
    for (const name of ['Steel water pump', 'Rubber fuel hose']) {
      const parts = keys.map((sku) => ({ sku, name, successor: `${sku}-b` }));
      await catalog.importRecords(parts, { force: true });
    }
    expect(await catalog.check()).toMatchObject({ ok: true });
    const raw = await store.openRaw(url);
    expect(await raw.get([...keys, ...keys])).toHaveLength(keys.length);
    const predecessors = await raw.follow(
      keys.map((key) => `${key}-b`),
      'both',
    );
    expect(new Set(predecessors.map(({ key }) => key))).toEqual(new Set(keys));

    await query(url, 'SET GLOBAL general_log = 0');
    const sent = await query(url, "SELECT argument FROM mysql.general_log WHERE argument LIKE '% IN (%'");
    const lists = sent.flatMap(([sql]) => String(sql).match(/ IN \([^)]*\)/g));
    expect(Math.max(...lists.map((list) => list.split(',').length))).toBe(1000);
  });
}

forEachStore(defineTests, ({ id, software }) => id === 'mysql' && software.isInstalled());
