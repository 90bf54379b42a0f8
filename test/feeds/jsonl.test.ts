import { expect, test } from 'vitest';
import { readFeed } from './read-feed.ts';

test('a record has the columns of its own keys', async () => {
  const { rows, links } = await readFeed(
    [
      '{"Part No":"B","name":null,"chain":["A","B"],"successor":["C","M8,D"],"stock":{"Berlin":4,"Köln":null}}',
      '',
      '{"sku":"C","successor":null,"stock":2,"size":{"mm":[1]},"attributes":{"__proto__":true,"gone":null}}',
    ].join('\r\n'),
  );
  expect(links).toEqual(['A>B', 'B>C', 'B>M8,D', 'C>null']);
  expect(rows[0]).toMatchObject({ line: 1, fields: { name: null }, chain: ['A', 'B'] });
  expect(rows[0]?.columns).toEqual({ sku: true, fields: ['name'], attributes: [], stock: true, links: true });
  expect(rows[0]?.stock?.flat()).toEqual(['Berlin', 4, 'Köln', null]);
  expect(rows[1]).toMatchObject({ line: 3, stock: [['default', 2]], columns: { attributes: 'all' } });
  expect(rows[1]?.attributes?.flat()).toEqual(['size', '{"mm":[1]}', '__proto__', 'true', 'gone', null]);
});

test('numbers keep every digit', async () => {
  const { rows, links } = await readFeed(
    '{"sku":12345678901234567890,"price":0.10000000000000000001,"successor":[3.50,1E5537],"__proto__":[1.0,"2.0"]}',
  );
  expect(links).toEqual(['12345678901234567890>3.50', '12345678901234567890>1E5537']);
  expect(rows[0]?.fields.price).toBe('0.10000000000000000001');
  expect(rows[0]?.attributes).toEqual([['__proto__', '[1.0,"2.0"]']]);
});

test("an export's computed keys are not read back, but a supplier's id is kept", async () => {
  const answers = { successors: ['B'], current: ['B'], latest: ['B'] };
  const exported = { sku: 'A', id: 1, status: 'active', archived: false, stock: {}, attributes: {}, ...answers };
  const { rows, links } = await readFeed({ records: [exported, { sku: 'B', id: 7 }] });
  expect([links, rows[0]?.attributes, rows[1]?.attributes]).toEqual([[], null, [['id', '7']]]);
});

test.each([
  ['{"sku":"B"', null, /not valid JSON/],
  ['[1]', null, /not a JSON object/],
  ['{"name":"Pump"}', null, /no SKU/],
  ['{"sku":{"a":1}}', null, /must be text/],
  ['{"sku":"B","stock":{"Berlin":"many"}}', 'B', /not a number/],
  ['{"sku":"B","name":"\\ud800"}', 'B', /surrogate/],
  ['{"sku":"B","name":"12\\\0"}', 'B', /NUL/],
  ['{"sku":"B","attributes":{"\\u0000":1}}', 'B', /NUL/],
])('%s is rejected, and the rest is read', async (line, sku, cause) => {
  const { skus, rejected } = await readFeed(`{"sku":"A"}\n${line}\n{"sku":"\\ud83d\\ude00"}`);
  expect(skus).toEqual(['A', '😀']);
  expect(rejected).toMatchObject([{ line: 2, sku, cause: expect.stringMatching(cause) }]);
});

test('a last line that is cut off breaks the feed off', async () => {
  const { skus, error } = await readFeed('{"sku":"A"}\n{"sku":"B","na');
  expect(skus).toEqual(['A']);
  expect(error).toMatchObject({ code: 'FEED_BROKEN', line: 2 });
});

test("a program's records are numbered, and lose no meaning on the way", async () => {
  async function* records() {
    yield { sku: 2n ** 70n, name: undefined, since: new Date(0), stock: new Map([['Berlin', 1]]) };
    yield { sku: 'B', price: Number.NaN };
  }
  const { rows, rejected } = await readFeed({ records: records() });
  expect(rows).toMatchObject([
    { sku: '1180591620717411303424', attributes: [['since', '1970-01-01T00:00:00.000Z']], stock: [['Berlin', 1]] },
  ]);
  expect(rows[0]?.fields).toEqual({});
  expect(rejected).toMatchObject([{ file: 'records', line: 2, sku: 'B' }]);
});

test('no records are an empty feed', async () => {
  expect(await readFeed({ records: [] })).toMatchObject({ rows: [], rejected: [], error: undefined });
});
