import { expect, test } from 'vitest';
import { withChoice } from '../../src/model/with-choice.ts';
import { failureOf, readFeed } from './read-feed.ts';

const parts = (letter, more = {}) => [1, 2].map((n) => ({ sku: `${letter}${n}`, price: n + 0.5, ...more }));
const [A, B] = [parts('A'), parts('B')];
const read = (value, options = {}) => readFeed(JSON.stringify(value, null, 1), options);
const sheetsOffered = ({ feed }) => feed.questions[0]?.choices.map(({ options }) => options.sheet);
const keyed = (list) => Object.fromEntries(list.map(({ sku, ...rest }) => [sku, rest]));

test.each([
  ['categories', [A, [], B].map((items, id) => ({ id, name: `Group ${id}`, items }))],
  ['a tree', { catalog: { groups: [{ name: 'Pumps', items: A, groups: [{ name: 'Small', items: B }] }] } }],
  ['an array for each category', { Pumps: A, 'Oil/air filters': parts('B', { mesh: 3 }) }],
  ['an object for each category', { Pumps: { items: A }, Filters: { items: B } }],
  ['keys', { updated: 'today', ...keyed([...A, ...parts('B', { images: [{ url: 'b.png' }] })]) }],
  ['keys in categories', { Pumps: keyed(A), Filters: keyed(B) }],
  ['parts with parts of their own', [...A, ...B].map((part) => ({ ...part, accessories: parts('X') }))],
  ['parts beside a short table', { products: [...A, ...B], categories: [{ id: 1, name: 'Pumps' }] }],
])('%s are one list, with no question', async (_, value) => {
  const { rows, rejected, error, asked } = await read(value);
  expect([rejected, error, asked]).toEqual([[], undefined, []]);
  expect(rows.map(({ sku, fields }) => `${sku} ${fields.price}`)).toEqual(['A1 1.5', 'A2 2.5', 'B1 1.5', 'B2 2.5']);
});

test('a category that is too small to show its number is not left out', async () => {
  const Pumps = Array.from({ length: 60 }, (_, n) => ({ code: `P-10${n}`, price: n + 0.5 }));
  const Other = [{ code: 'X', price: null }];
  expect((await read({ Pumps, Other })).skus).toHaveLength(61);
  expect((await read({ Pumps: { items: Pumps }, Other: { items: Other } })).skus).toHaveLength(61);
});

test('records in groups keep their lines and digits, and a bad one spoils only itself', async () => {
  const text = '[{"items":[\n{"sku":1.50,"price":2}]},\n{"items":[\n{"sku":B},\n{"sku":"C","price":3}]},\n{"id":7}]';
  const { rows, rejected } = await readFeed(text);
  expect(rows.map(({ sku, line }) => `${sku}:${line}`)).toEqual(['1.50:2', 'C:5']);
  expect(rejected.map(({ line }) => line)).toEqual([4, 6]);
});

test("a group's terms hold for its parts, and its name is not theirs", async () => {
  const items = [
    { sku: 'A1', price: 5, qty: 2 },
    { sku: 'A2', price: 6, currency: 'CHF' },
  ];
  const { rows } = await read([{ name: 'Pumps', items, currency: 'USD', warehouse: 'Berlin' }]);
  expect(rows.map(({ fields }) => fields)).toEqual([
    { price: '5', currency: 'USD' },
    { price: '6', currency: 'CHF' },
  ]);
  expect(rows[0]).toMatchObject({ stock: [['Berlin', 2]], attributes: [['group name', 'Pumps']] });
  const discounted = [
    { discount: '10%', items: A },
    { discount: '20%', items: B },
  ];
  expect((await read(discounted)).feed.questions).toMatchObject([{ about: 'terms' }]);
});

test.each([
  ['other keys', { products: A, stock: [{ sku: 'A1', qty: 4 }] }, ['products', 'stock', '*']],
  ['the same parts', { list: A, net: A }, ['list', '*', 'net']],
  ['parts that have gone', { removed: A, added: B }, ['added', '*', 'removed']],
  ['numbers at two depths', [{ sku: 'G', variants: A }], ['variants', '.']],
])('lists with %s are a question, which each choice settles', async (_, value, sheets) => {
  expect(sheetsOffered(await read(value))).toEqual(sheets);
  for (const sheet of sheets) expect(await read(value, { sheet })).toMatchObject({ asked: [], rejected: [] });
});

test('`sheet` names lists by their path or its end, and is idle where there is one', async () => {
  const value = { data: { now: A, next: B } };
  expect((await read(value, { sheet: 'Next' })).skus).toEqual(['B1', 'B2']);
  expect((await read(value, { sheet: 'data.now' })).feed.files[0]?.sheetsLeftOut).toMatchObject([
    { sheet: 'data.next' },
  ]);
  await expect(read(value, { sheet: 'then' })).rejects.toThrow('the lists are data.now, data.next');
  expect((await read({ products: A }, { sheet: 'Prices' })).skus).toEqual(['A1', 'A2']);
});

test('it is asked what the values beside part numbers are', async () => {
  const { feed, rows } = await read({ A1: 5, A2: 6 });
  expect(rows[0]).toMatchObject({ sku: 'A1', fields: { price: '5' } });
  const stock = await read({ A1: 5, A2: 6 }, withChoice({}, feed.questions[0]?.choices[1]?.options ?? {}));
  expect([stock.asked, stock.rows[0]?.stock]).toEqual([[], [['default', 5]]]);
});

test('one record is not taken for an object that is keyed by part number', async () => {
  expect((await read({ sku: 'A', W1: 3, W2: 4 })).skus).toEqual(['A']);
  expect((await read({ f1: 'A', f2: 4 }, { map: { sku: 'f1' } })).skus).toEqual(['A']);
});

test('prices that are keyed by currency are no list of parts', async () => {
  const costs = { EUR: { price: 5 }, USD: { price: 6 } };
  const list = Array.from({ length: 12 }, (_, n) => ({ code: `A-10${n}`, name: `Pump of size ${n}`, costs }));
  expect((await read(list)).skus[0]).toBe('A-100');
});

test('a list whose keys show no number is asked about like a table', async () => {
  const data = Array.from({ length: 12 }, (_, n) => ({ Foo: `A-10${n}`, name: `Pump of size ${n}`, price: n + 0.5 }));
  expect((await read({ links: [{ rel: 'next' }], data })).asked[0]).toMatch(/^sku: sku=Foo/);
});

test('a grouped file that is cut off is broken', async () => {
  for (const value of [[{ items: A }, { items: B }], { Pumps: A, Filters: B }]) {
    expect(await failureOf(JSON.stringify(value).slice(0, -9))).toMatchObject({ code: 'FEED_BROKEN' });
  }
});

test('a bad first line with an array in it spoils only itself', async () => {
  expect((await readFeed('{"sku":"A","images":[{"url":"a"}]\n{"sku":"B"}\n')).skus).toEqual(['B']);
});
