import { expect, test } from 'vitest';
import { readOrder } from '../../src/feeds/orders/read-order.ts';
import { fileOf, readFeed } from './read-feed.ts';
import { rawWorkbook, rowOf, savedWorkbook, textCell, zipOf } from './workbooks.ts';

const header = (...names) => rowOf(...names.map(textCell));
const number = (value, style = 0) => `<c s="${style}"><v>${value}</v></c>`;

test('a price is its value, whatever its format and the text cells beside it', async () => {
  const prices = [number(1.234, 1), number(1.1 * 3, 2), textCell('12,50')];
  const rows = header('sku', 'price') + prices.map((price, at) => rowOf(number(at), price)).join('');
  const read = await readFeed(rawWorkbook(rows, { formats: ['0.00', '000\\-0.0'] }));
  expect(read.rows.map(({ fields }) => fields.price)).toEqual(['1.234', '3.3', '12.5']);
});

test('a date in ISO text is no part number either', async () => {
  const { rejected } = await readFeed(rawWorkbook(header('sku') + rowOf('<c t="d"><v>2024-01-10</v></c>')));
  expect(rejected).toMatchObject([{ line: 2, cause: expect.stringMatching(/damaged.*2024-01-10/) }]);
});

test('dates may count from 1904', async () => {
  const given = { formats: ['yyyy-mm-dd'], properties: 'date1904="true"' };
  const { rows } = await readFeed(rawWorkbook(header('sku', 'since') + rowOf(number(1), number(1, 1)), given));
  expect(rows[0]?.attributes).toEqual([['since', '1904-01-02']]);
});

test.each([
  ['<c t="inlineStr"><v>12</v><is><t>12</t></is></c>', '12'],
  ['<c t="inlineStr"><v>12</v></c>', '12'],
  ['<x:c t="inlineStr"><x:is><x:t>A</x:t></x:is></x:c>', 'A'],
  ['<x:c><x:f>1+1</x:f><x:v>2</x:v></x:c>', '2'],
  ['<c t="str"><v>A_x0042_</v></c>', 'AB'],
  ['<c t="b"><v>0</v></c>', 'FALSE'],
  ['<c t="b"><v>false</v></c>', 'FALSE'],
  [textCell('&amp;lt;_x000A_b'), '&lt;\nb'],
  ['<c t="str"><f>A1</f><v>R&amp;amp;D</v></c>', 'R&amp;D'],
  ['<c><f>1+1</f><v>2</v></c>', '2'],
  ['<c t="b"><f>1=1</f><v>1</v></c>', 'TRUE'],
  ['<c t="e"><f>NA()</f><v>#N/A</v></c>', '#N/A'],
  ['<c t="d"><v>2023-03-15</v></c>', '2023-03-15'],
])('the cell %s is %j', async (cell, text) => {
  const { rows } = await readFeed(rawWorkbook(header('sku', 'note') + rowOf(number(1), cell)));
  expect(rows[0]?.attributes).toEqual([['note', text]]);
});

/** The text stands inline in the first row, and as a shared string in the second. */
function readTwice(xml: string) {
  const rows = rowOf(number(1), `<c t="inlineStr"><is>${xml}</is></c>`) + rowOf(number(2), '<c t="s"><v>2</v></c>');
  const strings = `<si><t>other</t></si><si/><x:si>${xml}</x:si>`;
  return readFeed(rawWorkbook(header('sku', 'name') + rows, { strings }));
}

test.each([
  ['runs', '<r><t>A </t></r>\n  <r><rPr><b/></rPr>\n  <t>B</t></r>', 'A B'],
  ['a run after plain text', '<t>A</t><r><t>B</t></r>', 'AB'],
  ['a phonetic run', '<t>課</t><rPh sb="0" eb="1"><t>カ</t></rPh><phoneticPr fontId="1"/>', '課'],
  ['runs within a phonetic run', '<r><t>課</t></r><rPh><r><t>カ</t></r></rPh>', '課'],
  ['prefixes', '<x:r><x:t>A</x:t></x:r><x:rPh><x:t>B</x:t></x:rPh>', 'A'],
  ['escapes', '<t>_x00C4__x00e4__xD83D__xDE00_</t>', 'Ää😀'],
  ['an escaped escape', '<t>_x005F_x0041_</t>', '_x0041_'],
  ['what only looks like an escape', '<r><t>_X0041_ _x41_ _x00</t></r><r><t>41_</t></r>', '_X0041_ _x41_ _x0041_'],
  ['CDATA', '<t>A<![CDATA[<&>]]>B</t>', 'A<&>B'],
])('text with %s is read, inline and shared', async (_, xml, text) => {
  expect((await readTwice(xml)).rows.map(({ fields }) => fields.name)).toEqual([text, text]);
});

test('half a surrogate pair rejects its row', async () => {
  expect((await readTwice('<t>A_xD83D_</t>')).rejected).toMatchObject([{ line: 2 }, { line: 3 }]);
});

test.each(['<c t="s"><v>0</v></c>', number('none')])('the cell %s breaks the feed off', async (cell) => {
  const read = await readFeed(rawWorkbook(header('sku') + rowOf(number(1)) + rowOf(cell)));
  expect(read).toMatchObject({ skus: ['1'], error: { code: 'FEED_BROKEN', line: 3 } });
});

test('a cell or row without an address follows the one before it', async () => {
  const addressed = `<row r="5"><c r="B5"><v>1</v></c>${number(2)}</row>`;
  const { rows } = await readFeed(rawWorkbook(header('note', 'sku', 'name') + addressed + rowOf('<c/>', number(3))));
  expect(rows.map(({ line, sku, fields }) => `${line} ${sku} ${fields.name ?? '-'}`)).toEqual(['5 1 2', '6 3 -']);
});

test.each(['xl/book2.xml', 'book.xml', 'a/b/workbook.xml'])('the main part may be %s', async (main) => {
  expect((await readFeed(savedWorkbook({ Parts: [['sku'], ['A']] }, { main }))).skus).toEqual(['A']);
});

test('a Word document is no workbook', async () => {
  const main = 'word/document.xml';
  const rels = `<Relationships><Relationship Id="1" Type="types/officeDocument" Target="${main}"/></Relationships>`;
  const archive = zipOf({ '_rels/.rels': rels, [main]: '<w:document><w:body/></w:document>' });
  await expect(readFeed(archive)).rejects.toThrow(/no \.xlsx workbook/);
});

test('a formula without a result is not taken for a blank', async () => {
  const rows = header('sku', 'price') + rowOf(number(1)) + rowOf(number(2), '<c><f>A1</f><v/></c>');
  expect(await readFeed(rawWorkbook(rows))).toMatchObject({ skus: ['1'], error: { code: 'FEED_BROKEN', line: 3 } });
});

test('rows keep their numbers under titles and gaps, and their text across chunks', async () => {
  const parts = Array.from({ length: 1500 }, (_, n) => [null, `P${n}`, `${'ż€'.repeat(20)}${n}`]);
  const top = [['Price\nlist'], [], [null, 'Part\nNumber', 'Name'], [], [null, 'L', 'Link']];
  const { rows, rejected } = await readFeed(savedWorkbook({ Parts: [...top, ...parts] }));
  expect(rejected).toEqual([]);
  expect(rows.map(({ line, sku, fields }) => [line, sku, fields.name])).toEqual([
    [5, 'L', 'Link'],
    ...parts.map(([, sku, name], at) => [at + 6, sku, name]),
  ]);
});

test('an order may be a workbook without a header', async () => {
  const { lines } = await readOrder(
    fileOf(savedWorkbook({ Order: [['A', 2], [], ['B', 1.125]] })),
    {},
    async () => ({ has: () => false, hasNearly: () => false }),
    undefined,
  );
  expect(lines.map(({ line, sku, quantity }) => `${line} ${sku} ${quantity}`)).toEqual(['1 A 2', '3 B 1.125']);
});

test('other archives are named', async () => {
  await expect(readFeed(zipOf({ '_rels/.rels': '<Relationships/>' }))).rejects.toThrow(/zip archive.*unpack it/);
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
