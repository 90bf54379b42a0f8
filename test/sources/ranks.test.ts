import { expect, test } from 'vitest';
import { parts, priceCounts, productOf } from '../catalog/parts.ts';
import { killAfterItems, openWatched } from '../catalog/watched-store.ts';
import { inAnyOrder } from '../support/any-order.ts';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

const DE = [{ sku: 'A', name: 'Pumpe', price: 10, currency: 'EUR', warehouse: 'Berlin', quantity: 1 }];
const PL = [{ sku: 'A', name: 'Pompa', price: 55, currency: 'PLN', warehouse: 'Berlin', quantity: 7 }];
const OTHER = [{ sku: 'B', price: 1 }];

forEachStore((store) => {
  test('a rank reaches the shared parts behind many rejected rows, which have no items', async () => {
    // With so few writes to a put, the change of rank takes the path for large tasks.
    const catalog = await openWatched(await store.url(), { pace: { writes: 2, atOnce: 1 } });
    const stock = [...parts(14, { quantity: 'lots 1' }, 'A'), ...parts(6, { quantity: 1 })];
    await importFeeds(catalog, [
      full(1, parts(6, { price: 10 })),
      full(2, stock),
      full(3, parts(6, { price: 20 }), 'bolt'),
    ]);
    expect(await catalog.setSource('acme', { rank: 5 })).toMatchObject({ updated: 6 });
    expect(await priceCounts(catalog)).toEqual({ 10: 6 });
  });

  test('two prices are both offers, and a rank settles which shows, but not the stock', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, DE, 'de')]);
    const bothOurs = { kind: ['own', 'de=own'] };
    expect(await importFeed(catalog, full(2, PL, 'pl'), bothOurs)).toMatchObject({ updated: 1, overruled: 4 });
    const offers = [
      { source: 'de', name: 'Pumpe', price: '10', currency: 'EUR', stock: { Berlin: 1 }, status: 'active' },
      { source: 'pl', name: 'Pompa', price: '55', currency: 'PLN', stock: { Berlin: 7 }, status: 'active' },
    ];
    expect(await productOf(catalog, 'A')).toMatchObject({ price: '55', offers });

    expect(await catalog.setSource('DE', { rank: 1 })).toMatchObject({ source: 'de', rank: 1, updated: 1 });
    const ranked = { name: 'Pumpe', price: '10', currency: 'EUR', stock: { Berlin: 7 }, offers };
    expect(await productOf(catalog, 'A')).toMatchObject(ranked);
    expect((await catalog.list({ sort: 'name' })).products).toMatchObject([ranked]);
    expect(await collect(catalog.export())).toMatchObject([ranked]);
    expect((await catalog.history('A'))[0]).toMatchObject({ cause: 'rank', source: 'de', feed: null });

    const report = await importFeed(catalog, full(3, [{ ...PL[0], price: 60 }], 'pl'));
    expect(report).toMatchObject({ outranked: 1, overruled: 0, outrankedBy: [{ source: 'de' }] });
    expect((await productOf(catalog, 'A'))?.offers[1]).toMatchObject({ price: '60' });
    expect((await catalog.feeds({ limit: 2 })).map(({ source }) => source)).toEqual(['pl', 'pl']);
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('ranked sources skip their rows, and the newest shows again once the ranks are equal', async () => {
    const [de, pl] = [[{ sku: 'A', price: 10 }], [{ sku: 'A', price: 55 }]];
    const catalog = await store.open();
    await catalog.setSource('pl', { rank: 2 });
    await importFeeds(catalog, [full(1, de, 'de'), full(2, pl, 'pl')]);
    expect(await importFeed(catalog, full(3, de, 'de'))).toMatchObject({ written: 0 });
    expect(await productOf(catalog, 'A')).toMatchObject({ price: '55' });

    await catalog.setSource('pl', { rank: 0 });
    expect(await productOf(catalog, 'A')).toMatchObject({ price: '10' });
  });

  test('a source that has dropped a product no longer gives its price, whatever its rank', () =>
    inAnyOrder(
      store,
      [full(1, [{ sku: 'A', price: 10 }], 'de'), full(2, [{ sku: 'A', price: 4 }], 'pl'), full(3, OTHER, 'pl')],
      async (catalog) => {
        await catalog.setSource('pl', { rank: 1 });
        expect(await productOf(catalog, 'A')).toMatchObject({ price: '10', offers: [{ source: 'de' }] });
        await importFeed(catalog, full(4, OTHER, 'de'));
        expect(await productOf(catalog, 'A')).toMatchObject({ price: '4', status: 'discontinued', offers: [] });
      },
    ));

  test('a change of rank that is killed is shown as unfinished, and any import finishes it', async () => {
    const url = await store.url();
    const catalog = await importFeeds(await store.open(url), [
      delta(1, parts(6, { price: 1 }), 'de'),
      delta(2, parts(6, { price: 2 }), 'pl'),
    ]);
    await killAfterItems(url, 2, (doomed) => doomed.setSource('de', { rank: 1 }));
    expect(await catalog.sources()).toMatchObject([{ unfinished: true }, { unfinished: false }]);

    await importFeed(catalog, delta(3, OTHER, 'erp'));
    expect((await catalog.list({ source: 'pl' })).products.map(({ price }) => price)).toEqual(Array(6).fill('1'));
    expect((await catalog.sources()).some(({ unfinished }) => unfinished)).toBe(false);
  });

  test('an order line says who offers the part, leaving out stock reports and discontinued offers', async () => {
    const catalog = await importFeeds(await store.open(), [
      delta(1, [{ sku: 'A', price: 3, status: 'discontinued' }], 'old'),
      delta(2, [{ ...DE[0], status: 'active' }], 'de'),
    ]);
    const stock = [{ sku: 'A', name: 'PUMPE', warehouse: 'Berlin', quantity: 2 }];
    await importFeed(catalog, delta(3, stock, 'erp'), { force: true });
    expect(await catalog.resolve('A', { quantity: 5 })).toMatchObject({
      short: [{ sku: 'A', quantity: 3 }],
      orderFrom: [{ sku: 'A', source: 'de', price: '10', currency: 'EUR' }],
    });
  });

  test("the guard holds a lower rank's prices of 0, since its offers are quoted", async () => {
    const catalog = await store.open();
    await catalog.setSource('de', { rank: 1 });
    await importFeeds(catalog, [full(1, parts(12, { price: 5 }), 'de'), full(2, parts(12, { price: 6 }), 'pl')]);
    const report = await importFeed(catalog, full(3, parts(12, { price: 0 }), 'pl'));
    expect(report).toMatchObject({ held: true, guard: { reasons: [{ kind: 'price', affected: 12 }] } });
  });

  test.runIf(store.kind.query)('SQL has a row for each offer', async () => {
    const url = await store.url();
    await importFeeds(await store.open(url), [full(1, DE, 'de'), full(2, PL, 'pl')]);
    const sql = 'SELECT source, name, price, currency, status, stock FROM partline_offers ORDER BY source_key';
    expect(await store.kind.query?.(url, sql)).toEqual([
      ['de', 'Pumpe', '10', 'EUR', 'active', '{"Berlin":1}'],
      ['pl', 'Pompa', '55', 'PLN', 'active', '{"Berlin":7}'],
    ]);
  });
});
