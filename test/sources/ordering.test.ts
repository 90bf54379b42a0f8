// What a plan orders, from whom, and at what cost.
import { expect, test } from 'vitest';
import { productOf } from '../catalog/parts.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { FULL, send } from './files.ts';

const SUPPLIER = { kind: 'supplier', full: true };
const why = 'agreed by phone';

async function ordered(catalog, quantity) {
  const { orderFrom } = await catalog.resolve('A', { quantity });
  return orderFrom.map((one) => `${one.source}: ${one.quantity} × ${one.price} = ${one.total} ${one.currency}`);
}

forEachStore((store) => {
  test('each offer is priced at its break, and the cheapest total comes first', async () => {
    const catalog = await store.open();
    await send(catalog, 1, 'b', 'sku,min_quantity,price,currency / A,1,10,EUR / A,100,6,EUR', SUPPLIER);
    await send(catalog, 1, 'z', 'sku,price,currency / A,8,EUR', SUPPLIER);
    expect(await ordered(catalog, 200)).toEqual(['b: 200 × 6 = 1200 EUR', 'z: 200 × 8 = 1600 EUR']);
    expect(await ordered(catalog, 99)).toEqual(['z: 99 × 8 = 792 EUR', 'b: 99 × 10 = 990 EUR']);
  });

  test("an agreed price corrects one supplier's offer, net and through its feeds, until it is released", async () => {
    const catalog = await store.open();
    const list = (price) => `sku,price,currency,discount,price_unit / A,${price},EUR,10,100`;
    await send(catalog, 1, 'B', list(1000), SUPPLIER);
    await send(catalog, 3, 'z', 'sku,price,currency / A,8,EUR', SUPPLIER);
    const report = await catalog.correct('A', { source: 'B', set: { price: '7.5', lead_days: '3' }, why });
    expect(report.changes).toContainEqual({ sku: 'A', field: 'offer:b:price', from: '9', to: '7.5' });
    await send(catalog, 2, 'b', list(1100), FULL);

    expect(await ordered(catalog, 2)).toEqual(['b: 2 × 7.5 = 15 EUR', 'z: 2 × 8 = 16 EUR']);
    expect(await productOf(catalog, 'A')).toMatchObject({ price: '8', offers: [{ lead_days: 3 }, { price: '8' }] });
    expect(await collect(catalog.corrections())).toMatchObject([
      { source: 'b', field: 'lead_days', value: '3', state: 'unchanged' },
      { source: 'b', field: 'price', value: '7.5', currency: 'EUR', state: 'changed', sources: [{ now: '9.9 EUR' }] },
    ]);
    expect(await catalog.check()).toMatchObject({ ok: true });
    await expect(catalog.correct('A', { release: true, field: 'price' })).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await catalog.correct('A', { source: 'b', release: true, field: 'price' });
    expect(await ordered(catalog, 2)).toEqual(['z: 2 × 8 = 16 EUR', 'b: 2 × 9.9 = 19.8 EUR']);
  });
});

forEachStore(
  (store) => {
    test.for([
      [1, 15],
      [16, 18],
      [18, 18],
    ])('for %i, a least order of 15 in threes orders %i', async ([wanted, quantity]) => {
      const catalog = await store.open();
      await send(catalog, 1, 'b', 'sku,price,min_order,order_multiple,lead_days / A,0.1,15,3,4', SUPPLIER);
      const { orderFrom } = await catalog.resolve('A', { quantity: wanted });
      expect(orderFrom).toMatchObject([{ quantity, total: String(quantity / 10), lead_days: 4 }]);
    });

    test('currencies are compared only where the user has set rates, and an offer without a price comes last', async () => {
      const catalog = await store.open();
      const prices = { a: ',EUR', b: '10,EUR', c: '9,EUR', d: '41,PLN', e: '1,USD' };
      for (const [source, price] of Object.entries(prices))
        await send(catalog, 1, source, `sku,price,currency / A,${price}`, SUPPLIER);
      const sources = async () => (await ordered(catalog, 1)).map((line) => line[0]).join('');
      expect(await sources()).toBe('cbdea');
      expect(await catalog.settings({ rate: { pln: '0.23', EUR: '1' } })).toEqual({
        keep: '45d',
        rates: { EUR: '1', PLN: '0.23' },
      });
      expect(await sources()).toBe('cdbea');
      expect(await catalog.settings({ rate: { PLN: '', EUR: '' } })).toEqual({ keep: '45d' });
    });

    test.for([{ PLN: '0' }, { PLN: '-1' }, { PLN: '0,23' }, { złoty: '1' }])('the rate %j is refused', async (rate) => {
      await expect((await store.open()).settings({ rate })).rejects.toMatchObject({
        code: 'INVALID_OPTION',
        option: 'rate',
      });
    });

    test.for([
      [{ set: { lead_days: '3' } }, 'give `source`'],
      [{ source: 'b', set: { successor: 'C' } }, 'leave out `source`'],
      [{ source: 'c', set: { price: '3' } }, 'it has offers of b'],
    ])('the correction %j is refused', async ([options, message]) => {
      const catalog = await store.open();
      await send(catalog, 1, 'b', 'sku,price / A,1', SUPPLIER);
      await expect(catalog.correct('A', { ...options, why })).rejects.toThrow(message);
    });
  },
  (kind) => kind.effort === 1,
);
