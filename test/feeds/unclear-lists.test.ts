// Lists whose price, stock, status or header is not plain to see.
import { expect, test } from 'vitest';
import { readFeed } from './read-feed.ts';

const table = (header, row) => `${[header, ...Array.from({ length: 12 }, (_, at) => row(at + 1))].join('\n')}\n`;
const noted = ({ feed }, kind) => feed.files[0][kind]?.map(({ field, column }) => `${field}=${column}`);

test("Shopify's inventory may have a column for each location", async () => {
  const { rows } = await readFeed(
    'Handle,Title,Option1 Value,SKU,HS Code,COO,Shop,Depot 2,Memo\np,Pump,S,K1,,,3,not stocked,red\n',
  );
  expect(Object.fromEntries(rows[0].stock)).toEqual({ Shop: 3, 'Depot 2': 0 });
});

test.each([
  ['SKU;QA;QB', (n) => `K${n};${30 * n};${40 * n}`, ['price=QA', 'price=QB']],
  ['SKU;Sales Scheme;VarBez', (n) => `K${n};0;${n},5`, undefined],
  ['SKU;Menge;Umsatz Netto', (n) => `K${n};${n};${n},50`, ['quantity=Menge']],
])('%s has no price or stock, and suggests only what may be', async (header, row, suggestions) => {
  const read = await readFeed(table(header, row));
  expect([read.fields, noted(read, 'suggestions')]).toEqual([['sku', 'attribute', 'attribute'], suggestions]);
});

test.each([
  ['SKU;Acme Retail Price\nK1;7\n', 'Acme Retail Price'],
  ['SKU;Cost Price;Purchase Price;Sales Price;MRP\nK1;6;7;8;9\n', 'Purchase Price'],
])('the price of %j is a named guess', async (text, column) => {
  const read = await readFeed(text);
  expect([read.rows[0].fields.price, noted(read, 'guesses')]).toEqual(['7', [`price=${column}`]]);
});

test.each([
  ['Discont.', 'Y', 'N'],
  ['Снят с произв.', 'Да', 'Нет'],
  ['is_obsolete', '1', '0'],
])('yes under %s is discontinued, mapped or not', async (header, yes, no) => {
  for (const options of [{}, { map: { status: header } }]) {
    const { rows } = await readFeed(`SKU;${header}\nK1;${yes}\nK2;${no}\n`, options);
    expect(rows.map(({ fields }) => fields.status)).toEqual(['discontinued', 'active']);
  }
});

test('figures without a number are totals only in the last row', async () => {
  const { skus, rejected } = await readFeed('SKU;Qty;Weight\nK1;1;5\n;;5\nK2;1;6\n;;11\n');
  expect([skus, rejected.map(({ line }) => line)]).toEqual([['K1', 'K2'], [3]]);
});

test.each([
  ['Length;;Price 2022\n400;31.046;914\n500;31.056;971\n', 'found "Length", "column 2", "Price 2022"'],
  ['maker,label\nAcme,"a | b | c | d"\n', 'found "maker", "label"'],
  ['K1   PUMP   0967\nK22  BOLT   0380\nK3   SEAL   1226\n', 'fixed width and no separator'],
])('the refusal of %j names what is there', async (text, message) => {
  await expect(readFeed(text)).rejects.toThrow(message);
});

test('a column without a header is mapped as the refusal names it', async () => {
  const { skus } = await readFeed('Length;;Price 2022;Depth;\n400;31.046;914;600;31\n', { map: { sku: 'column 2' } });
  expect(skus).toEqual(['31.046']);
});
