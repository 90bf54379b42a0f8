import { expect, test } from 'vitest';
import { productOf } from '../catalog/parts.ts';
import { inAnyOrder } from '../support/any-order.ts';
import { type DatedFeed, delta, full } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';
import { FULL, send } from './files.ts';

const count = (sku: string, quantity: number, warehouse = 'Berlin') => [{ sku, warehouse, quantity }];
const report = (sku: string) => [{ sku, name: 'PUMPE', warehouse: 'Berlin', quantity: 0 }];
const listed = (sku: string) => [{ sku, price: 7 }];

const CASES: [title: string, feeds: DatedFeed[], product: object][] = [
  [
    "stock that is no longer listed is none, whatever a counter's older figure says",
    [full(1, count('A', 5), 'erp'), delta(2, count('A', 4), 'counter'), full(3, count('B', 1), 'erp')],
    { stock: {} },
  ],
  [
    'it is sold out again by the next feed that lacks it, though that is the same as the last',
    [
      full(1, count('A', 5), 'erp'),
      full(2, count('B', 1), 'erp'),
      delta(3, count('A', 4), 'counter'),
      full(4, count('B', 1), 'erp'),
    ],
    { stock: {} },
  ],
  [
    'a newer figure counts',
    [full(1, count('A', 5), 'erp'), full(2, count('B', 1), 'erp'), delta(3, count('A', 4), 'counter')],
    { stock: { Berlin: 4 } },
  ],
  [
    'a warehouse in which the source never stated it is left alone',
    [full(1, count('A', 5), 'erp'), delta(2, count('A', 4, 'Lyon'), 'counter'), full(3, count('B', 1), 'erp')],
    { stock: { Lyon: 4 } },
  ],
  [
    'a stock report does not keep alive what its supplier has dropped',
    [full(1, listed('A')), full(2, listed('B')), full(3, report('A'), 'erp')],
    { status: 'discontinued' },
  ],
  [
    "nor does the supplier's own",
    [full(1, listed('A')), full(2, listed('B')), delta(3, report('A'))],
    { status: 'discontinued' },
  ],
  [
    'a stock report does not drop what another source lists',
    [delta(1, listed('A')), full(2, report('A'), 'erp'), full(3, report('B'), 'erp')],
    { status: 'active' },
  ],
  [
    'it drops what only it has listed',
    [full(1, report('A'), 'erp'), full(2, report('B'), 'erp')],
    { status: 'discontinued' },
  ],
];

forEachStore((store) => {
  test.for(CASES)('%s', ([, feeds, expected]) =>
    inAnyOrder(store, feeds, async (catalog) => {
      const product = await productOf(catalog, 'A');
      expect(product).toEqual({ ...product, ...expected });
    }),
  );

  test.for(['sku,qty', 'sku,qty,description', 'sku,qty,price'])(
    'one full file of %s for each warehouse erases nothing of the other',
    async (header) => {
      const catalog = await store.open();
      await send(catalog, 1, 'erp', `${header} / A,5 / B,1`, { ...FULL, warehouse: 'Berlin' });
      await send(catalog, 2, 'erp', `${header} / B,2 / C,3`, { ...FULL, warehouse: 'Lyon' });
      await send(catalog, 3, 'erp', `${header} / A,5`, { ...FULL, warehouse: 'BERLIN' });
      const { products } = await catalog.list({ status: 'active' });
      expect(products.map(({ stock }) => stock)).toEqual([{ BERLIN: 5 }, { Lyon: 2 }, { Lyon: 3 }]);
      const again = await send(catalog, 4, 'erp', `${header} / B,2 / C,3`, { ...FULL, warehouse: 'Lyon' });
      expect(again).toMatchObject({ written: 0 });
    },
  );

  test("a supplier's list still drops what it lacks when its warehouse is named", async () => {
    const catalog = await store.open();
    const options = { ...FULL, warehouse: 'At acme' };
    await send(catalog, 1, 'acme', 'sku,price,warehouse,qty / A,7,,5 / B,8,Lyon,1', options);
    await send(catalog, 2, 'acme', 'sku,price,warehouse,qty / B,8,,2', options);
    expect(await productOf(catalog, 'A')).toMatchObject({ status: 'discontinued' });
    expect((await catalog.resolve('A')).available).toEqual([]);
    expect((await productOf(catalog, 'B'))?.stock).toEqual({ 'At acme': 2, Lyon: 1 });
  });
});
