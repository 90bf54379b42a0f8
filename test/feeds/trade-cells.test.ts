// Stock, prices, statuses and links as suppliers and ERPs write them.
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openCatalog } from '../../src/index.ts';
import { Workspace } from '../support/cli.ts';
import { fileOf, scratchPath } from '../support/files.ts';
import { serve } from '../support/served.ts';
import { readFeed } from './read-feed.ts';

const table = (text) => fileOf(`${text.replaceAll(' / ', '\n')}\n`);

async function imported(text, options = {}) {
  const catalog = await openCatalog(':memory:');
  onTestFinished(() => catalog.close());
  const report = await catalog.import(table(text), options);
  const now = async () => (await catalog.resolve('K1')).product;
  return { catalog, report, now, product: await now() };
}

describe('stock', () => {
  test.each([
    ['sku,warehouse,bin,qty / K1,Main,A,100 / K1,Main,B,300', { Main: 400 }],
    ['sku,warehouse,bin,qty / K1,Main,A,100 / K1,East,A,5 / K1,Main,a,100', { Main: 100, East: 5 }],
    ['sku,Bin,Lot No,qty / K1,A,L1,0.1 / K1,A,L2,0.2', { default: 0.3 }],
    ['Material,Plant,Storage Location,Unrestricted / K1,1000,0001,4 / K1,1000,0002,3-', { 1000: 1 }],
    ['SKU,Location,Available / K1,Berlin,4 / K1,Hamburg,6', { Berlin: 4, Hamburg: 6 }],
    ['SKU,Location,Qty / K1,A-01-03,4 / K1,B-02-01,6', { default: 10 }],
    ['sku,Stock Berlin,Stock Hamburg / K1,4,6', { Berlin: 4, Hamburg: 6 }],
    ['sku,New York Qty,St. Louis Qty,Total Qty / K1,4,6,10', { 'New York': 4, 'St. Louis': 6 }],
    ['sku,Bestand DE,Bestand NL,Bestand reserviert / K1,4,6,1', { DE: 4, NL: 6 }],
    ['sku,D/C,QTY / K1,2019+,100 / K1,2020+,50', { default: 150 }],
    ['Артикул,Склад Москва,Склад СПб / K1,4,>10', { Москва: 4, СПб: 10 }],
    ['sku,Stock Centro,Stock Norte / K1,4,6', { Centro: 4, Norte: 6 }],
    ['sku,stock:Main / K1,4', { Main: 4 }],
  ])('%s', async (text, stock) => {
    const { product, report } = await imported(text);
    expect([product.stock, report.rejected, report.notices]).toEqual([stock, 0, []]);
  });

  test('a column is mapped to a warehouse', async () => {
    const { product } = await imported('sku,B,H / K1,4,6', { map: { 'stock:Berlin': 'B', 'Stock:Hamburg': 'H' } });
    expect(product.stock).toEqual({ Berlin: 4, Hamburg: 6 });
  });

  test('bins give one product in any order, and a bin with two figures is pointed out', async () => {
    const rows = ['K1,A,1,2030', 'K1,B,2,2029', 'K1,C,4,2030'];
    for (const order of [rows, rows.toReversed()]) {
      const { product } = await imported(['sku,bin,qty,Expiry', ...order].join(' / '));
      expect(product).toMatchObject({ stock: { default: 7 }, attributes: { bin: 'A, B, C', Expiry: '2029, 2030' } });
    }
    const { product, report } = await imported('sku,bin,qty / K1,A,1 / K1,B,2 / K1,A,5');
    expect([product.stock, report.noticeCounts]).toEqual([{ default: 7 }, { contradiction: 1 }]);
  });

  test('a rejected bin takes the others with it, so that the mended file gives the whole sum', async () => {
    const rejects = scratchPath('rejects.csv');
    const { catalog, report, now } = await imported('sku,bin,qty / K1,A,100 / K1,B,3oo / K2,A,1', { rejects });
    expect(report).toMatchObject({ rejected: 2, created: 1 });
    writeFileSync(rejects, readFileSync(rejects, 'utf8').replace(',3oo', ',300'));
    await catalog.import(rejects);
    expect((await now()).stock).toEqual({ default: 400 });
  });

  test.each([
    ['>10', 10],
    ['10+', 10],
    ['more than 360', 360],
    ['in stock', 1],
    ['Out of Stock', 0],
    ['3-', -3],
    ['<5', 0],
    ['10-50', 10],
    ['> 20 Stk.', 20],
    ['5 pcs', 5],
    ['нет в наличии', 0],
    ['2-3 weeks', undefined],
    ['soon', undefined],
  ])('%s is %s', async (cell, quantity) => {
    const { rows, rejected } = await readFeed(`sku,stock\nK1,${cell}\n`);
    expect([rows[0]?.stock?.[0]?.[1], rejected.length]).toEqual([quantity, Number(quantity === undefined)]);
  });
});

describe('prices', () => {
  const BREAKS = [
    { min_quantity: 1, price: '0.98' },
    { min_quantity: 10, price: '0.83' },
    { min_quantity: 1000, price: '0.5' },
  ];

  test.each([
    'Part Number,Quantity,Unit Price / K1,1,0.98 / K1,10,0.83 / K1,1000,0.50',
    'sku,min_quantity,price / K1,1,0.98 / K1,10,0.83 / K1,1000,0.50',
    'sku,min_quantity,price / K1,1000,0.50 / K1,,0.98 / K1,10,0.83',
    'sku,MOQ,price / K1,10,0.83 / K1,1,0.98 / K1,1000,0.50',
    'sku;Staffelmenge;Preis;PE / K1;1;98,00;100 / K1;10;83,00;100 / K1;1000;500;1000',
    'sku,Price 1+,Price 10+,Price 1000+ / K1,0.98,0.83,0.50',
    'sku,MSRP,1-9,10-999,1000+ / K1,2.00,0.98,0.83,0.50',
  ])('%s has breaks', async (text) => {
    const { product, report } = await imported(text);
    expect([product.price, product.stock, product.offers[0].breaks]).toEqual(['0.98', {}, BREAKS]);
    expect(report.notices).toEqual([]);
  });

  test('a new price replaces all breaks, and a changed break is a change', async () => {
    const { catalog, now } = await imported('sku,min_quantity,price / K1,1,2 / K1,10,1 / K1,100,POA');
    expect(await now()).toMatchObject({ price: '2', offers: [{ breaks: [{}, {}, { price: null }] }] });
    expect(await catalog.import(table('sku,min_quantity,price / K1,1,2 / K1,10,1.5'))).toMatchObject({ updated: 1 });
    await catalog.import(table('sku,price / K1,2'));
    expect((await now()).offers[0]).not.toHaveProperty('breaks');
  });

  test('quantities that may be stock or breaks are a question', async () => {
    const text = 'sku,qty,price\nK1,7,5\nK1,13,4\n';
    expect((await readFeed(text)).asked).toEqual([expect.stringContaining('quantity= & min_quantity=qty')]);
    expect((await readFeed(text, { map: { quantity: 'qty' } })).rows[0]?.stock).toEqual([['default', 7]]);
  });

  test('rejected rows are read as their feed was, though alone they show no breaks', async () => {
    const rejects = scratchPath('rejects.csv');
    const { catalog, now } = await imported('sku,Qty,Price / K2,1,2 / K2,10,1 / K1,50,x', { rejects });
    writeFileSync(rejects, readFileSync(rejects, 'utf8').replace(',x\r', ',3\r'));
    await catalog.import(rejects);
    expect([(await now()).price, (await now()).stock]).toEqual(['3', {}]);
  });

  test.each([
    ['Artikelnummer;Preis;Preiseinheit / K1;12,50;100', '0.125'],
    ['sku,Price,Price Unit / K1,12.50,per 100 pcs', '0.125'],
    ['sku,Price,Per / K1,12.50,C', '0.125'],
    ['sku,Price,price_unit / K1,12.50,EA', '12.5'],
    ['sku,Price/100 / K1,12.50', '0.125'],
    ['sku,Price/Unit / K1,100', '100'],
  ])('%s is %s a piece', async (text, price) => expect((await imported(text)).product.price).toBe(price));

  test.each(['sku,price / K1,-5.00', 'sku,price,price_unit / K1,5,M'])('%s is rejected', async (text) => {
    expect((await imported(text)).report.rejected).toBe(1);
  });

  test.each(['POA', 'auf Anfrage', 'Call for price'])('%s takes the price away, and keeps the link', async (cell) => {
    const { catalog, now } = await imported('sku,price / K1,5');
    await catalog.import(table(`sku,price,successor / K1,${cell},K2`));
    expect(await now()).toMatchObject({ price: null, latest: ['K2'] });
  });
});

test('records have bins, breaks, price units and warehouses too', async () => {
  const { catalog, now } = await imported('sku / K1');
  await catalog.importRecords([
    { sku: 'K1', bin: 'A', 'stock:Main': 1.125, min_quantity: 1, price: 50, price_unit: 100 },
    { sku: 'K1', bin: 'B', 'stock:Main': 2, min_quantity: 10, price: 40, price_unit: 100 },
  ]);
  expect(await now()).toMatchObject({
    price: '0.5',
    stock: { Main: 3.125 },
    offers: [{ breaks: [{}, { price: '0.4' }] }],
  });
});

test.each(['NRND', 'Last Time Buy', 'Auslauf', 'Active (NRND)'])(
  '%s is active, and kept until the next status',
  async (word) => {
    const { catalog, product, now } = await imported(`sku,status / K1,${word}`);
    expect([product.status, product.attributes]).toEqual(['active', { lifecycle: word }]);
    await catalog.import(table('sku,status / K1,Obsolete'));
    expect([(await now()).status, (await now()).attributes]).toEqual(['discontinued', {}]);
  },
);

describe('link cells', () => {
  test.each([
    ['DISCONTINUED', ''],
    ['No Replacement', ''],
    ['TBD', ''],
    ['See K8', 'K8'],
    ['Discontinued - use K8 instead', 'K8'],
    ['NLA, replaced by K8.', 'K8'],
    ['K8 (needs an adapter)', 'K8'],
    ['K5 or K6', 'K5 K6'],
    ['K5, K6, or K7', 'K5 K6 K7'],
    ['K5,K6', 'K5 K6'],
    ['0 986 494', '0 986 494'],
    ['BAT54H,115', 'BAT54H,115'],
  ])('%s', async (cell, successors) => {
    const { rows } = await readFeed(`sku,successor\nK1,"${cell}"\n`);
    expect(rows.map(({ links }) => links.map((link) => link.new).join(' '))).toEqual([successors]);
  });

  test.each(['ask your dealer', 'See notes', 'Replaces K0', 'K5 and K6 or K7'])('%s is a question', async (cell) => {
    expect((await readFeed(`sku,successor\nK1,${cell}\n`)).rejected).toMatchObject([{ option: 'value' }]);
  });

  test('"and" names a kit', async () => {
    const { rows } = await readFeed('sku,successor\nK1,K5 + K6\n');
    expect(rows[0]?.links.map(({ terms }) => terms)).toEqual([{ kind: 'and' }, { kind: 'and' }]);
  });

  test("a comma belongs to a number where the file's own numbers hold one, however far down", async () => {
    expect((await readFeed('sku,Replaced By\nOLD,"BAT54H,115"\n"BAT54H,115",\n')).links).toEqual(['OLD>BAT54H,115']);
    const { links } = await readFeed(`sku,Replaced By\nOLD,"B1,115,B2,215"\n${'K1,\n'.repeat(2000)}"B1,115",\n`);
    expect(links).toEqual(['OLD>B1,115', 'OLD>B2,215']);
  });
});

test('invisible characters make no other number, in a file or in a question', async () => {
  const { catalog, report } = await imported('sku,successor / K\u200b1,A\u00a02 / \u200eK1,A 2 / A\u202f2,');
  expect(report.created).toBe(2);
  expect(await catalog.resolve('K\u20601')).toMatchObject({ sku: 'K1', matchedBy: 'sku', current: ['A 2'] });
});

test('a number that is stored with an invisible character, as format 1 did, is found and corrected', async () => {
  // A prefix is kept as it is given.
  const { catalog } = await imported('sku,price / 1,5', { prefix: 'K\u200b' });
  await catalog.correct('K1', { set: { price: '6', successor: 'K2' }, why: 'agreed' });
  for (const asked of ['K1', 'K\u200b1']) {
    expect(await catalog.resolve(asked)).toMatchObject({ sku: 'K\u200b1', product: { price: '6' }, latest: ['K2'] });
  }
});

describe("a supplier's own words", () => {
  const TEXT = 'sku,status,stock,successor / K1,Z9,>=lots,ask Sales';
  const value = { 'status:z9': 'discontinued', 'stock:>=LOTS': '50', 'successor:ask sales': '' };
  const MEANT = { status: 'discontinued', stock: { default: 50 }, links: [] };

  test('are saved for a source, and carried by its rejected rows', async () => {
    const rejects = scratchPath('rejects.csv');
    const { catalog, product, now } = await imported(TEXT, { source: 'acme', value, save: true });
    expect(product).toMatchObject(MEANT);
    const next = await catalog.import(table(TEXT.replace('Z9', 'Z1')), { source: 'acme', rejects });
    expect(next.rejections).toMatchObject([{ option: 'value' }]);
    await catalog.import(rejects, { value: { 'status:Z1': 'active' } });
    expect(await now()).toMatchObject({ ...MEANT, status: 'active' });
  });

  test('need a field', async () => {
    for (const key of ['Z9', 'colour:Z9']) {
      await expect(imported(TEXT, { value: { [key]: 'x' } })).rejects.toMatchObject({ option: 'value' });
    }
  });

  test('over HTTP', async () => {
    const { post } = await serve();
    const { json } = await post('/api/imports?wait&value=status:Z9=discontinued', 'sku,status\nK1,Z9\n');
    expect(json).toMatchObject({ created: 1, rejected: 0 });
  });

  test('on the command line, over a profile', async () => {
    const here = new Workspace();
    onTestFinished(() => here.remove());
    const file = here.write('parts.csv', 'sku,status,stock,Price\nK1,Z9,>=lots,5\n');
    const profile = here.write('acme.json', JSON.stringify({ value: { 'status:Z9': 'discontinued' } }));
    const { status, stdout } = await here.partline('import', file, '--profile', profile, '--value', 'stock:>=lots=50');
    expect([status, stdout]).toEqual([0, expect.stringContaining('1 created')]);
  });
});
