import { expect, test } from 'vitest';
import type { MigrationProgress } from '../../src/index.ts';
import { closedPort } from '../archive/closed-port.ts';
import { delta, importFeed } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';
import { exported } from './answers.ts';
import { dumpContents } from './dumps.ts';
import { expectWhole } from './expect-whole.ts';
import { migrated, OLD_ANSWERS, oldStore, openOld } from './old-store.ts';

const DOCUMENTED = {
  partline_products: 'sku_key, id, sku, status, name, category, type, price, currency, attributes',
  partline_stock: 'sku_key, warehouse_key, warehouse, quantity',
  partline_links: 'sku_key, successor_key, successor',
  partline_successors: 'sku_key, id, sku, successor_key, successor_id, successor',
};

forEachStore((store) => {
  test('a store of format 1 opens whole, with progress, and migrates only once', async () => {
    const old = await oldStore(store);
    const seen: MigrationProgress[] = [];
    const onMigration = (progress: MigrationProgress) => seen.push(progress);

    await expectWhole(await openOld(old, { onMigration }));
    expect([...new Set(seen.map(({ phase }) => phase))]).toEqual(['reading', 'checking']);
    const read = seen.filter(({ phase }) => phase === 'reading').map(({ skus }) => skus);
    expect(read).toEqual(read.toSorted((a, b) => a - b));
    // BELT-0 is stored for its link alone.
    expect(read.at(-1)).toBe(OLD_ANSWERS.export.length + 1);

    seen.length = 0;
    expect(await exported(await openOld(old, { onMigration }))).toEqual(OLD_ANSWERS.export);
    expect(seen).toEqual([]);
  });

  test('product ids, feed numbers and sequences go on where they stood', async () => {
    const catalog = await migrated(store);
    expect(await importFeed(catalog, delta(8, [{ sku: 'NEW' }]))).toMatchObject({ feed: 11, created: 1 });
    expect((await catalog.resolve('NEW')).product.id).toBe(33);
    expect(await catalog.ids.sequence('orders', { prefetch: false }).next()).toBe(11);
  });

  test('the other store is left as it is, so that catalogs of format 1 can go on sharing it', async () => {
    const old = await oldStore(store);
    const before = await dumpContents(store.kind, old.archive);
    const catalog = await openOld(old);
    expect(await catalog.restore(['GASKET', 'SEAL'])).toMatchObject({ restored: ['GASKET', 'SEAL'] });
    expect(await dumpContents(store.kind, old.archive)).toBe(before);

    // Only copies are added. The rest, with the format's number, follows them in an SQL dump.
    expect(await catalog.archive({ olderThan: '1d' })).toMatchObject({ sample: ['GASKET', 'SEAL', 'VALVE'] });
    const withoutCopies = (dump: string) => dump.replace(/^.*\b[\da-f]{16}(:|%3A|~3a).*\n/gim, '');
    const after = await dumpContents(store.kind, old.archive);
    expect(after).not.toBe(before);
    expect(withoutCopies(after)).toBe(withoutCopies(before));
    expect((await catalog.resolve('SEAL')).product).toMatchObject({ archived: true, name: 'Seal', type: 'ring' });
  });

  test('without its other store the migration fails and says so, and with it succeeds', async () => {
    const old = await oldStore(store);
    const archive = `postgres://partline@127.0.0.1:${await closedPort()}/closed`;
    await expect(openOld(old, { archive })).rejects.toMatchObject({ code: 'ARCHIVE_UNAVAILABLE' });
    await expectWhole(await openOld(old));
  });

  test('a copy of a migrated store is whole too', async () => {
    const target = await store.url();
    await (await migrated(store)).copy(target);
    await expectWhole(await store.open(target));
  });
});

forEachStore(
  (store) => {
    test('the documented tables and view keep their columns and rows, and follow later feeds', async () => {
      const old = await oldStore(store);
      const select = (sql: string) => store.kind.query(old.url, sql);
      const documented = () =>
        Promise.all(
          Object.entries(DOCUMENTED).map(([name, columns]) => select(`SELECT ${columns} FROM ${name} ORDER BY 1, 2`)),
        );
      const before = await documented();
      expect(before.map((rows) => rows.length)).toEqual([33, 6, 5, 2]);

      const catalog = await openOld(old);
      expect(await documented()).toEqual(before);

      await importFeed(catalog, delta(8, [{ sku: 'NEW', name: 'New', quantity: 1, successor: 'HOSE' }]));
      expect((await documented()).map((rows) => rows.length)).toEqual([34, 7, 6, 3]);
      expect(await select("SELECT successor FROM partline_successors WHERE sku = 'NEW'")).toEqual([['HOSE']]);
    });
  },
  (kind) => kind.query,
);

forEachStore(
  (store) => {
    test('an archive in another file is found where the catalog remembers it', async () => {
      await expectWhole(await store.open((await oldStore(store)).url));
    });
  },
  (kind) => !kind.software,
);
