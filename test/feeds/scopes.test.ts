import { expect, test } from 'vitest';
import { RejectsFormat } from '../../src/feeds/own/rejects-format.ts';
import type { FileReader } from '../../src/feeds/reader.ts';
import { questionsOf, standIn } from '../../src/feeds/scopes.ts';
import { PartlineError } from '../../src/model/errors.ts';
import type { Question } from '../../src/model/schemas/index.ts';
import { fileOf, readFeed } from './read-feed.ts';
import { savedWorkbook } from './workbooks.ts';

const BOOK = savedWorkbook({
  Pumps: [
    ['sku', 'Alpha', 'Beta'],
    ['P1', 1, 2],
    ['P2', 'x1', 3],
  ],
  'New! a=b': [
    ['sku', 'Beta', 'Gamma'],
    ['N1', 4, 5],
    ['N2', 6, 'x2'],
  ],
});
const pricesOf = ({ rows }) => rows.map(({ sku, fields }) => `${sku} ${fields.price}`);

test.each([
  { 'Pumps!price': 'Alpha', 'New! a b!price': 'Gamma' },
  { price: 'Alpha', 'new! a=b!PRICE': 'Gamma' },
  { price: 'Beta', 'feed!price': 'Gamma', 'feed [Pumps]!price': 'Alpha' },
])('each sheet has the column that its most exact name gives: %j', async (map) => {
  expect(pricesOf(await readFeed(BOOK, { sheet: '*', map }))).toEqual(['P1 1', 'N1 5']);
});

test('a column may have one use in a sheet, and another in the rest', async () => {
  const { rows } = await readFeed(BOOK, { sheet: '*', map: { price: 'Beta' }, ignore: ['Pumps!Beta'] });
  expect(rows.map(({ fields }) => fields.price)).toEqual([undefined, undefined, '4', '6']);
  expect(JSON.stringify(rows[0]?.attributes)).not.toContain('Beta');
  await expect(readFeed(BOOK, { map: { 'Pumps!price': 'Beta' }, ignore: ['Pumps!Beta'] })).rejects.toThrow(/two uses/);
});

test('each file of a feed may have its own column, by its path or its name', async () => {
  const files = [
    fileOf('sku,Alpha,Beta\nK1,1,2\n', 'in/a.csv'),
    fileOf('{"sku":"K2","Alpha":3,"Beta":4}', 'in/b.json'),
  ];
  const map = { 'in/a.csv!price': 'Alpha', 'b.json!price': 'Beta' };
  expect(pricesOf(await readFeed({ files }, { map }))).toEqual(['K1 1', 'K2 4']);
});

test('a header or a warehouse may hold a "!"', async () => {
  const { fields } = await readFeed('sku,Sale!Now,Count\nK1,1,2\n', {
    ignore: ['Sale!Now'],
    map: { 'stock:Go!': 'Count' },
  });
  expect(fields).toEqual(['sku', 'ignored', 'stock:Go!']);
});

test('options for a sheet that is left out do no harm, but a wrong name is refused', async () => {
  const others = { map: { 'Pumps!price': 'Beta', 'New! a b!price': 'Gamma' }, attributes: ['New! a b!Beta'] };
  expect(pricesOf(await readFeed(BOOK, { sheet: 'Pumps', ...others }))).toEqual(['P1 2', 'P2 3']);
  const failing = (map) => expect(readFeed(BOOK, { sheet: '*', map })).rejects;
  await failing({ 'Pump!price': 'Alpha' }).toThrow(/no sheet or file "Pump"/);
  await failing({ 'Pumps!price': 'Gamma' }).toThrow(/feed \[Pumps\]: There is no column "Gamma"/);
  await failing({ 'Pumps!cost': 'Alpha' }).toThrow(/field "cost" is unknown/);
});

test('rejected rows carry the options of their own sheet', async () => {
  const options = { sheet: '*', map: { price: 'Beta', 'New! a b!price': 'Gamma' } };
  const { feed, rejected } = await readFeed(BOOK, options);
  const mended = new RejectsFormat(feed, 'acme').textOf(rejected[0], 'No price.').text.replace('x2', '7');
  expect(pricesOf(await readFeed(mended))).toEqual(['N2 7']);
  expect(pricesOf(await readFeed(mended, { map: { 'Pumps!price': 'Alpha' } }))).toEqual(['N2 7']);
});

const PRICE: Question = {
  about: 'price',
  text: 'Which?',
  choices: [
    { text: 'Net', options: { map: { price: 'Net' } } },
    { text: 'None', options: { map: { price: '' }, attributes: ['Net'] } },
  ],
};

function reader(file: string, sheet: string | undefined, header: string, questions: Question[] = []): FileReader {
  const columns = header.split(',').map((column) => ({ column, field: 'attribute' }));
  const reading = { file, sheet, format: 'xlsx', columns };
  return { reading, scope: { file, sheet }, columns: null, questions, async *read() {} };
}

test('a question is asked once for the sheets that have its header, and holds only for them', () => {
  const sheets = [reader('f', 'A', 'sku,Net', [PRICE]), reader('f', 'B', 'Net,SKU'), reader('f', 'C', 'sku,price')];
  expect(questionsOf(sheets)).toEqual([
    {
      about: 'price',
      text: 'In the sheets A, B: Which?',
      choices: [
        { text: 'Net', options: { map: { 'A!price': 'Net', 'B!price': 'Net' } } },
        { text: 'None', options: { map: { 'A!price': '', 'B!price': '' }, attributes: ['A!Net', 'B!Net'] } },
      ],
    },
  ]);
});

test('a question that all sheets ask has no scope, unless another sheet may yet be chosen', () => {
  const sheets = [reader('f', 'A', 'sku,Net,Size', [PRICE]), reader('f', 'B', 'sku,Net,Colour', [PRICE])];
  expect(questionsOf(sheets)).toEqual([PRICE]);
  sheets[1].reading.sheetsLeftOut = [{ sheet: 'C', why: 'not chosen' }];
  expect(questionsOf(sheets)[0]?.text).toBe('In the sheets A, B: Which?');
});

test("a file that refuses is thrown with every file's questions, each in its scope", () => {
  const refusal = new PartlineError('FEED_AMBIGUOUS', 'Which?', { questions: [PRICE] });
  const other = { ...PRICE, choices: [{ text: 'Cost', options: { map: { price: 'Cost' } } }] };
  const readers = [standIn({ file: 'in/a.csv' }, ['sku', 'Net'], refusal), reader('b.xls', 'B', 'sku,Cost', [other])];
  expect(() => questionsOf(readers)).toThrow(refusal);
  expect(refusal.questions?.map(({ text, choices }) => [text, choices[0]?.options.map])).toEqual([
    ['In a.csv: Which?', { 'in/a.csv!price': 'Net' }],
    ['In b.xls [B]: Which?', { 'b.xls [B]!price': 'Cost' }],
  ]);
});
