import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { readProfile } from '../../src/index.ts';
import { readFeed } from './read-feed.ts';

describe('extract', () => {
  const extract = { successor: 'name:^use (\\S+)' };

  test.each([
    ['4711;USE 4712\n4712;Pump\n', { columns: ['sku', 'name'] }],
    ['sku,name\n4711,USE 4712\n4712,Pump\n', {}],
    ['{"sku":4711,"name":"USE 4712"}\n{"sku":4712,"name":"Pump"}', {}],
  ])('from %j', async (content, options) => {
    const { rows, links, fields } = await readFeed(content, { ...options, extract });
    expect([rows.map((row) => row.fields.name), links]).toEqual([['USE 4712', 'Pump'], ['4711>4712']]);
    expect(fields).toEqual(['sku', 'name', 'successor']);
  });

  test('a SKU, which a rejected row keeps', async () => {
    const { skus, rejected } = await readFeed('Text,price\nNo. 1 pump,5\nNo. 2,abc\n', {
      extract: { sku: 'text:(\\d+)' },
    });
    expect([skus, rejected[0]?.sku]).toEqual([['1'], '2']);
  });

  test("from the field's own column, whose prose is then no link", async () => {
    const { links } = await readFeed('sku,successor\nA,see B\n', { extract: { successor: 'successor:see (.+)' } });
    expect(links).toEqual(['A>B']);
  });

  test('a pattern that would backtrack ends', async () => {
    const read = await readFeed(`sku,name\nA,${'a'.repeat(500)}!\n`, { extract: { successor: 'name:^(a+)+$' } });
    expect([read.skus, read.links]).toEqual([['A'], []]);
  });

  test.each([
    ['name', /column:regex/],
    ['name:(', /RE2/],
    ['name:USE', /parentheses/],
    ['text:(.)', /no column "text"/],
  ])('the rule %s is refused', async (successor, message) => {
    await expect(readFeed('sku,name\n', { extract: { successor } })).rejects.toThrow(message);
  });
});

test('a prefix goes before every number, within its limit', async () => {
  const table = `sku,chain,successor,price\nB,A <- B,(none),\nC,,,abc\nD,,${'x'.repeat(99)},\n`;
  const { rows, links, rejected } = await readFeed(table, { prefix: 'X-' });
  expect(rows).toMatchObject([{ sku: 'X-B', chain: ['X-A', 'X-B'] }]);
  expect(links).toEqual(['X-A>X-B', 'X-B>null']);
  expect(rejected).toMatchObject([{ sku: 'X-C' }, { sku: 'X-D', cause: expect.stringMatching(/prefix/) }]);
});

test('a column can be ignored, or kept as an attribute', async () => {
  const options = { ignore: ['part'], attributes: ['STATUS'] };
  for (const content of ['sku,Part,Status\nA,B,odd\n', '{"sku":"A","Part":"B","Status":"odd"}']) {
    expect((await readFeed(content, options)).rows).toMatchObject([{ sku: 'A', attributes: [['Status', 'odd']] }]);
  }
  await expect(readFeed('sku\nA\n', { ignore: ['x'] })).rejects.toThrow(/no column "x" to ignore/);
});

test('each option makes another feed', async () => {
  const options = [
    {},
    { prefix: 'X' },
    { decimal: 'comma' },
    { dateOrder: 'dmy' },
    { ignore: ['a'] },
    { attributes: ['a'] },
    { extract: { name: 'a:(.)' } },
  ];
  const digests = await Promise.all(options.map(async (given) => (await readFeed('sku,a\n', given)).feed.digest));
  expect(new Set(digests).size).toBe(options.length);
});

test.each([
  ['', []],
  ['# exported today\n\n', []],
  ['SKU;Name\n', []],
  ['Price list 2024;\n\nArt.-Nr.;Text\n', []],
  ['Price list 2024\n', [1]],
  ['Ref;Text\n', [1]],
])('%j above a list without a header is no product', async (top, lines) => {
  const { skus, rejected } = await readFeed(`${top}4711;Pump\nAB 12;Hose\n`, { columns: ['sku', 'name'] });
  expect([skus, rejected.map(({ line }) => line)]).toEqual([['4711', 'AB 12'], lines]);
});

test('null empties all stock or attributes, but beside a warehouse only that one', async () => {
  const records = [
    { sku: 'A', stock: 1, attributes: 'x' },
    { sku: 'A', stock: null, attributes: null },
    { sku: 'A', warehouse: 'Berlin', stock: null },
  ];
  expect((await readFeed({ records })).rows.map(({ stock, attributes }) => [stock, attributes])).toEqual([
    [[['default', 1]], [['attributes', 'x']]],
    [[['', null]], [['', null]]],
    [[['Berlin', null]], null],
  ]);
});

describe('a profile', () => {
  const folder = mkdtempSync(join(tmpdir(), 'partline-profile-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const read = (text, overrides = {}) => {
    writeFileSync(join(folder, 'acme.json'), text);
    return readProfile(join(folder, 'acme.json'), overrides);
  };

  test('gives way to overrides, field by field', async () => {
    const saved = '\ufeff{"source":"acme","full":true,"map":{"sku":"Ref","name":"A"}}';
    expect(await read(saved, { source: undefined, full: false, map: { name: 'B' } })).toEqual({
      source: 'acme',
      full: false,
      map: { sku: 'Ref', name: 'B' },
    });
  });

  test.each([
    ['{"sorce":"a"}', /"sorce" is unknown/],
    ['{"full":"no"}', /true or false/],
    ['[]', /one JSON object/],
    ['{', /not valid JSON/],
  ])('%s is refused', (text, message) => expect(read(text)).rejects.toThrow(message));
});
