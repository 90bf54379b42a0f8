import { expect, test } from 'vitest';
import { serve } from '../support/served.ts';

const ERP = 'sku,warehouse,qty\nA,Berlin,5\n';
const NORD = 'sku,price,currency,qty,lead_days\nA,12,EUR,500,3\n';

test('kinds, ranks, days, tax, rates and corrected offers all reach a plan', async () => {
  const { get, post, send } = await serve();
  await post('/api/imports?wait&source=erp', ERP);
  const [question] = (await post('/api/imports?wait&source=nord', NORD)).json.questions;
  expect(question).toMatchObject({ about: 'owner', choices: { 0: { options: { kind: ['erp=own', 'supplier'] } } } });

  // Without `wait`, the options travel with a job.
  const job = await post('/api/imports?source=nord&kind=erp=own&kind=supplier&rank=-1&vat=20', NORD);
  await expect.poll(async () => (await get(job.headers.location)).json.state, { timeout: 60_000 }).toBe('done');
  await send('PUT', '/api/sources/west', { kind: 'supplier' });
  await post('/api/imports?wait&source=west', 'sku,price,currency,min_order\nA,30,PLN,6\n');
  await post('/api/imports?wait&source=west&price-from=2999-01-01', 'sku,price,currency\nA,33,PLN\n');
  expect((await get('/api/sources')).json.sources).toMatchObject([
    { source: 'erp', kind: 'own' },
    { source: 'nord', kind: 'supplier', rank: -1 },
    { source: 'west', kind: 'supplier' },
  ]);

  const rates = { EUR: '1', PLN: '0.23' };
  expect((await send('PUT', '/api/settings', { rate: rates })).json).toEqual({ keep: '45d', rates });
  const plan = async (more = '') => (await get(`/api/resolve?sku=A&quantity=10${more}`)).json;
  const nord = { source: 'nord', quantity: 5, price: '10', total: '50', stock: { default: 500 }, lead_days: 3 };
  expect(await plan()).toMatchObject({
    supply: [{ warehouse: 'Berlin', quantity: 5 }],
    orderFrom: [{ source: 'west', quantity: 6, total: '180' }, nord],
    product: { offers: [{}, { list_price: '12' }, { announced: [{ price: '33', price_from: '2999-01-01' }] }] },
  });
  expect((await plan('&at=2999-01-01')).orderFrom[0]).toMatchObject({ source: 'west', total: '198' });

  await post('/api/corrections', { sku: 'A', source: 'nord', set: { price: '7' }, why: 'agreed' });
  expect((await get('/api/corrections')).json.corrections).toMatchObject([{ source: 'nord', value: '7' }]);
  expect((await plan()).orderFrom[0]).toMatchObject({ source: 'nord', total: '35' });
  await post('/api/corrections', { sku: 'A', source: 'nord', release: true });
  expect((await plan()).orderFrom[1]).toMatchObject(nord);

  expect((await post('/api/imports?wait&kind=ours', ERP)).json).toMatchObject({ status: 400, option: 'kind' });
});

test('finishing a feed that is held for the kinds leaves them open, and status asks while they matter', async () => {
  const { get, post, send } = await serve();
  await post('/api/imports?wait&source=erp', ERP);
  const { feed, held } = (await post('/api/imports?wait&source=nord', NORD)).json;
  expect(held).toBe(true);
  expect((await post(`/api/feeds/${feed}/finish`)).json.state).toBe('finished');
  expect((await get('/api/status')).json.concerns).toMatchObject([{ kind: 'owner' }, { kind: 'owner' }]);

  await send('PUT', '/api/sources/nord', { kind: 'supplier' });
  expect((await get('/api/resolve?sku=A')).json.availableUnits).toBe(5);
  expect((await get('/api/status')).json.ok).toBe(true);
});

test('the sample has our own shelves, two suppliers, a break and a price to come, and asks nothing', async () => {
  const { get, post } = await serve();
  expect((await post('/api/sample')).json.reports.filter(({ held }) => held)).toEqual([]);
  expect((await get('/api/status')).json.ok).toBe(true);
  const { supply, orderFrom, product } = (await get('/api/resolve?sku=WP-1300&quantity=200')).json;
  expect(supply).toEqual([{ sku: 'WP-1300', warehouse: 'Rotterdam', quantity: 40 }]);
  expect(orderFrom).toMatchObject([
    { source: 'factory', quantity: 162, price: '47.6', total: '7711.2', lead_days: 21 },
    { source: 'wholesaler', quantity: 160, price: '52.9', total: '8464', stock: { default: 500 } },
  ]);
  expect(product.offers.find(({ source }) => source === 'factory').announced).toMatchObject([{ price: '58.8' }]);

  // The feed in cents stood only for its last two days, or three if midnight has just passed.
  const { prices } = (await get('/api/prices?sku=WP-1300')).json.sources.find(({ source }) => source === 'erp');
  expect(prices.map(({ price }) => price)).toEqual(['76', '7600', '76']);
  expect(Date.parse(prices[2].price_from) - Date.parse(prices[1].price_from)).toBeLessThanOrEqual(3 * 86_400_000);
});
