import { expect, test } from 'vitest';
import { RejectsFormat } from '../../src/feeds/own/rejects-format.ts';
import { withChoice } from '../../src/model/with-choice.ts';
import { describeSheets } from '../../src/wording/sheets.ts';
import { readFeed } from './read-feed.ts';
import { htmlWorkbook, savedWorkbook, writtenWorkbook } from './workbooks.ts';

const list = (...rows) => [['sku', 'price'], ...rows];
const BOOK = {
  Cover: [['Welcome']],
  Pumps: list(['P1', 5], ['P2', 'much']),
  Draft: list(['D1', 1]),
  Filters: [['Filters'], ['Price', 'SKU'], [7, 'F1'], [5, 'P1'], [8, [45301, 'd-mmm']]],
  Blank: [],
};

test.each(['xlsx', 'biff8'])('sheets with the same columns are one list in %s', async (type) => {
  const { feed, rows, rejected } = await readFeed(writtenWorkbook(type, BOOK, { hidden: 'Draft' }));
  expect(rows.map(({ sku, fields }) => `${sku} ${fields.price}`)).toEqual(['P1 5', 'F1 7', 'P1 5']);
  expect(rejected.map(({ file, line }) => `${file}:${line}`)).toEqual(['feed [Pumps]:3', 'feed [Filters]:5']);
  expect(describeSheets(feed.files)).toEqual([
    'Sheets read: "Pumps", "Filters". Left out: "Cover" (no part numbers), "Draft" (hidden), "Blank" (empty).',
  ]);
});

test('the rejects file names the sheet, and a date stays rejected until it is mended', async () => {
  const { feed, rejected } = await readFeed(
    writtenWorkbook('xlsx', { A: list(['K1', 1]), B: list([[45301, 'd-mmm'], 2]) }),
  );
  const format = new RejectsFormat(feed, 'acme');
  const text = format.opening().text + format.textOf(rejected[0], 'Damaged.').text;
  expect(text).toContain('\r\nB!2,Damaged.');
  expect((await readFeed(text)).rejected).toMatchObject([{ cause: rejected[0]?.cause }]);
  expect((await readFeed(text.replace('#DATE!2024-01-10', '10-1'))).skus).toEqual(['10-1']);
});

const stock = (...rows) => [['sku', 'qty', 'warehouse'], ...rows];
const links = (...rows) => [['Old Number', 'New Number'], ...rows];

test.each([
  [
    'other columns',
    {
      A: list(['K1', 1]),
      B: [
        ['sku', 'name'],
        ['K2', 'Pump'],
      ],
    },
    /"A" and "B".*differ in their columns/,
    { sheet: '*' },
  ],
  ['two prices of a part', { A: list(['K1', 1]), B: list(['k1', 2]) }, /"B".*values for "k1"/, { sheet: 'A' }],
  [
    'two counts of a part',
    { Berlin: stock(['K1', 4]), Lyon: stock(['K1', 4]) },
    /"Lyon"/,
    { sheet: '*', warehouseFrom: 'sheet' },
  ],
  ['two successors of a part', { A: links(['K1', 'K2']), B: links(['K1', 'K3']) }, /values for "K1"/, { sheet: 'A' }],
  [
    'a name that sets one apart',
    { Parts: list(['K1', 1]), 'Gelöscht 2024': list(['K2', 2]) },
    /By its name, "Gelöscht 2024"/,
    { sheet: 'Parts' },
  ],
  [
    'rows without a header',
    { A: list(['K1', 1]), B: [['K2', 2]] },
    /"B" has no header, but may continue "A"/,
    { sheet: '*' },
  ],
])('sheets with %s are a question, which * answers', async (_, sheets, text, proposal) => {
  const workbook = savedWorkbook(sheets);
  const { questions } = (await readFeed(workbook)).feed;
  expect(questions).toMatchObject([{ about: 'sheet', text: expect.stringMatching(text) }]);
  expect(questions[0].choices[0].options).toEqual(proposal);
  expect((await readFeed(workbook, { sheet: '*' })).rows).toHaveLength(2);
  for (const { options } of questions[0].choices)
    expect((await readFeed(workbook, options)).feed.questions).toEqual([]);
});

const rowsOf = (count, row) => Array.from({ length: count }, (_, at) => row(at + 1));
const priced = (prefix, count, header = 'Price', factor = 1) => [
  ['Item Code', 'Description', header],
  ...rowsOf(count, (n) => [`${prefix}${n}`, `Pump type ${n}`, n * factor + 0.5]),
];
const counted = (count) => [['sku', 'stock'], ...rowsOf(20, (n) => [`K${n}`, count + n])];

test.each([
  ['the latest year', { 2024: priced('K', 20), 2025: priced('K', 19, 'Price', 2) }, '2025'],
  ['the list, and not an extract', { Offer: priced('K', 6, 'Price', 2), All: priced('K', 20) }, 'All'],
  ['the stock beside the prices', { Stock: counted(1), Prices: priced('K', 20), Old: priced('X', 30) }, 'Stock/Prices'],
  ['the links beside the prices', { Prices: priced('K', 20), Changes: links(['K1', 'K2']) }, '*'],
  ['the later count, and no warehouse', { 'Count 2024': counted(1), 'Count 2025': counted(2) }, 'Count 2025'],
])('the proposal is %s', async (_, sheets, sheet) => {
  const { feed } = await readFeed(savedWorkbook(sheets));
  expect(feed.questions[0].choices[0].options).toEqual({ sheet });
});

test('a large sheet whose numbers are not understood is not left out in silence', async () => {
  const List = [['Line', 'ITCODE', 'NDP'], ...rowsOf(20, (n) => [n, `AB-${100 + n}`, n + 0.25])];
  const { feed, skus } = await readFeed(savedWorkbook({ Cover: [['Welcome']], List, Calc: priced('AB-10', 4) }));
  expect(feed.questions[0].about).toBe('sheet');
  expect(feed.questions[0].choices.map(({ text }) => text)).toEqual([
    'List: 20 rows of Line, ITCODE, NDP',
    '2 sheets (List, Calc): 24 rows (where a number comes again, its last row counts)',
    'Calc: 4 rows of Item Code, Description, Price (where a number comes again, its last row counts)',
  ]);
  expect(skus).toEqual(List.slice(1).map(([, sku]) => sku));
});

test('a table with less than a tenth of the rows is left out, though only the start of the list is seen', async () => {
  const Dealers = [['Town', 'Street'], ...rowsOf(200, () => ['Ulm', 'Hauptweg'])];
  const { feed } = await readFeed(savedWorkbook({ Parts: priced('K', 4000), Dealers }));
  expect(feed.questions).toEqual([]);
  const asked = await readFeed(savedWorkbook({ Parts: priced('K', 1200), Dealers }));
  expect(asked.feed.questions[0].choices[0]).toEqual({
    text: 'Parts: about 1,200 rows of Item Code, Description, Price',
    options: { sheet: 'Parts' },
  });
  expect(asked.feed.questions[0].choices.at(-1).text).toMatch(/^Dealers: .* name its columns/);
});

/** The options that give each of these columns as a price, from the choices that are offered. */
function choosing({ questions }, ...columns) {
  const choices = questions.flatMap((question) => question.choices);
  const naming = (column) => choices.find(({ options }) => Object.values(options.map ?? {}).includes(column)).options;
  return columns.map(naming).reduce(withChoice, choices[0].options);
}

test('a sheet whose price has another header is asked about by itself', async () => {
  const workbook = savedWorkbook({ A: priced('A', 20), B: priced('B', 20), C: priced('C', 20, 'Aktion Q1') });
  const { feed } = await readFeed(workbook);
  expect(feed.questions).toMatchObject([{ about: 'sheet' }, { text: expect.stringMatching(/^In the sheet C: /) }]);
  const answers = choosing(feed, 'Aktion Q1');
  expect(answers).toEqual({ sheet: '*', map: { 'C!price': 'Aktion Q1' } });
  const answered = await readFeed(workbook, answers);
  expect([answered.feed.questions, answered.rows.filter(({ fields }) => fields.price).length]).toEqual([[], 60]);
});

test('two sheets with an unknown price each get their own', async () => {
  const workbook = savedWorkbook({ A: priced('A', 20, 'Aktion Q1'), B: priced('B', 20, 'Aktion Q2') });
  const { feed, rows } = await readFeed(workbook, choosing((await readFeed(workbook)).feed, 'Aktion Q1', 'Aktion Q2'));
  expect([feed.questions, rows.filter(({ fields }) => fields.price).length]).toEqual([[], 40]);
});

test.each([{}, { sheet: '*' }])(
  'sheets that count the same parts are proposed as warehouses, given %j',
  async (given) => {
    const workbook = savedWorkbook({ Berlin: counted(0), Hamburg: counted(5) });
    const { feed, rows } = await readFeed(workbook, given);
    expect(feed.questions).toHaveLength(1);
    expect(rows.filter(({ sku }) => sku === 'K1').map((row) => row.stock)).toEqual([[['Berlin', 1]], [['Hamburg', 6]]]);
    const one = await readFeed(workbook, { ...given, ...feed.questions[0].choices[1].options });
    expect([one.feed.questions, one.rows[0].stock]).toEqual([[], [['default', 1]]]);
  },
);

test.each(['xlsx', 'biff8'])('a price that Excel has made a date is rejected in %s', async (type) => {
  const { skus, rejected } = await readFeed(writtenWorkbook(type, { A: list(['K1', 5], ['K2', [46154, 'd-mmm']]) }));
  expect(skus).toEqual(['K1']);
  expect(rejected).toMatchObject([{ cause: expect.stringMatching(/price .* made the date 2026-05-12/) }]);
});

test.each(['xlsx', 'xlsb'])('an .%s with a line break after its end is read', async (type) => {
  const workbook = Buffer.concat([writtenWorkbook(type, { A: list(['K1', 5]) }), Buffer.from('\r\n')]);
  expect((await readFeed(workbook)).skus).toEqual(['K1']);
});

test.each([
  ['name their warehouses', { A: stock(['K1', 4, 'Berlin']), B: stock(['K1', 6, 'Lyon']) }, ['K1', 'K1']],
  ['each end in a total', { A: list(['K1', 1], ['Total', 1]), B: list(['K2', 2], ['Total', 2]) }, ['K1', 'K2']],
  ['hold terms', { A: list(['K1', 1]), Terms: [['Valid from', 2024]] }, ['K1']],
  [
    'have too few columns to continue the list',
    {
      A: [
        ['sku', 'name', 'price'],
        ['K1', 'Pump 1', 1],
      ],
      B: [['G1', 30]],
    },
    ['K1'],
  ],
  ['hold only a header', { A: [['sku', 'name']], B: list(['K1', 1]) }, ['K1']],
])('sheets that %s are none', async (_, sheets, skus) => {
  expect((await readFeed(savedWorkbook(sheets))).skus).toEqual(skus);
});

test('a sheet under a header with figures does not continue the one before it', async () => {
  const workbook = savedWorkbook({
    A: [['Grade', 'Item Code', 'Price 1'], ...rowsOf(12, (n) => ['Copy', `A${n}`, 10 * n])],
    B: [['Covers', 'Price 1'], ...rowsOf(12, (n) => [`Back cover ${n}`, 10 * n])],
  });
  const { rows } = await readFeed(workbook, { sheet: '*' });
  expect(rows.at(-1)).toMatchObject({ sku: 'Back cover 12', fields: { price: '120' } });
});

test('the choice of all sheets also comes with other answers for one that was not proposed', async () => {
  const others = [['Part No', 'Zeta'], ...rowsOf(12, (n) => [`B${n}`, 10_000_000 + 7 * n])];
  const { feed } = await readFeed(savedWorkbook({ A: priced('A', 30), B: others }));
  const ofAll = feed.questions[0].choices.filter(({ options }) => options.sheet === '*');
  expect(ofAll.map(({ options }) => options.map['B!price'])).toEqual(['', 'Zeta']);
});

test('sheets are chosen by name or number, hidden ones too', async () => {
  const workbook = savedWorkbook(
    { Cover: [['Welcome']], Old: list(['A']), New: list(['B']), 1: list(['C']) },
    { hidden: 'Old' },
  );
  const skusOf = async (sheet) => (await readFeed(workbook, { sheet })).skus;
  expect(await Promise.all(['old', '4', '1', 'New / old', '*'].map(skusOf))).toEqual([
    ['A'],
    ['B'],
    ['C'],
    ['A', 'B'],
    ['C', 'B'],
  ]);
  await expect(skusOf('New/5')).rejects.toThrow(/no sheet "5"; the sheets are "1", "Cover"/);
  await expect(skusOf('New/Cover')).rejects.toThrow(/No column holds part numbers/);
});

test('with names for the columns, any sheet could be meant', async () => {
  const workbook = savedWorkbook({
    Cover: [['Welcome']],
    Parts: [
      ['K1', 1],
      ['K2', 2],
    ],
  });
  const { feed, skus } = await readFeed(workbook, { columns: ['sku', 'price'] });
  expect([feed.questions.map(({ about }) => about), skus]).toEqual([['sheet'], ['K1', 'K2']]);
});

test('the pages of an HTML report are one list', async () => {
  expect((await readFeed(htmlWorkbook({ A: list(['K1', 1]), B: list(['K2', 2]) }))).skus).toEqual(['K1', 'K2']);
});
