import { expect, test } from 'vitest';
import { failureOf, readFeed } from './read-feed.ts';

const A = { sku: 'A', name: '12" ]}, \\', images: [{ sku: 'image' }] };
const B = { sku: 'B' };
const printed = (value) => JSON.stringify(value, null, 2);

test.each([
  ['an array on one line', JSON.stringify([A, B]), [1, 1]],
  ['a printed array', printed([A, B]), [2, 11]],
  ['one with CRLF', printed([A, B]).replaceAll('\n', '\r\n'), [2, 11]],
  ['a wrapped array', JSON.stringify({ count: 2, products: [A, B] }), [1, 1]],
  ['one among others', JSON.stringify({ tags: ['x'], data: { part: [A, B] }, links: [{ rel: 'next' }] }), [1, 1]],
  ['a wrapper with a record on each line', `{"products":[\n${JSON.stringify(A)},\n${JSON.stringify(B)}\n]}`, [2, 3]],
  ['printed objects', `${printed(A)}\n${printed(B)}`, [1, 10]],
])('%s', async (_, text, lines) => {
  const { rows, rejected, error } = await readFeed(text);
  expect([rejected, error]).toEqual([[], undefined]);
  expect(rows.map(({ line }) => line)).toEqual(lines);
  expect(rows.map(({ original }) => JSON.parse(original as string))).toEqual([A, B]);
  expect(rows[0]?.original).not.toMatch(/\n/);
});

test('one object with a part number is a record, whatever arrays it holds', async () => {
  for (const text of [printed(A), JSON.stringify(A)]) expect((await readFeed(text)).skus).toEqual(['A']);
});

test.each(['[]', '{"products": [ ]}'])('%s is an empty feed', async (text) => {
  expect(await readFeed(text)).toMatchObject({ rows: [], rejected: [], error: undefined });
});

test('records keep their lines and digits in every chunk', async () => {
  const records = Array.from({ length: 8000 }, (_, n) => `{"sku":${n}.50,\r\n"name":"ż\\"${n}"}`);
  const { rows } = await readFeed(`{"products":[${records.join(',\r\n')}]}`);
  expect(rows.map(({ line, sku }) => [line, sku])).toEqual(records.map((_, n) => [2 * n + 1, `${n}.50`]));
});

test('two arrays of parts are not guessed between', async () => {
  const { feed } = await readFeed(printed({ added: [A], removed: [B] }));
  expect(feed.questions[0]?.choices.map(({ options }) => options.sheet)).toEqual(['added', 'removed', '*']);
});

test('a member that is no record is rejected, and the rest is read', async () => {
  const { skus, rejected } = await readFeed('[{"sku":"A"},\n7,\n{"sku":B},\n{"sku":"C"}]');
  expect([skus, rejected.map(({ line }) => line)]).toEqual([
    ['A', 'C'],
    [2, 3],
  ]);
});

test.each([
  ['a cut record', '{"sku":\n"B'],
  ['a cut between records', ''],
  ['an open quote', '{"sku":"B},\n{"sku":"C"}]'],
  ['a stray bracket', '],{"sku":"C"}'],
  ['deep nesting', `{"sku":"B","a":${'['.repeat(200)}${']'.repeat(200)}}]`],
  ['a record past the limit', `{"sku":"${'B'.repeat(4_000_000)}"}]`],
])('%s breaks the feed off at its line', async (_, rest) => {
  expect(await failureOf(`[{"sku":"A"},\n${rest}`)).toMatchObject({ code: 'FEED_BROKEN', line: 2 });
});

test.each(['// exported today', '```json'])('%s above the JSON is named as the cause', async (line) => {
  await expect(readFeed(`${line}\n${printed([A])}`)).rejects.toThrow(/comment or a Markdown fence/);
});
