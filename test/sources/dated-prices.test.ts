// A price counts on its own days, with no import on the day that it turns.
import { expect, test } from 'vitest';
import { setClock } from '../catalog/clock.ts';
import { parts, productOf } from '../catalog/parts.ts';
import { inAnyOrder } from '../support/any-order.ts';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { Mirror } from '../support/mirror.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { send } from './files.ts';

const on = (n) => day(n).slice(0, 10);
const FORTY = [{ sku: 'A', price: 40 }];
const ANNOUNCED = [{ sku: 'A', price: 44, price_from: on(10) }];

const priceOn = async (catalog, n) => (await catalog.resolve('A', { at: on(n) })).product.price;

forEachStore((store) => {
  test('a column `price_unit` that says only (none) empties the unit', async () => {
    const catalog = await importFeeds(await store.open(), [delta(1, [{ sku: 'A', price: 700, price_unit: 100 }])]);
    await send(catalog, 2, 'acme', 'sku,price,price_unit / A,8,(none)');
    expect(await priceOn(catalog, 2)).toBe('8');
  });

  test('a delta adds to the dated price of a part that no full feed of its source has listed', async () => {
    const feeds = [full(1, [{ sku: 'B', price: 1 }]), delta(2, ANNOUNCED), delta(3, FORTY)];
    await inAnyOrder(store, feeds, async (catalog) => {
      expect([await priceOn(catalog, 9), await priceOn(catalog, 10)]).toEqual(['40', '44']);
    });
  });

  test('every answer turns on the day, and the SQL tables with the next write', async () => {
    setClock(day(3));
    const url = await store.url();
    const catalog = await importFeeds(await store.open(url), [full(1, FORTY)]);
    expect(await importFeed(catalog, full(2, ANNOUNCED))).toMatchObject({ updated: 1 });
    const prices = async () => [
      (await productOf(catalog, 'A')).price,
      (await catalog.list({ sort: 'name' })).products[0].offers[0].price,
      (await catalog.search('A'))[0].price,
      (await collect(catalog.export()))[0].price,
      (await collect(catalog.exportCsv())).join('').match(/acme: (\d+)/)[1],
      (await catalog.resolve('A', { quantity: 1 })).orderFrom[0].total,
      (await catalog.show('A')).provenance.find(({ field }) => field === 'price').value,
    ];
    const inTables = async () =>
      (await store.kind.query?.(url, "SELECT price FROM partline_offers WHERE sku_key = 'a'"))?.[0][0];
    const mirror = new Mirror();
    await mirror.expectInStep(catalog);
    expect(await prices()).toEqual(Array(7).fill('40'));
    expect((await productOf(catalog, 'A')).offers[0].announced).toEqual([
      { price_from: on(10), price: '44', currency: null },
    ]);

    setClock(day(10));
    expect(await prices()).toEqual(Array(7).fill('44'));
    expect(await mirror.expectInStep(catalog)).toEqual(['A']);
    expect(await catalog.check()).toMatchObject({ ok: true });
    expect(await inTables()).toBe(store.kind.query && '40');
    await importFeed(catalog, delta(10, [{ sku: 'B' }], 'erp'));
    expect(await inTables()).toBe(store.kind.query && '44');
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('a list without dates leaves an announcement, until one of its day or later overrules it', async () => {
    setClock(day(12));
    await inAnyOrder(store, [full(1, FORTY), delta(2, ANNOUNCED), full(9, FORTY)], async (catalog) => {
      expect([await priceOn(catalog, 9), await priceOn(catalog, 12)]).toEqual(['40', '44']);
      // The row is the same as the night before's, and yet must not be skipped.
      await importFeed(catalog, full(11, FORTY));
      expect(await priceOn(catalog, 12)).toBe('40');
      expect(await importFeed(catalog, full(12, FORTY))).toMatchObject({ written: 0 });
    });
  });

  test('past its last day a price is none, and `status` tells of that in time', async () => {
    setClock(day(1));
    const catalog = await importFeeds(await store.open(), [full(1, [{ sku: 'A', price: 40, price_until: on(30) }])]);
    expect(await catalog.status()).toMatchObject({ ok: true });
    expect([await priceOn(catalog, 30), await priceOn(catalog, 31)]).toEqual(['40', null]);
    setClock(day(16));
    const message = expect.stringContaining('run out on 2020-01-30');
    expect((await catalog.status()).concerns).toMatchObject([{ kind: 'ending', source: 'acme', message }]);
    await importFeed(catalog, full(16, [{ sku: 'A', price: 42, price_from: on(31), price_until: on(300) }]));
    expect(await catalog.status()).toMatchObject({ ok: true });
    expect([await priceOn(catalog, 30), await priceOn(catalog, 31)]).toEqual(['40', '42']);
  });

  test('a unit and a discount outlast a delta without them, in any order', () =>
    inAnyOrder(
      store,
      [full(1, [{ sku: 'A', price: '12.5', price_unit: 100, discount: 35 }]), delta(2, [{ sku: 'A', price: 13 }])],
      async (catalog) => {
        expect((await productOf(catalog, 'A')).offers).toMatchObject([
          { price: '0.0845', list_price: '0.13', discount: '35' },
        ]);
      },
    ));
});

forEachStore(
  (store) => {
    test("a supplier that dates each night's prices does not make its items grow", async () => {
      setClock(day(9));
      const nights = [1, 2, 3, 4, 5, 6].map((n) => full(n, [{ sku: 'A', price: 40 + n, price_from: on(n) }]));
      const url = await store.url();
      const catalog = await importFeeds(await store.open(url), nights);
      expect(await priceOn(catalog, 9)).toBe('46');
      const [[facts]] = await store.kind.query(url, 'SELECT facts FROM partline_products');
      expect(facts.match(/"price@/g)).toHaveLength(1);
    });

    test('a follower that has passed midnight before a writer gets what that changes from midnight on', async () => {
      setClock(day(3));
      const catalog = await importFeeds(await store.open(), [full(1, ANNOUNCED), full(2, FORTY, 'bolt')]);
      const mirror = new Mirror();
      setClock(day(10));
      await mirror.expectInStep(catalog);
      setClock(Date.parse(day(10)) - 1000);
      await catalog.setSource('acme', { rank: 1 });
      setClock(day(10));
      expect([await mirror.expectInStep(catalog), await priceOn(catalog, 10)]).toEqual([['A'], '44']);
    });

    test('the guard compares an announced price with the one that would hold on its day', async () => {
      setClock(day(3));
      const catalog = await importFeeds(await store.open(), [full(1, parts(12, { price: 40 }))]);
      const { guard } = await importFeed(catalog, delta(2, parts(12, { price: 400, price_from: on(10) })));
      expect(guard.reasons).toMatchObject([{ kind: 'price', affected: 12 }]);
    });
  },
  (kind) => kind.effort === 1,
);
