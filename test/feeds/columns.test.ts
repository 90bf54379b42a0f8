import { expect, test } from 'vitest';
import { readFeed } from './read-feed.ts';

test.each([
  ['Numer katalogowy,NAZWA,Cena,Magazyn,Ilość', 'sku name price warehouse quantity'],
  ['Part No.,Description,Name,zamiennik', 'sku attribute name alternative'],
  ['part,description,Part Number Superseded To,Vorgänger', 'sku name successor predecessor'],
  ['sku,Old,Item', 'sku attribute attribute'],
  ['sku,New', 'sku attribute'],
  ['Old,New,Quantity', 'predecessor successor link_quantity'],
  ['Artikelnummer,Preis brutto,Preis netto (EUR),Bestand (Stk.)', 'sku attribute price quantity'],
  ['Indeks,Cena netto,Cena brutto,Stan magazynowy', 'sku price attribute quantity'],
  ['sku,Net price,Price per 100', 'sku price attribute'],
  ['sku,effective_date,And_Or', 'sku attribute attribute'],
  ['sku,successor,Valid until,effective_date,Qty', 'sku successor link_until link_from quantity'],
  ['sku,successor,Valid until,price', 'sku successor price_until price'],
  ['sku,warehouse', 'sku ignored'],
])('the header %s', async (header, fields) => {
  const read = await readFeed(header);
  expect(read.fields).toEqual(fields.split(' '));
  expect([read.rows, read.error]).toEqual([[], undefined]);
});

test.each([
  ['Qty Avail', 'ignored'],
  ['Stock Berlin', 'ignored'],
  ['Anzahl', 'link_quantity'],
])('in a table of links, %s is %s', async (header, field) => {
  expect((await readFeed(`Old,New,${header}\nA1,N1,40\n`)).fields).toEqual(['predecessor', 'successor', field]);
});

test('a header declares its columns, and its rows share them', async () => {
  const { feed, rows } = await readFeed('sku,price,Note,Note,qty,replaces\nA,,x,y,,\n');
  expect(feed.columns).toEqual([
    { sku: true, fields: ['price'], attributes: ['Note', 'Note (2)'], stock: true, links: true },
  ]);
  expect(rows[0]?.columns).toBe(feed.columns[0]);
  expect(Object.fromEntries(rows[0]?.attributes ?? [])).toEqual({ Note: 'x', 'Note (2)': 'y' });
});

test('a column of flags is no link column', async () => {
  expect((await readFeed('sku,SUPER\nA,Y\nB,N\n')).fields).toEqual(['sku', 'attribute']);
  expect((await readFeed('{"sku":"A","replaces":true}')).rows[0]?.attributes).toEqual([['replaces', 'true']]);
  expect((await readFeed('sku,successor\nX,Y\n')).links).toEqual(['X>Y']);
});

test('two columns that could be the SKU get a question, which a mapping answers', async () => {
  const table = 'SKU,Part Number\nA,B\n';
  await expect(readFeed(table)).rejects.toMatchObject({
    code: 'FEED_AMBIGUOUS',
    message: expect.stringContaining('`map` sku=<column>'),
  });
  const { rows } = await readFeed(table, { map: { sku: 'part_number' } });
  expect(rows).toMatchObject([{ sku: 'B', attributes: [['SKU', 'A']] }]);
});

test('a mapping must name a field and a column that exist', async () => {
  await expect(readFeed('sku\nA', { map: { colour: 'sku' } })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  await expect(readFeed('sku\nA', { map: { name: 'Text' } })).rejects.toThrow(/no column "Text"/);
});

test('a known word in the data is not taken for the header', async () => {
  await expect(readFeed('Ref,Kind\nA,part\nB,kit\n')).rejects.toMatchObject({ code: 'FEED_UNUSABLE' });
});
