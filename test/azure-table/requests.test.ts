// What the store asks of the service, as the proxy counts it.
import { expect, test } from 'vitest';
import { Catalog } from '../../src/catalog/catalog.ts';
import type { ListOptions } from '../../src/index.ts';
import { openStore } from '../../src/open-store.ts';
import { delta, importFeed, importFeeds } from '../support/dated-feed.ts';
import { Dice } from '../support/dice.ts';
import { SLOW } from '../support/slow.ts';
import { onTableStorage } from './emulator.ts';
import { DONE, startProxy } from './proxy.ts';

const WAREHOUSES = ['Berlin', 'Lyon', 'Austin'];
const KEY_RANGE = /^PartitionKey eq '[^']+' and RowKey ge '([^']+)' and RowKey le '\1~~' and state eq 'live'$/;
const LISTS: [options: ListOptions, partitions: number][] = [
  [{ category: 'Category 7' }, 4],
  [{ category: 'Category 7', warehouse: 'Lyon' }, 4],
  [{ type: 'kit', warehouse: 'Lyon' }, 8],
];

function shuffledRows(count: number) {
  const rows = Array.from({ length: count }, (_, n) => ({
    sku: `P-${n}`,
    name: `Part ${n}`,
    category: `Category ${n % 80}`,
    type: n % 7 ? 'spare' : 'kit',
    warehouse: WAREHOUSES[n % 3],
    quantity: 1 + (n % 9),
  }));
  return new Dice(1).shuffled(rows);
}

onTableStorage((store) => {
  test('4,000 rows take at most 0.5 writes each, and a list page one key range a partition, as 20 do', {
    ...SLOW,
    timeout: 600_000,
  }, async () => {
    for (const count of [20, 4000]) {
      const proxy = await startProxy(await store.url());
      await (await store.openRaw(proxy.url)).create();
      const catalog = await store.open(proxy.url);
      proxy.requests.length = 0;

      const { usage, created } = await importFeed(catalog, delta(1, shuffledRows(count)));

      const writeRequests = proxy.requests.filter(({ isWrite }) => isWrite).length;
      expect(created).toBe(count);
      expect(usage).toMatchObject({ requests: proxy.requests.length, writeRequests });
      if (count === 4000) expect(writeRequests).toBeLessThanOrEqual(0.5 * count);

      for (const [options, partitions] of LISTS) {
        proxy.requests.length = 0;
        expect((await catalog.list({ ...options, limit: 10 })).products).toHaveLength(count === 20 ? 1 : 10);
        const range = { table: 'index', filter: expect.stringMatching(KEY_RANGE) };
        expect(proxy.requests).toMatchObject(Array(partitions).fill(range));
      }
    }
  });

  test('a chain of 100 takes two rounds, with its numbers, and a stale copy of it changes no answer', async () => {
    const url = await store.url();
    const chain = Array.from({ length: 100 }, (_, n) => `C-${n}`);
    const whole = delta(1, [...chain.map((sku) => ({ sku, price: '1', stock: { Berlin: 1 } })), { chain }]);
    const fork = delta(2, [{ sku: 'C-60', successor: 'OTHER' }, { sku: 'OTHER' }, { sku: 'X', successor: 'C-50' }]);
    const writer = await importFeeds(await store.open(url), [whole]);
    const proxy = await startProxy(url);
    const raw = await store.openRaw(proxy.url);
    const reader = await Catalog.open(raw, { openStore });

    // Nothing is answered until all that was sent has arrived, and whatever comes after that is another round.
    let [rounds, held] = [0, [] as (() => void)[]];
    proxy.fateOf = () =>
      new Promise((resolve) => {
        held.push(() => resolve(DONE));
        if (proxy.requests.length < (raw.meter?.usage().requests ?? 0)) return;
        rounds++;
        for (const release of held.splice(0)) release();
      });
    for (const sku of ['C-0', 'C-50', 'C-99']) {
      rounds = 0;
      expect((await reader.resolve(sku)).current).toEqual(['C-99']);
      expect(rounds, sku).toBe(2);
    }

    await importFeed(writer, fork);
    const onSql = await importFeeds(await Catalog.open(await openStore(':memory:'), { openStore }), [whole, fork]);
    for (const sku of ['C-50', 'C-99']) {
      const { product, ...answers } = await onSql.resolve(sku);
      expect(await writer.resolve(sku)).toMatchObject(answers);
    }
    await onSql.close();
  });

  test("a product's copies in its category's partition change in one batch", async () => {
    const proxy = await startProxy(await store.url());
    const catalog = await store.open(proxy.url);
    // Three copies each, which do not fill a batch of 100 evenly.
    const rows = shuffledRows(160).map(({ sku, name }) => ({ sku, name, category: 'Cooling', stock: { Lyon: 1 } }));
    await importFeed(catalog, delta(1, rows));

    const batches = proxy.requests.filter(({ entities }) => entities[0]?.PartitionKey?.startsWith('category!'));
    expect(batches.length).toBeGreaterThan(4);
    const copiesInBatch = batches.flatMap(({ entities }) =>
      entities.map(({ sku }) => entities.filter((other) => other.sku === sku).length),
    );
    expect(copiesInBatch).toEqual(Array(3 * rows.length).fill(3));
  });

  test('new prices read of the index only a fence a partition', async () => {
    const proxy = await startProxy(await store.url());
    const catalog = await store.open(proxy.url);
    // Several batches to each partition.
    const rows = shuffledRows(200).map(({ sku }) => ({ sku, category: 'Cooling', stock: { Lyon: 1 } }));
    const priced = (n: number) =>
      delta(
        n,
        rows.map((row) => ({ ...row, price: `1${n}` })),
      );
    await importFeed(catalog, priced(1));
    for (const n of [2, 3]) {
      proxy.requests.length = 0;
      await importFeed(catalog, priced(n));
      const ofIndex = proxy.requests.filter(({ table }) => table === 'index');
      const partitions = new Set(ofIndex.flatMap(({ entities }) => entities.map((row) => row.PartitionKey)));
      // The eight more look for prices whose day has come, in each partition of tags.
      expect(ofIndex.filter(({ isWrite }) => !isWrite)).toHaveLength(partitions.size + 8);
    }
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('the names of records come without their text, and a limit bounds what is read', async () => {
    const proxy = await startProxy(await store.url());
    const raw = await store.openRaw(proxy.url);
    await raw.create();
    for (const name of 'abc') await raw.putRecord('page', { name, revision: 1, text: 'x'.repeat(10_000) });
    const bytesOf = async (read: () => Promise<unknown>) => {
      const before = proxy.bytesAnswered;
      await read();
      return proxy.bytesAnswered - before;
    };
    expect(await bytesOf(() => raw.listRecords('page'))).toBeGreaterThan(30_000);
    expect(await bytesOf(() => raw.listRecords('page', { limit: 1 }))).toBeLessThan(20_000);
    expect(await bytesOf(() => raw.listRecordNames('page'))).toBeLessThan(10_000);
  });

  test('stats prices the measured bytes and requests', async () => {
    const proxy = await startProxy(await store.url());
    const catalog = await store.open(proxy.url);
    const { usage } = await importFeed(catalog, delta(1, shuffledRows(20)));
    const written = proxy.requests.flatMap(({ entities }) =>
      entities.map((row) => `${row.PartitionKey} ${row.RowKey}`),
    );

    const { cost } = await catalog.stats({ storagePrice: 2 ** 30, requestPrice: 10_000 });

    const { bytes = 0, importRequests = 0 } = cost ?? {};
    expect(cost).toMatchObject({
      entities: new Set(written.filter((address) => !address.includes(' outbox!'))).size,
      storage: bytes,
      imports: expect.closeTo(importRequests),
      monthly: expect.closeTo(bytes + importRequests),
    });
    expect(bytes).toBeGreaterThan(1000);
    // The history cannot count the requests that write it.
    expect(importRequests).toBeLessThanOrEqual(usage?.requests ?? 0);
    expect(importRequests).toBeGreaterThan((usage?.requests ?? 0) / 2);
    await expect(catalog.stats({ requestPrice: -1 })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  });
});
