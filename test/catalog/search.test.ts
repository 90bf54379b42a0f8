import { expect, test } from 'vitest';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';

forEachStore((store) => {
  test('a search gives numbers that begin with the text, then names, and takes nothing for a pattern', async () => {
    const names = { PU: 'Seal', 'pu-2': 'Pump', 'PV-1': 'Valve', A: 'pulley', B: 'Oil  pump', 'P%': 'Żarówka' };
    const records = Object.entries(names).map(([sku, name]) => ({ sku, name }));
    const catalog = await importFeeds(await store.open(), [delta(1, [...records, { chain: 'PU-0 <- PU' }])]);
    const found = async (text, options?) => (await catalog.search(text, options)).map(({ sku }) => sku);

    expect(await found(' Pu')).toEqual(['PU', 'pu-2', 'A']);
    expect(await found('pu', { limit: 2 })).toEqual(['PU', 'pu-2']);
    expect(await found('oil p')).toEqual(['B']);
    expect(await found('żar')).toEqual(['P%']);
    expect(await found('p%')).toEqual(['P%']);
    for (const text of ['', '_', '.*', '\0']) expect(await found(text)).toEqual([]);
  });

  test('facets count what lists would give', async () => {
    const catalog = await importFeeds(await store.open(), [
      delta(1, [
        { sku: 'A', category: 'Cooling', type: 'kit', stock: { Lyon: 1, Graz: 0 } },
        { sku: 'B', category: 'cooling', stock: { Lyon: 2 } },
      ]),
    ]);
    expect(await catalog.facets()).toEqual({
      categories: [{ name: 'Cooling', products: 2 }],
      types: [{ name: 'kit', products: 1 }],
      warehouses: [{ name: 'Lyon', products: 2 }],
    });
  });

  test('a held feed is finished by its number, and one that lacks rows is not', async () => {
    const products = Array.from({ length: 20 }, (_, n) => ({ sku: `P${n}`, name: 'Pump' }));
    const catalog = await importFeeds(await store.open(), [full(1, products)]);
    const held = await importFeed(catalog, full(2, products.slice(0, 2)));
    const halved = await importFeed(catalog, full(3, products), { shard: '1/2' });

    await expect(catalog.finishFeed(halved.feed)).rejects.toMatchObject({ code: 'INVALID_OPTION' });
    await expect(catalog.finishFeed(99)).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect(await catalog.stats()).toMatchObject({ discontinued: 0 });

    const { state, delisted } = await catalog.finishFeed(held.feed);
    expect([held.held, state, delisted > 0]).toEqual([true, 'finished', true]);
    expect(await catalog.stats()).toMatchObject({ discontinued: delisted });
  });
});
