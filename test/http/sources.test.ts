import { expect, test } from 'vitest';
import { serve } from '../support/served.ts';

test('sources are listed, ranked and removed, and parts corrected and released', async () => {
  const { get, post, send } = await serve();
  await post('/api/imports?wait=true&source=a/b&map=sku=Ref&save=true&warehouse=Lyon', 'Ref,price,qty\nA,7,1\n');
  await post('/api/imports?wait=true&source=pl', 'sku,price\nA,55\n');
  const price = async () => (await get('/api/resolve?sku=A')).json.product.price;

  expect((await send('PUT', '/api/sources/a%2Fb', { rank: 1 })).json).toMatchObject({ source: 'a/b', updated: 1 });
  expect((await get('/api/sources')).json.sources).toMatchObject([
    { rank: 1, savedOptions: [{ options: { warehouse: 'Lyon' } }] },
    { source: 'pl', products: 1 },
  ]);
  expect((await get('/api/products?source=pl')).json.products).toMatchObject([{ price: '7' }]);

  expect(await post('/api/corrections', { sku: 'A', set: { price: 'x' }, why: 'w' })).toMatchObject({ status: 400 });
  expect(await post('/api/corrections', { sku: 'B', set: { price: '6' }, why: 'w' })).toMatchObject({ status: 404 });
  await post('/api/corrections', { sku: 'A', set: { price: '6' }, why: 'agreed' });
  expect((await get('/api/corrections')).json).toMatchObject({ corrections: [{ value: '6' }], more: false });
  expect(await price()).toBe('6');
  await post('/api/corrections', { sku: 'A', release: true });

  expect((await send('DELETE', '/api/sources/a%2Fb?dry-run=true')).json).toMatchObject({ dryRun: true, updated: 1 });
  expect(await price()).toBe('7');
  await send('DELETE', '/api/sources/a%2Fb');
  expect(await price()).toBe('55');
  expect(await send('DELETE', '/api/sources/a%2Fb')).toMatchObject({ status: 404 });
});
