import { expect, test } from 'vitest';
import { setClock } from '../../catalog/clock.ts';
import { day } from '../../support/dated-feed.ts';
import { forEachStore } from '../../support/stores.ts';
import { openOld } from '../old-store.ts';
import { inOneOrder, OLD, storeOfYesterday } from './expect-whole.ts';
import { answersOf } from './past.ts';

forEachStore((store) => {
  test('the history of format 2 outlasts its feeds, and answers for past days', async () => {
    const catalog = await openOld(await storeOfYesterday(store));
    expect(await catalog.settings()).toEqual({ keep: '45d' });
    setClock(day(100));
    await catalog.settings({ keep: '1d' });

    const lasting = OLD.history.map((lines) => lines.filter(({ field }) => !field.includes('stock:')));
    expect((await answersOf(catalog)).history.map(inOneOrder)).toEqual(lasting.map(inOneOrder));
    const productOn = async (sku: string, n: number) => (await catalog.resolve(sku, { at: day(n) })).product;
    expect([await productOn('PUMP', 2), await productOn('PUMP', 50)]).toMatchObject([{ price: '7' }, { price: '9' }]);
    expect(await productOn('PUMP-2', 6)).toMatchObject({ price: '12.5' });
    expect(await productOn('WASHER', 2)).toMatchObject({
      offers: [{ price: '1', breaks: [{ price: '1' }, { min_quantity: 10, price: '0.9' }] }],
    });
    expect(await productOn('GASKET', 2)).toMatchObject({ status: 'active', offers: [{ price: '2' }] });
    expect(await productOn('GHOST', 7)).toMatchObject({ name: 'Ghost' });
  });
});
