// Feeds that come after the migration meet what format 1 stored.
import { expect, test } from 'vitest';
import type { Product } from '../../src/index.ts';
import { setClock } from '../catalog/clock.ts';
import { productOf } from '../catalog/parts.ts';
import { day, delta, full, importFeed } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { exported, shown } from './answers.ts';
import { migrated, OLD_ANSWERS, oldExportBut } from './old-store.ts';
import { ACME_ROWS, acmeNight, FEED_NUMBERS, send } from './past.ts';

const { pump, newPump, hose, wrench } = ACME_ROWS;
const DEARER_PUMP = pump.replace(',9,', ',10,');
/** A newer night's words win over bolt's. */
const ACME_PUMP = { name: 'Water pump', attributes: { colour: 'red' } };

forEachStore((store) => {
  test('a late feed loses by the old stamps, and what it adds is dropped', async () => {
    const catalog = await migrated(store);
    const rows = [
      { sku: 'PUMP', price: 1, stock: { Berlin: 1, Paris: 1 } },
      { sku: 'HOSE', price: 4 },
      { sku: 'LATE', name: 'Late', quantity: 5 },
    ];
    const report = await importFeed(catalog, delta(3, rows));
    expect(report).toMatchObject({ created: 1, updated: 1, outranked: 1 });
    expect(report.outrankedBy).toMatchObject([{ feed: FEED_NUMBERS.lastNight, asOf: day(5) }]);

    const products = await exported(catalog);
    expect(products.filter(({ sku }) => sku !== 'LATE')).toEqual(oldExportBut({ HOSE: { price: '4' } }));
    const late = await catalog.show('LATE');
    expect(late).toMatchObject({ state: 'discontinued', droppedBy: ['acme'], available: [] });
  });

  test('a late full feed takes nothing from newer rows, and drops nothing that they list', async () => {
    const catalog = await migrated(store);
    await send(catalog, acmeNight(3, [DEARER_PUMP, hose]));
    expect(await exported(catalog)).toEqual(OLD_ANSWERS.export);
  });

  test('the next night changes and drops what it should, and the one after writes nothing', async () => {
    const catalog = await migrated(store);
    const rows = [DEARER_PUMP, newPump, hose];
    expect(await send(catalog, acmeNight(8, rows))).toMatchObject({ updated: 1, unchanged: 2, delisted: 1 });
    const expected = oldExportBut({
      PUMP: { ...ACME_PUMP, price: '10' },
      'Żółw-🔧': { status: 'discontinued', stock: {}, current: [] },
    });
    expect(await exported(catalog)).toEqual(expected);

    expect(await send(catalog, acmeNight(9, rows))).toMatchObject({ unchanged: 3, written: 0 });
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('stock that a rejected row spared lasts while the row is rejected, and no longer', async () => {
    const catalog = await migrated(store);
    await send(catalog, acmeNight(8, [pump, newPump, wrench, hose.replace(',3,', ',xyz,')]));
    expect(await exported(catalog)).toEqual(oldExportBut({ PUMP: ACME_PUMP }));

    await send(catalog, acmeNight(9, [pump, newPump, wrench]));
    expect(await catalog.resolve('HOSE')).toMatchObject({ state: 'discontinued', available: [] });
  });

  test("undoing a new feed brings back format 1's values, links, stock and provenance", async () => {
    const catalog = await migrated(store);
    const wrong = { name: 'Wrong', price: 0, colour: 'pink', successor: 'X', stock: { Paris: 1 } };
    const rows = ['PUMP', 'VALVE', 'BELT', 'FOREIGN'].map((sku) => ({ sku, ...wrong }));
    for (const feed of [full(8, rows), full(9, rows, 'bolt'), full(9, rows, 'cut')]) {
      const report = await importFeed(catalog, feed, { force: true });
      expect(await productOf(catalog, 'PUMP')).toMatchObject({ name: 'Wrong' });
      expect(await catalog.undo(report.feed)).toMatchObject({ removed: 1 });
      expect(await exported(catalog)).toEqual(OLD_ANSWERS.export);
    }
    expect(await shown(catalog)).toEqual(OLD_ANSWERS.show);
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('so it does for archived products, here and in the other store', async () => {
    const catalog = await migrated(store);
    const rows = ['GASKET', 'SEAL'].map((sku) => ({ sku, name: 'Wrong', colour: 'pink' }));
    const { feed } = await importFeed(catalog, delta(8, rows));
    expect(await productOf(catalog, 'SEAL')).toMatchObject({ name: 'Wrong', price: '0.2', status: 'active' });

    await catalog.undo(feed);
    // Whether they are in the archive is no feed's word.
    const either = { archived: expect.any(Boolean) };
    expect(await exported(catalog)).toEqual(oldExportBut({ GASKET: either, SEAL: either }));
  });

  test('a source of format 1 has offers, takes a rank, and can be removed with all that it said', async () => {
    const catalog = await migrated(store);
    const pump = async () => (await productOf(catalog, 'PUMP')) as Product;
    expect((await pump()).offers.map(({ source }) => source)).toEqual(['acme', 'bolt']);
    expect((await pump()).name).not.toBe(ACME_PUMP.name);
    await catalog.setSource('acme', { rank: 1 });
    expect(await pump()).toMatchObject(ACME_PUMP);

    await catalog.removeSource('acme');
    const products = await collect(catalog.export({ archived: true }));
    expect(products.flatMap(({ offers }) => offers.map(({ source }) => source))).not.toContain('acme');
    expect(await catalog.resolve('GASKET')).toMatchObject({ product: null });
    expect((await catalog.show('PUMP')).provenance.map(({ source }) => source)).not.toContain('acme');
    expect((await catalog.feeds({ source: 'acme' })).every(({ state }) => state === 'undone')).toBe(true);
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test("format 1's values outlast the expiry of newer feeds", async () => {
    setClock(day(11));
    const catalog = await migrated(store);
    await importFeed(catalog, delta(11, [{ sku: 'PUMP', price: 10 }]));
    setClock(day(60));
    await catalog.settings({ keep: '7d' });

    const rows = ['PUMP', 'HOSE'].map((sku) => ({ sku, category: 'Wrong', price: 0 }));
    await catalog.undo((await importFeed(catalog, delta(60, rows))).feed);
    expect(await exported(catalog)).toEqual(oldExportBut({ PUMP: { price: '10' } }));
  });
});
