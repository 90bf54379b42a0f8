import { expect, test } from 'vitest';
import { setClock } from '../catalog/clock.ts';
import { exported, parts, productOf, statesOf } from '../catalog/parts.ts';
import { killAfterItems } from '../catalog/watched-store.ts';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { FULL, send } from './files.ts';

const A = { sku: 'A', name: 'Pump', category: 'Cooling', price: 7 };
const B = { sku: 'B', name: 'Valve', category: 'Cooling', price: 9 };

forEachStore((store) => {
  test('a mistyped source is pointed out, and once it is removed it keeps nothing alive', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, [A, B])]);
    const slip = await importFeed(catalog, full(2, [A, B, { sku: 'C' }], 'acem'));
    expect(slip.similarSources).toEqual(['acme']);
    expect(await importFeed(catalog, full(3, [B]))).toMatchObject({ similarSources: [] });
    expect(await catalog.sources()).toMatchObject([
      { source: 'acem', products: 3, similarSources: ['acme'] },
      { source: 'acme', products: 1, similarSources: [] },
    ]);

    const effect = { source: 'acem', removed: 1, updated: 1 };
    expect(await catalog.removeSource('acem', { dryRun: true })).toMatchObject({ ...effect, dryRun: true });
    expect(await productOf(catalog, 'A')).toMatchObject({ status: 'active' });
    expect(await catalog.removeSource('ACEM')).toMatchObject(effect);

    expect(await exported(catalog)).toMatchObject([{ sku: 'A', status: 'discontinued' }, { sku: 'B' }]);
    expect(await statesOf(catalog)).toEqual(['finished', 'undone', 'finished']);
    expect(await catalog.sources()).toMatchObject([{ source: 'acme' }]);
    expect(await catalog.stats()).toMatchObject({ sources: 1, feeds: 3 });
    await expect(catalog.removeSource('acem')).rejects.toThrow('There is no source "acem"; did you mean acme?');
    await expect(catalog.undo(4)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });

  test('a removal reaches expired feeds and archived products, and the source can begin again', async () => {
    setClock(day(3));
    const feeds = [full(1, [A, B]), full(2, [B]), delta(1, [{ sku: 'A', type: 'spare' }], 'bolt')];
    const catalog = await importFeeds(await store.open(), feeds);
    await catalog.setSource('acme', { rank: 3 });
    expect(await catalog.archive({ before: day(3) })).toMatchObject({ sample: ['A'] });
    setClock(day(40));
    await catalog.settings({ keep: '7d' });

    await catalog.removeSource('acme');
    expect(await exported(catalog)).toMatchObject([{ sku: 'A', name: null, type: 'spare', status: 'active' }]);

    expect(await importFeed(catalog, full(2, [B]))).toMatchObject({ run: 'first', created: 1 });
    expect(await exported(catalog)).toMatchObject([{ name: null, status: 'active' }, { name: 'Valve' }]);
    expect(await catalog.sources()).toMatchObject([{ source: 'acme', rank: 0 }, { source: 'bolt' }]);
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('a removal that is killed is finished by running it again', async () => {
    const url = await store.url();
    const catalog = await importFeeds(await store.open(url), [delta(1, parts(6))]);
    await killAfterItems(url, 2, (doomed) => doomed.removeSource('acme'));
    expect(await catalog.sources()).toMatchObject([{ source: 'acme', unfinished: true }]);
    expect(await catalog.removeSource('acme')).toMatchObject({ removed: 6 });
    expect([await exported(catalog), await catalog.sources()]).toEqual([[], []]);
  });

  test('a source is overdue by the date of its newest feed, or by when it was first expected', async () => {
    setClock(day(3));
    const catalog = await store.open();
    for (const source of ['acme', 'bolt']) await catalog.setSource(source, { expectEvery: '36 H' });
    await importFeeds(catalog, [delta(2, [A]), delta(1, [B])]);
    const overdue = async () => (await catalog.sources()).map(({ overdue }) => overdue);
    expect((await catalog.sources())[0]).toMatchObject({ expectEvery: '36h', lastFeed: { asOf: day(2) } });
    expect(await overdue()).toEqual([false, false]);
    setClock(day(4));
    expect(await overdue()).toEqual([true, false]);
    setClock(day(5));
    await catalog.setSource('acme', { expectEvery: 'never' });
    expect(await overdue()).toEqual([false, true]);
    await expect(catalog.setSource('acme', { expectEvery: 'daily' })).rejects.toMatchObject({ option: 'expectEvery' });
  });

  test('a list keeps to what one source carries, beside other filters', async () => {
    const stocked = { ...A, warehouse: 'Berlin', quantity: 1 };
    const feeds = [
      full(1, [A, B, { sku: 'C' }]),
      full(2, [A, B]),
      delta(1, [{ ...stocked, sku: 'D' }, stocked], 'bolt'),
    ];
    const catalog = await importFeeds(await store.open(), feeds);
    const skus = async (options) => (await collect(catalog.listAll({ ...options, limit: 1 }))).map(({ sku }) => sku);
    expect(await skus({ source: 'ACME' })).toEqual(['A', 'B']);
    expect(await skus({ source: 'bolt', sort: 'name' })).toEqual(['A', 'D']);
    expect(await skus({ source: 'bolt', category: 'cooling' })).toEqual(['A', 'D']);
    expect(await skus({ source: 'acme', warehouse: 'berlin' })).toEqual(['A']);
    expect(await skus({ source: 'nobody' })).toEqual([]);
  });

  test("saved options serve the source's files with the same header, and flags override them", async () => {
    const catalog = await store.open();
    const options = { map: { sku: 'Xq' }, prefix: 'X-', decimal: 'comma' as const };
    await send(catalog, 1, 'acme', 'Xq;Preis / 1;1.234', { ...options, save: true, dryRun: true });
    expect(await send(catalog, 1, 'acme', 'Xq;Preis / 1;1.234', { ...options, ...FULL, save: true })).toMatchObject({
      savedOptions: 'saved',
    });
    expect(await catalog.sources()).toMatchObject([{ savedOptions: [{ columns: ['Xq', 'Preis'], options }] }]);

    expect(await send(catalog, 2, 'acme', 'List / PREIS,xq / 2.345,2')).toMatchObject({
      savedOptions: 'used',
      full: false,
    });
    await send(catalog, 3, 'acme', 'Xq;Preis / 3;1.234', { decimal: 'point' });
    expect(await send(catalog, 4, 'acme', 'sku,qty / X-1,5')).toMatchObject({
      savedOptions: 'other-header',
      updated: 1,
    });
    expect((await exported(catalog)).map(({ sku, price }) => `${sku} ${price}`)).toEqual([
      'X-1 1234',
      'X-2 2345',
      'X-3 1.234',
    ]);

    await expect(send(catalog, 5, 'bolt', 'Xq;Preis / 4;1')).rejects.toMatchObject({ code: 'FEED_UNUSABLE' });
    await catalog.setSource('acme', { forgetOptions: true });
    await expect(send(catalog, 5, 'acme', 'Xq;Preis / 4;1')).rejects.toMatchObject({ code: 'FEED_UNUSABLE' });
  });

  test('saved names for columns serve only files without a header', async () => {
    const catalog = await store.open();
    await send(catalog, 1, 'acme', 'A,5', { columns: ['sku', 'quantity'], save: true });
    await send(catalog, 2, 'acme', 'A,6');
    await send(catalog, 3, 'acme', 'sku,price / A,7');
    expect(await productOf(catalog, 'A')).toMatchObject({ price: '7', stock: { default: 6 } });
  });
});
