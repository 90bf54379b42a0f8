import { expect, test } from 'vitest';
import { article, bmecat, details } from './bmecat-files.ts';
import { failureOf, readFeed } from './read-feed.ts';
import { savedWorkbook, writtenWorkbook, zipOf } from './workbooks.ts';

const ARTICLE = 'A;N;K1;00;Part;Name;1;0;Stk;1250;R1;10;;\r\n';
const MERCHANT = [
  ['id', 'title', 'link', 'image link', 'price', 'availability', 'mpn'],
  ['17', 'Pump', 'https://shop.example/17', '', '15.00', 'in_stock', 'K1'],
];
const joined = (separator, rows = MERCHANT) => rows.map((cells) => `${cells.join(separator)}\n`).join('');

test.each([
  ['DATANORM', 'version 4', `${'V 150124Preisliste'.padEnd(123)}04EUR\r\n${ARTICLE}`],
  ['DATANORM', 'a short first record', `V 150124Preisliste 04EUR\r\n${ARTICLE}`],
  ['DATANORM', 'version 5', `V;050;A;20240115;EUR;Preisliste;;\r\n${ARTICLE}`],
  ['DATANORM', 'a later file', ARTICLE.repeat(2)],
  ['DATANORM', 'a zip archive', zipOf({ 'DATANORM.001': ARTICLE })],
  ['PIES', 'XML', '<?xml version="1.0"?>\n<!-- a > b -->\n<PIES xmlns="http://www.autocare.org"><Header/></PIES>'],
  ['Google Merchant', 'RSS', '<rss xmlns:g="http://base.google.com/ns/1.0"><channel><item/></channel></rss>'],
  ['Google Merchant', 'Atom', '<?xml version="1.0"?><feed xmlns:g="http://base.google.com/ns/1.0"><entry/></feed>'],
  ['Google Merchant', 'TSV', joined('\t')],
  ['Google Merchant', 'CSV', joined(',')],
  ['Google Merchant', 'a workbook', savedWorkbook({ Feed: MERCHANT })],
  ['Google Merchant', 'a workbook with notes', savedWorkbook({ Notes: [['Read me']], Feed: MERCHANT })],
  ['OpenDocument', '.fods', writtenWorkbook('fods', { Parts: [['sku'], ['K1']] })],
  ['MHTML', '.xls', 'MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="x"\r\n\r\n--x\r\n'],
])('%s is named, as %s', async (format, _, content) => {
  expect(await failureOf(content)).toMatchObject({ code: 'FEED_UNUSABLE', message: expect.stringContaining(format) });
});

test('a table is read where its part numbers are known', async () => {
  expect((await readFeed(joined('\t'), { map: { sku: 'mpn' } })).skus).toEqual(['K1']);
  expect((await readFeed(joined(',').replace('mpn', 'Artikelnummer'))).skus).toEqual(['K1']);
  expect((await readFeed('V;050;K1\n', { columns: ['a', 'b', 'sku'] })).skus).toEqual(['K1']);
});

test('BMEcat that quotes a table is BMEcat', async () => {
  const text = bmecat([article('K1', details('<![CDATA[<table><tr><td>a</td></tr></table>]]>'))]);
  expect((await readFeed(text)).skus).toEqual(['K1']);
});
