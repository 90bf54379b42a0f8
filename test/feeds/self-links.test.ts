import { expect, test } from 'vitest';
import { article, bmecat, followup } from './bmecat-files.ts';
import { readFeed } from './read-feed.ts';

test.each([
  ['a successor', 'sku,successor\nK1,K1\n', 'K1'],
  ['another letter case', 'sku,successor,link_quantity\nK1,k1,2\n', 'k1'],
  ['a predecessor', 'sku,predecessor\nK1,K1\n', 'K1'],
  ['a plain chain', 'sku,chain\nK1,K1 <- K1\n', 'K1'],
  ['any other chain', 'sku,chain\nK1,K1->k1\n', 'k1'],
  ['a list of links', '{"sku":"K1","links":[{"successor":"k1","link_quantity":2}]}\n', 'k1'],
  ['an export', 'partline_id,sku,successor,link_quantity\n1,K1,K1,many\n', 'K1'],
  ['BMEcat', bmecat([article('K1', followup('k1', 'quantity="many"'))]), 'k1'],
])('a link to the part itself is kept, without terms: %s', async (_, content, spelling) => {
  const { rows } = await readFeed(content);
  expect(rows.map(({ links }) => links)).toEqual([[{ old: 'K1', new: spelling }]]);
});

test.each(['chain', 'predecessor', 'successor'])("a chain through the row's number is none, as %s", async (column) => {
  expect((await readFeed(`sku,${column}\nK1,K0 <- k1 <- K2\n`)).links).toEqual(['K0>k1', 'k1>K2']);
});

test('the terms go to the link that they would go to without it', async () => {
  const { rows } = await readFeed('sku,predecessor,successor,link_quantity\nK1,K0,K1,2\n');
  expect(rows[0]?.links).toEqual([
    { old: 'K0', new: 'K1', terms: { quantity: 2 } },
    { old: 'K1', new: 'K1' },
  ]);
});

test('it does not make a row of what is none', async () => {
  const { links, rejected } = await readFeed('sku,old,new\n,K1,K1\n,K1,K1;K2\nTotal,,Total\n');
  expect(links).toEqual(['K1>K1', 'K1>K2']);
  expect(rejected.map(({ cause }) => cause).join()).toMatch(/"K1" to itself.*a total/);
});
