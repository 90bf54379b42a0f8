import { expect, test } from 'vitest';
import { readFeed } from './read-feed.ts';

const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const RECORDS = '{"Records":[{"Id":"K1","Migration":{"To":"K2"}}]}';

test('a nested field is mapped by its path', async () => {
  const { links, feed } = await readFeed(RECORDS, { map: { sku: 'Id', successor: 'Migration.To' } });
  expect(links).toEqual(['K1>K2']);
  expect(feed.files[0]?.columns).toContainEqual({ column: 'Migration.To', field: 'successor' });
});

test('nested fields are offered, in the report and where no column holds part numbers', async () => {
  await expect(readFeed(RECORDS.replaceAll('"Id"', '"Foo"'))).rejects.toThrow('"Migration.To"');
  const { feed, rows } = await readFeed(RECORDS, { map: { sku: 'Id' } });
  expect(feed.files[0]?.columns).toContainEqual({ column: 'Migration.To', field: 'ignored' });
  expect(rows[0]?.attributes).toEqual([['Migration', '{"To":"K2"}']]);
  await expect(readFeed(RECORDS, { map: { sku: 'Id', successor: 'Migration.From' } })).rejects.toThrow(
    /no column "Migration.From".*Migration.To/,
  );
});

test.each([
  ['a.b.c', '{"b":{"c":12.50}}', ['K1>12.50']],
  ['A.new_id', '{"newId":"K2"}', ['K1>K2']],
  ['a.b.c', '{"b.c":"K2"}', ['K1>K2']],
  ['a.b', '{"b":["K2","K3"]}', ['K1>K2', 'K1>K3']],
  ['a.b', '[{"b":"K2"},{},{"b":"K3"}]', ['K1>K2', 'K1>K3']],
  ['a.1.b', '[{"b":"K2"},{"b":"K3"}]', ['K1>K3']],
  ['a.b', '[]', []],
  ['a.b', 'null', ['K1>null']],
])('the path %s in %s', async (successor, json, links) => {
  const read = await readFeed(`{"sku":"K0"}\n{"sku":"K1","a":${json}}\n`, { map: { successor } });
  expect([read.links, read.rejected]).toEqual([links, []]);
});

test('a nested part number finds the array of parts, and can be extracted from', async () => {
  const text = JSON.stringify({ links: [{ rel: 'next' }], data: [{ attributes: { code: 'K1', note: 'use K2' } }] });
  const options = { map: { sku: 'attributes.code' }, extract: { successor: 'attributes.note:use (\\S+)' } };
  expect((await readFeed(text, options)).links).toEqual(['K1>K2']);
});

test.each([
  [
    { product: { sku: 'K1', name: 'Pump', description: 'Long', price: { amount: 5 } } },
    { fields: { name: 'Pump', price: '5' } },
  ],
  [{ part: { number: 'K1' } }, {}],
  [{ sku: 'K1', price: { value: 1.234, currency: 'EUR' } }, { fields: { price: '1.234', currency: 'EUR' } }],
  [
    { sku: 'K1', pricing: { price: 5, name: 'Tier' }, inventory: { qty: 4 } },
    { fields: { price: '5' }, stock: [['default', 4]] },
  ],
  [{ sku: 'K1', stock: { quantity: 4, warehouse: 'Berlin' } }, { stock: [['Berlin', 4]] }],
  [
    { sku: 'K1', stock: { Berlin: 4, Stock: 1 } },
    {
      stock: [
        ['Berlin', 4],
        ['Stock', 1],
      ],
    },
  ],
  [
    { sku: 'K1', category: { id: 3, name: 'Pumps' }, brand: { name: 'Bosch' } },
    { fields: { category: 'Pumps', brand: 'Bosch' } },
  ],
  [{ sku: 'K1', replacedBy: { sku: 'K2', name: 'New pump' } }, { links: [{ old: 'K1', new: 'K2' }] }],
  [{ sku: 'K1', name: 'Pump', details: { name: 'Other' } }, { fields: { name: 'Pump' } }],
  [{ sku: 'K1', supplier: { name: 'Acme', status: 'inactive' }, shipping: { price: 5 } }, {}],
  [{ sku: 'K1', product: { sku: 'PARENT', price: 5 } }, {}],
  [{ sku: 'K1', pricing: { price: 1250, divisor: 100 } }, {}],
  [{ sku: 'K1', lifecycle: { successor: true } }, { links: [] }],
])('%j needs no option', async (record, expected) => {
  const { rows } = await readFeed(lines(record));
  expect(rows).toMatchObject([{ sku: 'K1', ...expected }]);
  expect(rows[0]?.fields).toEqual(expected.fields ?? {});
});

test.each([{ price: { amount: 1250, divisor: 100 } }, { successor: { sku: 'K2', quantity: 2 } }])(
  '%j is not read in part',
  async (rest) => {
    expect((await readFeed(lines({ sku: 'K1', ...rest }))).rejected).toHaveLength(1);
  },
);

test('two nested fields for one role are a question, and options settle it', async () => {
  const text = lines({ sku: 'K1', pricing: { price: 5 }, details: { price: 6 } });
  await expect(readFeed(text)).rejects.toThrow(/"pricing.price" or "details.price"/);
  for (const options of [{ map: { price: 'details.price' } }, { ignore: ['pricing'] }, { ignore: ['pricing.price'] }]) {
    expect((await readFeed(text, options)).rows[0]?.fields.price).toBe('6');
  }
});
