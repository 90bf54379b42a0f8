import { expect, test } from 'vitest';
import { delta, importFeeds } from '../support/dated-feed.ts';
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
});
