import { expect, test } from 'vitest';
import { RejectsFormat } from '../../src/feeds/own/rejects-format.ts';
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
  ],
  ['two prices of a part', { A: list(['K1', 1]), B: list(['k1', 2]) }, /"A" and "B".*values for "k1"/],
  ['two counts of a part', { Berlin: stock(['K1', 4]), Lyon: stock(['K1', 4]) }, /"Berlin" and "Lyon"/],
  ['two successors of a part', { A: links(['K1', 'K2']), B: links(['K1', 'K3']) }, /values for "K1"/],
  ['a name that sets one apart', { Parts: list(['K1', 1]), 'Gelöscht 2024': list(['K2', 2]) }, /by their names/],
  ['rows without a header', { A: list(['K1', 1]), B: [['K2', 2]] }, /"B" has no header, but may continue "A"/],
])('sheets with %s are a question, which * answers', async (_, sheets, message) => {
  const workbook = savedWorkbook(sheets);
  await expect(readFeed(workbook)).rejects.toMatchObject({
    code: 'FEED_AMBIGUOUS',
    option: 'sheet',
    message: expect.stringMatching(message),
  });
  expect((await readFeed(workbook, { sheet: '*' })).rows).toHaveLength(2);
});

test.each([
  ['name their warehouses', { A: stock(['K1', 4, 'Berlin']), B: stock(['K1', 6, 'Lyon']) }, ['K1', 'K1']],
  ['each end in a total', { A: list(['K1', 1], ['Total', 1]), B: list(['K2', 2], ['Total', 2]) }, ['K1', 'K2']],
  ['hold terms', { A: list(['K1', 1]), Terms: [['Valid from', 2024]] }, ['K1']],
  ['hold only a header', { A: [['sku', 'name']], B: list(['K1', 1]) }, ['K1']],
])('sheets that %s are none', async (_, sheets, skus) => {
  expect((await readFeed(savedWorkbook(sheets))).skus).toEqual(skus);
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
  const workbook = savedWorkbook({ Cover: [['Welcome']], Parts: [['K1', 1]] });
  await expect(readFeed(workbook, { columns: ['sku', 'price'] })).rejects.toMatchObject({ code: 'FEED_AMBIGUOUS' });
});

test('the pages of an HTML report are one list', async () => {
  expect((await readFeed(htmlWorkbook({ A: list(['K1', 1]), B: list(['K2', 2]) }))).skus).toEqual(['K1', 'K2']);
});
