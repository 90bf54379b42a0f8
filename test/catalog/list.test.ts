import { expect, test } from 'vitest';
import type { Catalog, ListOptions } from '../../src/index.ts';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

const SHELF = delta(1, [
  { sku: 'E', name: 'hose', category: 'Brakes', type: 'spare', stock: { Berlin: 1, Lyon: 1 } },
  { sku: 'a', name: 'Valve', category: 'Cooling', type: 'spare', stock: { Berlin: 4 }, successor: 'Mentioned' },
  { sku: 'B', name: 'Pump', category: 'cooling', type: 'Kit', stock: { Berlin: 0, Lyon: 2 } },
  { sku: 'c', name: 'pump', category: 'COOLING', type: 'kit', stock: { berlin: 7 }, status: 'discontinued' },
  { sku: 'D', name: 'Pump' },
]);

const LISTS: [options: ListOptions, skus: string][] = [
  [{}, 'a B c D E'],
  [{ sort: 'name' }, 'E B c D a'],
  [{ category: ' Cooling ' }, 'a B c'],
  [{ category: 'cooling', sort: 'name' }, 'B c a'],
  [{ type: 'KIT' }, 'B c'],
  [{ warehouse: 'BERLIN' }, 'a c E'],
  [{ warehouse: 'Berlin', sort: 'name' }, 'E c a'],
  [{ warehouse: 'Berlin', type: 'spare' }, 'a E'],
  [{ warehouse: 'Berlin', category: 'Cooling', status: 'active' }, 'a'],
  [{ status: 'discontinued' }, 'c'],
  [{ category: 'Cool' }, ''],
];

async function pages(catalog: Catalog, options: ListOptions) {
  const found: string[][] = [];
  let after = options.after;
  do {
    const page = await catalog.list({ ...options, after });
    found.push(page.products.map(({ sku }) => sku));
    after = page.cursor ?? undefined;
  } while (after !== undefined);
  return found;
}

forEachStore((store) => {
  test.for(LISTS)('%j lists "%s", whatever the size of a page', async ([options, skus]) => {
    const catalog = await importFeeds(await store.open(), [SHELF]);
    for (const limit of [1, 2, 50]) expect((await pages(catalog, { ...options, limit })).flat().join(' ')).toBe(skus);
    expect((await collect(catalog.listAll(options))).map(({ sku }) => sku).join(' ')).toBe(skus);
  });

  test('a page holds 50 unless told, and a last page that is full has no cursor', async () => {
    const records = Array.from({ length: 100 }, (_, n) => ({ sku: `P${n}` }));
    const catalog = await importFeeds(await store.open(), [delta(1, records)]);
    expect((await pages(catalog, {})).map((page) => page.length)).toEqual([50, 50]);
  });

  test('products without a name are paged by name too', async () => {
    const catalog = await importFeeds(await store.open(), [SHELF, delta(2, [{ sku: 'X' }, { sku: 'Y' }])]);
    expect((await pages(catalog, { sort: 'name', limit: 1 })).flat().sort()).toEqual([...'BDEXYac']);
  });

  test('an import between two pages neither repeats nor skips a product', async () => {
    const catalog = await importFeeds(await store.open(), [SHELF]);
    const { cursor } = await catalog.list({ limit: 2 });
    await importFeed(catalog, delta(2, [{ sku: '0' }, { sku: 'F' }]));
    expect(await pages(catalog, { after: cursor ?? '' })).toEqual([['c', 'D', 'E', 'F']]);
  });

  test('lists follow a product that is renamed, moved, sold out or dropped', async () => {
    const catalog = await importFeeds(await store.open(), [
      SHELF,
      full(2, [{ sku: 'a', name: 'Axle', category: 'Brakes', stock: { Lyon: 1 } }, { sku: 'E' }]),
    ]);
    expect(await pages(catalog, { category: 'Cooling' })).toEqual([['B', 'c']]);
    expect(await pages(catalog, { category: 'Brakes', sort: 'name' })).toEqual([['a', 'E']]);
    expect(await pages(catalog, { warehouse: 'Berlin' })).toEqual([[]]);
    expect(await pages(catalog, { warehouse: 'Lyon' })).toEqual([['a']]);
    expect(await pages(catalog, { status: 'discontinued' })).toEqual([['B', 'c', 'D']]);
  });

  test.for([{ limit: 0 }, { limit: 1.5 }, { after: 'no cursor' }, { sort: 'price' }, { status: 'gone' }])(
    '%j is refused',
    async (options) => {
      const catalog = await importFeeds(await store.open(), [SHELF]);
      await expect(catalog.list(options as ListOptions)).rejects.toMatchObject({ code: 'INVALID_OPTION' });
    },
  );

  test('a cursor of another sort is refused', async () => {
    const catalog = await importFeeds(await store.open(), [SHELF]);
    const { cursor } = await catalog.list({ limit: 1 });
    await expect(catalog.list({ sort: 'name', after: cursor ?? '' })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  });
});
