import { expect, test } from 'vitest';
import { openCatalog } from '../../src/index.ts';
import { fileOf } from '../support/files.ts';
import { article, bmecat, details, per, price, prices, tag } from './bmecat-files.ts';
import { readFeed } from './read-feed.ts';

const from = (day) => tag('VALID_START_DATE', day);
const until = (day) => tag('VALID_END_DATE', day);
const tier = (amount, least, type = 'net_list') => price(amount, type, tag('LOWER_BOUND', least));
const ordered = (least, interval) =>
  tag('ARTICLE_ORDER_DETAILS', tag('QUANTITY_MIN', least) + tag('QUANTITY_INTERVAL', interval));

async function offerOf(content, options = {}) {
  const catalog = await openCatalog(':memory:');
  expect((await catalog.import([fileOf(bmecat([article('A', content)]))], options)).rejected).toBe(0);
  return async (at = '2025-03-01') => (await catalog.resolve('A', { at })).product.offers[0];
}

test.each([
  ['one after another', prices(until('2025-03'), price('10')) + prices(from('2025-04-01'), price('12')), '10 12 12'],
  ['without an end', prices(price('10')) + prices(from('2025-04-01'), price('12')), '10 12 12'],
  [
    'up to midnight',
    prices(until('2025-04-01T00:00'), price('10')) + prices(from('2025-04-01'), price('12')),
    '10 12 12',
  ],
  ['with a gap', prices(until('2025-03-31'), price('10')) + prices(from('2025-05-01'), price('12')), '10 null 12'],
  ['not yet begun', prices(from('2025-04-01'), price('12')), 'null 12 12'],
  ['over', prices(until('2025-02'), price('10')), 'null null null'],
  ['over, beside an open one', prices(until('2025-02'), price('1')) + prices(price('2')), '2 2 2'],
  [
    'of a better type for a month',
    prices(until('2025-12'), price('10')) + prices(from('2025-04'), until('2025-04'), price('8', 'net_customer')),
    '10 8 10',
  ],
])('periods %s', async (_, content, expected) => {
  const offer = await offerOf(content);
  const offers = await Promise.all(['2025-03-31', '2025-04-01', '2025-05-01'].map(offer));
  expect(offers.map((one) => `${one.price}`).join(' ')).toBe(expected);
});

test.each([
  ['tiers', prices(tier('6', 100), tier('10', 1)), '10', '1=10 100=6'],
  ['a large quantity', prices(tier('7', 1000, 'net_customer'), price('10')), '10', '1=10 1000=7'],
  ['a price of 0', prices(price('0', 'net_customer'), price('10')), '10', undefined],
  ['a worse type', prices(price('8', 'net_customer'), tier('9', 100)), '8', undefined],
  ['the least order', ordered(10, 5) + prices(tier('7', 10, 'net_customer'), price('10')), '7', '10=7'],
  ['a unit', per('100') + prices(tier('10', 1), tier('6', 500)), '0.1', '1=0.1 500=0.06'],
  ['tax', prices(price('119', 'gros_list', tag('TAX', '0.19'))), '100', undefined],
  ['the tax of a net price', prices(price('100', 'net_list', tag('TAX', '0.19'))), '100', undefined],
])('%s', async (_, content, expected, breaks) => {
  const offer = await (await offerOf(content))();
  const steps = offer.breaks?.map((step) => `${step.min_quantity}=${step.price}`).join(' ');
  expect([offer.price, steps]).toEqual([expected, breaks]);
});

test('the terms of an order are the offer’s, and no attributes', async () => {
  const offer = await (await offerOf(details('Pump', tag('DELIVERY_TIME', 4)) + ordered(15, 3) + prices(price('1'))))();
  expect(offer).toMatchObject({ min_order: 15, order_multiple: 3, lead_days: 4 });
  expect(offer.attributes).toBeUndefined();
});

test('options give the first day and the tax that a catalog lacks', async () => {
  const offer = await offerOf(prices(price('114', 'gros_list')), { priceFrom: '2025-04-01', vat: '20' });
  expect([(await offer()).price, (await offer('2025-04-01')).price]).toEqual([null, '95']);
});

test.each([
  [prices(from('2025-04-01'), until('2025-03-01'), price('1')), 'before it begins'],
  [prices(until('2025-04-10'), price('1')) + prices(from('2025-04-01'), price('2')), 'overlap'],
  [ordered(1, 0) + prices(price('1')), 'must be more than 0'],
])('a bad period or term rejects the article (%#)', async (content, cause) => {
  expect((await readFeed(bmecat([article('A', content)]))).rejected[0].cause).toContain(cause);
});

test('a rejected article keeps its breaks and days when it is mended', async () => {
  const content = ordered(1, 0) + prices(from('2025-04-01'), tier('10', 1), tier('6', 100));
  const { rejected } = await readFeed(bmecat([article('A', content)]));
  const [row] = (await readFeed(String(rejected[0].original).replace('"0"', '"5"'))).rows;
  expect(row.prices).toMatchObject([
    {
      from: '2025-04-01',
      breaks: [
        [1, '10'],
        [100, '6'],
      ],
    },
  ]);
});
