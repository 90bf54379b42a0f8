import { expect, test } from 'vitest';
import { readOrder } from '../../src/feeds/order.ts';
import { fileOf, readFeed } from './read-feed.ts';
import { rawWorkbook, rowOf, savedWorkbook, textCell, zipOf } from './workbooks.ts';

const header = (...names) => rowOf(...names.map(textCell));
const number = (value, style = 0) => `<c s="${style}"><v>${value}</v></c>`;

test.each([
  [123, '000000', '000123'],
  [4006381333931, 'General', '4006381333931'],
  [4006381333931, '0.00E+00', '4006381333931'],
  [12345, '#,##0', '12345'],
  [12345, '000\\.000', '012.345'],
  [12345, '000-000', '012-345'],
  [3.5, '0.00', '3.50'],
  [3.567, '0.00', '3.567'],
  [12, '0\\ \\m\\m', '12 mm'],
  [12, '@', '12'],
  [0.19, '0%', '19%'],
  [0.1 + 0.2, 'General', '0.3'],
  [45000, 'dd.mm.yy', '2023-03-15'],
  [45000.5, 'm/d/yyyy', '2023-03-15T12:00:00'],
  [0.75, 'h:mm', '18:00:00'],
])('the number %s formatted %s is %s', async (value, format, text) => {
  const { skus } = await readFeed(rawWorkbook(header('sku') + rowOf(number(value, 1)), { formats: [format] }));
  expect(skus).toEqual([text]);
});

test('a part number of more than 15 digits is rejected as damaged', async () => {
  const { rejected } = await readFeed(await savedWorkbook({ Parts: [['sku'], [1234567890123450000]] }));
  expect(rejected).toMatchObject([{ line: 2, cause: expect.stringMatching(/damaged by a spreadsheet/) }]);
});

test('a price is its value, whatever its format and the text cells beside it', async () => {
  const prices = [number(1.234, 1), number(1.1 * 3, 2), textCell('12,50')];
  const rows = header('sku', 'price') + prices.map((price, at) => rowOf(number(at), price)).join('');
  const read = await readFeed(rawWorkbook(rows, { formats: ['0.00', '000\\-0.0'] }));
  expect(read.rows.map(({ fields }) => fields.price)).toEqual(['1.234', '3.3', '12.5']);
});

test('dates may count from 1904', async () => {
  const given = { formats: ['yyyy-mm-dd'], properties: 'date1904="true"' };
  expect((await readFeed(rawWorkbook(header('sku') + rowOf(number(1, 1)), given))).skus).toEqual(['1904-01-02']);
});

test.each([
  ['<c t="s"><v>0</v></c>', 'Water pump'],
  ['<c t="inlineStr"><is><r><t>A </t></r><r><rPr><b/></rPr><t>B</t></r><rPh><t>x</t></rPh></is></c>', 'A B'],
  [textCell('&amp;lt;_x000A_b'), '&lt;\nb'],
  ['<c t="str"><f>A1</f><v>R&amp;amp;D</v></c>', 'R&amp;D'],
  ['<c><f>1+1</f><v>2</v></c>', '2'],
  ['<c t="b"><f>1=1</f><v>1</v></c>', 'TRUE'],
  ['<c t="e"><f>NA()</f><v>#N/A</v></c>', '#N/A'],
  ['<c t="d"><v>2023-03-15</v></c>', '2023-03-15'],
])('the cell %s is %j', async (cell, text) => {
  const strings = '<si><r><t>Water </t></r><r><t>pump</t></r><rPh><t>x</t></rPh></si>';
  const { rows } = await readFeed(rawWorkbook(header('sku', 'note') + rowOf(number(1), cell), { strings }));
  expect(rows[0]?.attributes).toEqual([['note', text]]);
});

test('a formula without a result is not taken for a blank', async () => {
  const rows = header('sku', 'price') + rowOf(number(1)) + rowOf(number(2), '<c><f>A1</f><v/></c>');
  expect(await readFeed(rawWorkbook(rows))).toMatchObject({ skus: ['1'], error: { code: 'FEED_BROKEN', line: 3 } });
});

test('rows keep their numbers under titles and gaps, and their text across chunks', async () => {
  const parts = Array.from({ length: 1500 }, (_, n) => [null, `P${n}`, `${'ż€'.repeat(20)}${n}`]);
  const link = [null, { text: 'L', hyperlink: 'https://example.com' }, 'Link'];
  const top = [['Price\nlist'], [], [null, 'Part\nNumber', 'Name'], [], link];
  const { rows, rejected } = await readFeed(await savedWorkbook({ Parts: [...top, ...parts] }));
  expect(rejected).toEqual([]);
  expect(rows.map(({ line, sku, fields }) => [line, sku, fields.name])).toEqual([
    [5, 'L', 'Link'],
    ...parts.map(([, sku, name], at) => [at + 6, sku, name]),
  ]);
});

test('the one visible sheet with a header is read, and of several the user chooses', async () => {
  const sheets = { Cover: [['Welcome']], Blank: [], Old: [['sku'], ['A']], New: [['sku'], ['B']] };
  const hidden = await savedWorkbook(sheets, (book) => Object.assign(book.worksheets[2], { state: 'hidden' }));
  expect((await readFeed(hidden)).skus).toEqual(['B']);
  const both = await savedWorkbook(sheets);
  await expect(readFeed(both)).rejects.toMatchObject({
    code: 'FEED_AMBIGUOUS',
    message: expect.stringMatching(/"Old" and "New".*--sheet/),
  });
  expect((await readFeed(both, { sheet: 'old' })).skus).toEqual(['A']);
  expect((await readFeed(both, { sheet: '4' })).skus).toEqual(['B']);
  await expect(readFeed(both, { sheet: '5' })).rejects.toThrow(/the sheets are "Cover"/);
});

test('an order may be a workbook without a header', async () => {
  const { lines } = await readOrder(
    fileOf(await savedWorkbook({ Order: [['A', 2], [], ['B', 1.125]] })),
    {},
    undefined,
  );
  expect(lines.map(({ line, sku, quantity }) => `${line} ${sku} ${quantity}`)).toEqual(['1 A 2', '3 B 1.125']);
});

test('other archives and old workbooks are named', async () => {
  await expect(readFeed(zipOf({ 'a.csv': 'sku\nA\n' }))).rejects.toThrow(/zip archive.*unpack it/);
  await expect(readFeed(Buffer.from('d0cf11e0a1b11ae1', 'hex'))).rejects.toThrow(/\.xls.*save it as \.xlsx/);
});

test('a row past the limit breaks the feed off, also one of shared text', async () => {
  const strings = `<si><t>${'x'.repeat(30_000)}</t></si>`;
  for (const cells of [textCell('x'.repeat(4_100_000)), '<c t="s"><v>0</v></c>'.repeat(200)]) {
    const read = await readFeed(rawWorkbook(header('sku') + rowOf(number(1)) + rowOf(cells), { strings }));
    expect(read).toMatchObject({ skus: ['1'], error: { code: 'FEED_BROKEN', line: 3 } });
  }
});

test.each([
  ['an unpacked size past the limit', 24, 'LIMIT_EXCEEDED'],
  ['a wrong checksum', 16, 'FEED_BROKEN'],
])('%s is refused before any row', async (_, field, code) => {
  const bytes = rawWorkbook(header('sku') + rowOf(number(1)));
  bytes.writeUInt32LE(2e9, bytes.indexOf('PK\x01\x02') + field);
  await expect(readFeed(bytes)).rejects.toMatchObject({ code });
});

test('characters of four bytes stay whole across chunks', async () => {
  const name = `a${'😀'.repeat(20_000)}`;
  const { rows } = await readFeed(rawWorkbook(header('sku', 'name') + rowOf(number(1), textCell(name))));
  expect(rows[0]?.fields.name).toBe(name);
});
