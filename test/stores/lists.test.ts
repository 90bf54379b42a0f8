import { expect, test } from 'vitest';
import { productOf } from '../../src/model/items/item.ts';
import { keyIn, numberPrefix, wholeNumber } from '../../src/model/search/tags.ts';
import type { ListQuery } from '../../src/stores/store.ts';
import { Dice } from '../support/dice.ts';
import { subsets } from '../support/orders.ts';
import { byKey } from '../support/replay-record.ts';
import { forEachStore } from '../support/stores.ts';
import { allPages, putAll, type Sketch, storeWith } from './writes.ts';

const LONG = 'x'.repeat(999);

function randomProducts(seed: number): Sketch[] {
  const dice = new Dice(seed);
  return Array.from({ length: 80 }, (_, n) => ({
    sku: `${dice.pick(['A', 'a-', 'É', '～', '🔧'])}${n}`,
    ...(dice.chance(85) && { name: dice.pick(['Pump', 'pump', 'pump 2', 'pump-1', 'Écrou', 'zinc', '🔧', '～']) }),
    category: dice.pick(['Cooling', 'COOLING', 'Cööling']),
    type: dice.pick([`${LONG}a`, `${LONG}a`, `${LONG}b`]),
    status: dice.pick(['active', 'discontinued']),
    stock: { Lyon: dice.pick([0, 0.5, 3]), Berlin: 1 },
  }));
}

const FILTERS: [Partial<ListQuery>, (product: Sketch) => boolean][] = [
  [{ category: 'cooling' }, ({ category }) => category !== 'Cööling'],
  [{ type: `${LONG}a` }, ({ type }) => type === `${LONG}a`],
  [{ warehouse: 'lyon' }, ({ stock }) => stock?.Lyon !== 0],
];

forEachStore((kind) => {
  test.for(['sku', 'name'] as const)('lists by %s, page by page, under every mix of filters', async (sort) => {
    const products = randomProducts(1);
    // What was there before must leave every index.
    const earlier = products.map(({ sku }) => ({ sku, name: 'Old', category: 'Cooling', stock: { Lyon: 9 } }));
    const store = await storeWith(kind, [...earlier, { sku: 'gap', mentioned: true, to: ['end'] }]);
    await putAll(store, products);
    const plain = (name = '') => name.replace('É', 'E');
    products.sort((a, b) => (sort === 'name' && byKey(plain(a.name), plain(b.name))) || byKey(a.sku, b.sku));

    for (const filters of subsets(FILTERS)) {
      for (const status of [undefined, 'active', 'discontinued'] as const) {
        const query = Object.assign({ sort, status, limit: 7 }, ...filters.map(([filter]) => filter));
        const wanted = products.filter((p) => p.status === (status ?? p.status) && filters.every(([, has]) => has(p)));
        expect(wanted).not.toEqual([]);
        expect(await allPages(store, query)).toEqual(wanted.map(({ sku }) => sku));
      }
    }
  });

  test('each facet counts what a list gives for it under the other filters', async () => {
    const products = randomProducts(2);
    const store = await storeWith(kind, products);
    for (const filters of subsets(FILTERS)) {
      for (const status of [undefined, 'discontinued'] as const) {
        const facets = await store.facets(Object.assign({ status }, ...filters.map(([filter]) => filter)));
        const counted = [facets.categories[0], facets.types[0], facets.warehouses[1]];
        for (const [at, own] of FILTERS.entries()) {
          const passes = (p) => p.status === (status ?? p.status) && [own, ...filters].every(([, has]) => has(p));
          expect(counted[at].products).toBe(products.filter(passes).length);
        }
      }
    }
    expect(await store.facets({ source: 'nobody' })).toEqual({ categories: [], types: [], warehouses: [] });
  });

  test('names are in order by the value of their numbers', async () => {
    const names = ['Brick', 'Brick 1 x 2', 'Brick 1 x 10', 'Brick 2 x 0', 'Brick 009', 'Brick 10', 'Brick A']
      .concat(['0.5', '1', '1.2', '1,25', '1.5', '2', '10'].map((size) => `Drill ${size}mm`))
      .concat([8, 9, 10, 13].flatMap((length) => [`EAN ${'1'.repeat(length)}`, `EAN ${'9'.repeat(length)}`]));
    const products = names.map((name, at) => ({ sku: `P${99 - at}`, name }));
    const store = await storeWith(kind, products);
    expect(await allPages(store, { sort: 'name', limit: 4 })).toEqual(products.map(({ sku }) => sku));
  });

  test('a listed product is whole', async () => {
    const store = await storeWith(kind);
    const [item] = await putAll(store, [{ sku: 'A', name: 'Pump', stock: { Lyon: 1, Berlin: 0 } }]);
    expect(await store.list({ sort: 'sku', warehouse: 'lyon', limit: 5 })).toEqual([productOf(item)]);
    expect(await store.list({ sort: 'sku', warehouse: 'berlin', limit: 5 })).toEqual([]);
  });

  test('gives the tags of each range in order, however long they are', async () => {
    const long = 'ж'.repeat(90);
    const skus = ['ab1', 'ab_1', 'AB-01', 'ab 1', 'ab-10', 'áb-1', `${long}3`, `${long}1`, `${long}2`];
    const store = await storeWith(
      kind,
      skus.map((sku) => ({ sku })),
    );
    const ranges = ['ab1', 'ab2', long].map((number) => wholeNumber(numberPrefix(number)));
    const keysIn = (found) => found.map((tags) => tags.map(keyIn));
    const longKeys = [1, 2, 3].map((n) => long + n);
    expect(keysIn(await store.findTags(ranges))).toEqual([['ab 1', 'ab-01', 'ab1', 'ab_1'], [], longKeys]);

    const firsts = await store.findTags(ranges, 2);
    expect(keysIn(firsts)).toEqual([['ab 1', 'ab-01'], [], longKeys.slice(0, 2)]);
    expect(keysIn(await store.findTags([{ ...ranges[2], from: firsts[2][1] }], 5))).toEqual([longKeys.slice(1)]);
    expect(await store.findTags(Array.from({ length: 40 }, (_, at) => ranges[at % 2]))).toHaveLength(40);
  });

  test('tallies states, links and facets', async () => {
    const store = await storeWith(kind);
    const states = { active: 0, discontinued: 0, archived: 0, mentioned: 0 };
    expect(await store.totals()).toEqual({ states, links: 0, categories: [], types: [], warehouses: [] });
    await putAll(store, [
      { sku: 'a', category: 'cooling', type: `${LONG}a`, stock: { LYON: 0, Oslo: 0 }, to: ['gap', 'end'] },
      { sku: 'b', category: 'Cooling', type: `${LONG}b`, stock: { Lyon: 2 }, status: 'discontinued' },
      { sku: 'c', category: 'Brakes', stock: { lyon: 1 } },
      { sku: 'gap', mentioned: true, to: ['c'] },
    ]);
    const facets = (counts: object) => Object.entries(counts).map(([name, products]) => ({ name, products }));
    expect(await store.totals()).toEqual({
      states: { ...states, active: 2, discontinued: 1, mentioned: 2 },
      links: 3,
      categories: facets({ Brakes: 1, cooling: 2 }),
      types: facets({ [`${LONG}a`]: 1, [`${LONG}b`]: 1 }),
      warehouses: facets({ Lyon: 2 }),
    });
  });
});
