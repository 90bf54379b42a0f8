// Lists whose price, stock, status or header is not plain to see.
import { expect, test } from 'vitest';
import { readFeed } from './read-feed.ts';

test("Shopify's inventory may have a column for each location", async () => {
  const { rows } = await readFeed(
    'Handle,Title,Option1 Value,SKU,HS Code,COO,Shop,Depot 2,Memo\np,Pump,S,K1,,,3,not stocked,red\n',
  );
  expect(Object.fromEntries(rows[0].stock)).toEqual({ Shop: 3, 'Depot 2': 0 });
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
