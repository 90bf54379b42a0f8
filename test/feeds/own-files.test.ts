import { readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openCatalog } from '../../src/index.ts';
import { importFeeds } from '../support/dated-feed.ts';
import { fileOf, scratchPath } from '../support/files.ts';
import { randomScenario } from '../support/random-feeds.ts';
import { collect, comparable, snapshotOf } from '../support/snapshot.ts';
import { without } from '../support/without.ts';

async function catalogOf(records = []) {
  const catalog = await openCatalog(':memory:');
  onTestFinished(() => catalog.close());
  await catalog.importRecords(records);
  return catalog;
}

const csvOf = async (catalog, options = {}) => (await collect(catalog.exportCsv(options))).join('');
const cellsOf = (text, delimiter = ',') => parse(text, { bom: true, delimiter });

describe('the CSV export', () => {
  async function expectRoundTrip(original, skus) {
    const copy = await catalogOf();
    expect(await copy.import(fileOf(await csvOf(original)))).toMatchObject({ rejected: 0, notices: [] });
    // The copy has one source, so its offers are not the original's.
    const shown = async (catalog) => without(['offers'], comparable(await snapshotOf(catalog, skus)));
    expect(await shown(copy)).toEqual(await shown(original));
    return copy;
  }

  test.each(Array.from({ length: 25 }, (_, seed) => seed))('imports as the same catalog (seed %i)', async (seed) => {
    const { feeds, skus } = randomScenario(seed);
    await expectRoundTrip(await importFeeds(await catalogOf(), feeds), skus);
  });

  test('keeps formulas as text, and every awkward value through a round trip', async () => {
    const skus = ['-5', '=A1', 'a,b;c', 'x <- y', '0', 'Total', "'@q", '0042'];
    const original = await catalogOf([
      { sku: '=A1', name: '=1+1', successor: ['a,b;c', '-5'], price: '1.234', stock: { '+W': -3, 'B "1"': 1.125 } },
      { sku: '0', predecessor: ['x <- y'], attributes: { Price: '@SUM(A1)', 'Two  spaces': 'a\r\nb', '=x': "'=y" } },
      ...['Total', "'@q", '0042'].map((sku) => ({ sku })),
    ]);
    await expectRoundTrip(original, skus);
    const cells = cellsOf(await csvOf(original)).flat();
    expect(cells).toContain("'=1+1");
    expect(cells.filter((cell) => /^[=+@-]/.test(cell)).sort()).toEqual(['-3', '-5']);
  });

  test('holds stated links, so a gap can still close afterwards', async () => {
    const copy = await expectRoundTrip(await catalogOf([{ sku: 'A', chain: 'A <- B <- C' }, { sku: 'C' }]), ['A', 'B']);
    await copy.importRecords([{ sku: 'B' }]);
    expect(await copy.resolve('A')).toMatchObject({ successors: ['B'], current: ['C'] });
  });
});

describe('the file of rejected rows', () => {
  async function mendAndImport(content, mend, options = {}) {
    const [catalog, rejects] = [await catalogOf(), scratchPath('rejects.csv')];
    await catalog.import(fileOf(content), { ...options, rejects });
    const written = readFileSync(rejects, 'utf8');
    writeFileSync(rejects, mend(written));
    expect(await catalog.import(rejects, options)).toMatchObject({ rejected: 0, created: 1 });
    return { written, product: (await catalog.resolve('B')).product };
  }

  test('keeps the cells of a table, safe for a spreadsheet', async () => {
    const feed = 'Title\nPart No;Name;Preis\nA;Pump;1,50\nB;=1+1;abc\n';
    const { written, product } = await mendAndImport(feed, (text) => text.replace(/abc\r/, '2,50\r'));
    expect(cellsOf(written, ';')).toEqual([
      ['partline_line', 'partline_cause', 'partline_feed', 'Part No', 'Name', 'Preis'],
      [
        '4',
        'The price "abc" is not a number; say what it means with `value` price:TEXT=AMOUNT.',
        'source=default&shown=price-comma',
        'B',
        "'=1+1",
        'abc',
      ],
    ]);
    expect(product).toMatchObject({ name: '=1+1', price: '2.5', attributes: {} });
  });

  test('imports with the options of a feed that has no header', async () => {
    const { product } = await mendAndImport('A,1\nB,abc\n', (text) => text.replace(/abc\r/, '2\r'), {
      columns: ['sku', 'price'],
    });
    expect(product.price).toBe('2');
  });

  test('keeps a JSON record with its digits', async () => {
    const feed = '{"sku":"A"}\n{"sku":"B","price":12345678901234567.89,"status":"odd"}\n';
    const { product } = await mendAndImport(feed, (text) => text.replace('"odd"}', '"active"}'));
    expect(product).toMatchObject({ price: '12345678901234567.89', attributes: {} });
  });

  test('is numbered for each further set of columns', async () => {
    const rejects = scratchPath('rejects.csv');
    const files = [fileOf('sku,price\nA,x\n', 'a'), fileOf('sku,quantity\nB,z\n', 'b')];
    const { rejectsFiles } = await (await catalogOf()).import(files, { rejects });
    expect(rejectsFiles).toEqual([rejects, rejects.replace('.csv', '-2.csv')]);
    expect(readFileSync(rejectsFiles[1], 'utf8')).toMatch(/B,z/);
  });

  test('never replaces the feed, and a wrong path stops the import before it begins', async () => {
    const [catalog, feed] = [await catalogOf(), scratchPath('feed.csv')];
    writeFileSync(feed, 'sku\nA\n');
    await expect(catalog.import(feed, { rejects: feed })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
    await expect(catalog.import(feed, { rejects: `${feed}/x` })).rejects.toMatchObject({ code: 'FILE_UNWRITABLE' });
    expect(readFileSync(feed, 'utf8')).toBe('sku\nA\n');
    expect((await catalog.resolve('A')).state).toBe('unknown');
  });
});
