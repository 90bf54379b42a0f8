import { expect, test } from 'vitest';
import { fileOf } from '../support/files.ts';
import { forEachStore } from '../support/stores.ts';
import { article, bmecat, details, followup, group, inGroup, per, price, prices, tag } from './bmecat-files.ts';

const CATALOG = bmecat([
  group('1', 'Pumps'),
  article('A', details('Old pump') + prices(price('5')) + followup('B')),
  article('B', details('New pump') + prices(price('6')) + followup('C')),
  article('C', details('Newest pump')),
  inGroup('A', '1'),
]);
const priceUpdate = (counter, amount) =>
  bmecat([article('A', prices(price(amount)))], { kind: 'T_UPDATE_PRICES', counter });

forEachStore((store) => {
  async function open() {
    const catalog = await store.open();
    return {
      load: (text, options = {}) => catalog.import([fileOf(text)], options),
      product: async (sku) => (await catalog.show(sku)).product,
      resolve: (sku) => catalog.resolve(sku),
    };
  }

  test('an update replaces a product but for its category, and a deletion only discontinues', async () => {
    const { load, product, resolve } = await open();
    await load(CATALOG);
    const records = [article('A', details('Pump'), 'mode="update"'), article('B', '', 'mode="delete"')];
    await load(bmecat(records, { kind: 'T_UPDATE_PRODUCTS' }));
    expect(await product('A')).toMatchObject({ name: 'Pump', price: null, category: 'Pumps', status: 'active' });
    expect(await product('B')).toMatchObject({ name: 'New pump', price: '6', status: 'discontinued' });
    expect([(await resolve('A')).latest, (await resolve('B')).latest]).toEqual([['A'], ['C']]);
  });

  test.each([false, true])(
    "a price update is for the catalog's price quantity (update first: %s)",
    async (updateFirst) => {
      const { load, product } = await open();
      const files = [bmecat([article('A', per('100') + prices(price('250')))]), priceUpdate(0, '300')];
      for (const file of updateFirst ? files.toReversed() : files) await load(file);
      expect((await product('A')).price).toBe('3');
    },
  );

  test.each([
    [
      [0, 1, 3],
      ['', '', '2-2'],
    ],
    [
      [3, 1, 0],
      ['0-2', '0-0,2-2', '2-2'],
    ],
    [
      [1, 3, 0, 2],
      ['0-0', '0-0,2-2', '2-2', ''],
    ],
  ])('updates %j of one time go by their counter, and gaps are named', async (counters, expected) => {
    const { load, product } = await open();
    const gaps = [];
    for (const counter of counters) {
      const { missingUpdates } = await load(priceUpdate(counter, `1${counter}`));
      gaps.push(missingUpdates.map(({ from, to }) => `${from}-${to}`).join());
    }
    await load(CATALOG);
    expect(gaps).toEqual(expected);
    expect(await product('A')).toMatchObject({ name: 'Old pump', price: '13' });
    expect((await load(bmecat([article('A')], { date: '2025-04-01' }))).missingUpdates).toEqual([]);
  });

  test('a cut catalog changes nothing', async () => {
    const { load, product } = await open();
    await load(CATALOG);
    const next = bmecat([article('A', details('Renamed')), article('B'), inGroup('A', '1')], { date: '2025-04-01' });
    await expect(load(next.slice(0, next.indexOf('>B<')))).rejects.toMatchObject({ code: 'FEED_BROKEN', line: 4 });
    expect(await product('A')).toMatchObject({ name: 'Old pump', category: 'Pumps' });
    expect(await product('C')).toMatchObject({ status: 'active' });
  });

  test('a price update that is dated ahead leaves the earlier price until its day', async () => {
    const catalog = await store.open();
    const announced = article('A', prices(tag('VALID_START_DATE', '2025-06-01'), price('900')));
    await catalog.import([fileOf(bmecat([article('A', per('100') + prices(price('800')))]))]);
    await catalog.import([fileOf(bmecat([announced], { kind: 'T_UPDATE_PRICES' }))]);
    const priceOn = async (at) => (await catalog.resolve('A', { at })).product.price;
    expect([await priceOn('2025-05-31'), await priceOn('2025-06-01')]).toEqual(['8', '9']);
  });

  test('what the header leaves in doubt must be given, and an update is never full', async () => {
    const catalog = await store.open();
    const load = (texts, options = {}) =>
      catalog.import(
        texts.map((text) => fileOf(text)),
        options,
      );
    await expect(load([priceUpdate(0, '1')], { full: true })).rejects.toThrow('leave out `full`');
    await expect(load([CATALOG, bmecat([], { supplier: 'Other' })])).rejects.toThrow('`source`');
    await expect(load([CATALOG, bmecat([], { date: '2025-04-01' })])).rejects.toThrow('`asOf`');
    const misdated = bmecat([article('A')], { date: '2025-02-30' });
    await expect(load([misdated])).rejects.toThrow('`asOf`');
    expect(await load([misdated], { asOf: '2025-03-01' })).toMatchObject({ created: 1 });
  });
});
