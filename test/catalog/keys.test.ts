import { expect, test } from 'vitest';
import { inAnyOrder } from '../support/any-order.ts';
import { delta, importFeed, importFeeds } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

forEachStore((store) => {
  test('spaces, letter case and Unicode form do not count, and the newest row gives the spelling', () =>
    inAnyOrder(
      store,
      [
        delta(1, [{ sku: ' cafe\u0301-1 ', name: 'Filter' }]),
        delta(2, [{ sku: 'CAFÉ-1', price: 3 }]),
        delta(3, [{ sku: 'Old', successor: 'café-1' }]),
      ],
      async (catalog) => {
        expect(await catalog.resolve('Café-1')).toMatchObject({
          sku: 'CAFÉ-1',
          product: { name: 'Filter', price: '3' },
        });
        expect((await catalog.resolve('old')).current).toEqual(['CAFÉ-1']);
      },
    ));

  test.for([
    [['042', '42', '42#']],
    [['0042', '12E4', '1E5537', '3.50', '42']],
    [['M8#20', 'M8/20', 'M8_20']],
    [['e', 'ss', 'ß', 'é']],
    [['a b', 'a%', "a'", 'a\\', 'a_']],
    [['__proto__', 'constructor', 'toString']],
    [['z', '\uFF5E', '🔧']],
  ])('%j are different products, exact in every answer and sorted by their bytes', async ([skus = []]) => {
    const records = skus.toReversed().map((sku) => ({ sku, name: `Part ${sku}`, predecessor: 'Root' }));
    const catalog = await importFeeds(await store.open(), [delta(1, records)]);
    const expected = skus.map((sku) => ({ sku, name: `Part ${sku}` }));

    expect(await collect(catalog.export())).toMatchObject(expected);
    expect(await collect(catalog.listAll())).toMatchObject(expected);
    expect((await catalog.resolveMany(skus)).map(({ product }) => product)).toMatchObject(expected);
    expect((await catalog.resolve('Root')).successors).toEqual(skus);
  });

  test('any text may name a source, a warehouse or an attribute', async () => {
    const record = JSON.parse('{"sku":"A","stock":{"__proto__":2,"constructor":3},"toString":"x","__proto__":"y"}');
    const catalog = await importFeeds(await store.open(), [delta(1, [record], '__proto__')]);
    const { product } = await catalog.resolve('A');
    expect(Object.entries(product?.stock ?? {}).sort()).toEqual([
      ['__proto__', 2],
      ['constructor', 3],
    ]);
    expect(Object.entries(product?.attributes ?? {}).sort()).toEqual([
      ['__proto__', 'y'],
      ['toString', 'x'],
    ]);
  });

  test('updating 800 leaves 800-B alone', async () => {
    const catalog = await importFeeds(await store.open(), [
      delta(1, [
        { sku: '800', price: 1 },
        { sku: '800-B', price: 1 },
      ]),
      delta(2, [{ sku: '800', price: 2 }]),
    ]);
    expect((await collect(catalog.export())).map(({ price }) => price)).toEqual(['2', '1']);
  });

  test("two spellings among one feed's products are reported, but not those of two feeds", async () => {
    const catalog = await store.open();
    const first = await importFeed(catalog, delta(1, [{ sku: 'ab-1' }, { sku: 'AB-1' }]));
    expect(first.notices).toMatchObject([{ kind: 'spelling', line: 2 }]);
    expect((await catalog.resolve('ab-1')).sku).toBe('AB-1');
    expect((await importFeed(catalog, delta(2, [{ sku: 'Ab-1' }]))).notices).toEqual([]);
  });

  test('a mentioned SKU is no product until its row comes, and a product keeps its id', async () => {
    const catalog = await importFeeds(await store.open(), [delta(1, [{ predecessor: 'A', successor: 'B' }])]);
    expect(await catalog.resolve('B')).toMatchObject({ state: 'mentioned', product: null });
    expect(await collect(catalog.export())).toEqual([]);

    expect(await importFeed(catalog, delta(2, [{ sku: 'B' }]))).toMatchObject({ created: 1 });
    const id = (await catalog.resolve('B')).product?.id;
    expect(id).toBeGreaterThan(0);
    await importFeed(catalog, delta(3, [{ sku: 'b', name: 'Pump' }], 'bolt'));
    expect((await catalog.resolve('B')).product).toMatchObject({ id, name: 'Pump' });
  });

  test('an unknown number gets suggestions that differ in punctuation or leading zeros, never a substitute', async () => {
    const records = ['AB-12', 'ab.12', 'AB-120', '0042', '420'].map((sku) => ({ sku }));
    const catalog = await importFeeds(await store.open(), [delta(1, [...records, { chain: 'X-1 <- X-2' }])]);

    expect(await catalog.resolve('AB 12')).toMatchObject({
      sku: 'AB 12',
      state: 'unknown',
      product: null,
      current: [],
      suggestions: ['AB-12', 'ab.12'],
    });
    expect((await catalog.resolve('42')).suggestions).toEqual(['0042']);
    expect((await catalog.resolve('x1')).suggestions).toEqual(['X-1']);
    expect((await catalog.resolve('AB-33')).suggestions).toEqual([]);
    expect((await catalog.resolve('AB-12')).suggestions).toEqual([]);
  });
});
