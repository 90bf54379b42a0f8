import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { RejectsFile } from '../../src/feeds/own/rejects-file.ts';
import { RejectsFormat } from '../../src/feeds/own/rejects-format.ts';
import { openCatalog } from '../../src/index.ts';
import { fileOf, scratchPath } from '../support/files.ts';
import { article, bmecat, followup, price, prices } from './bmecat-files.ts';
import { readFeed } from './read-feed.ts';
import { savedWorkbook } from './workbooks.ts';

async function newCatalog() {
  const catalog = await openCatalog(':memory:');
  onTestFinished(() => catalog.close());
  return catalog;
}

/** The text of each rejects file that importing these files writes. */
async function rejectsOf(contents, options = {}, catalog = undefined) {
  const files = [contents].flat().map((content, at) => fileOf(content, `feed-${at}`));
  const into = catalog ?? (await newCatalog());
  const { rejectsFiles } = await into.import(files, { ...options, rejects: scratchPath('rejects.csv') });
  return rejectsFiles.map((path) => readFileSync(path, 'utf8'));
}

const together = (...contents) => ({ files: contents.map((content, at) => fileOf(content, `rejects-${at}`)) });
const mended = (text, value = '2') => text.replace(/dear(?="?[}\r])/g, value);
const productOf = async (catalog, sku) => (await catalog.resolve(sku)).product;

test('a rejects file is a delta, though its profile says full', async () => {
  const [catalog, profile] = [await newCatalog(), { source: 'acme', full: true }];
  const [rejects] = await rejectsOf('sku,price\nA,1\nB,dear\n', profile, catalog);
  expect(await catalog.import(fileOf(mended(rejects)), profile)).toMatchObject({ full: false, delisted: 0 });
  expect(await productOf(catalog, 'A')).toMatchObject({ status: 'active' });
  expect(await productOf(catalog, 'B')).toMatchObject({ price: '2' });
});

test('the rejected rows of two files with one name each keep their own header', async () => {
  const files = ['sku,price\nA,dear\n', 'price,sku\ndear,B\n'].map((text) => fileOf(text, 'list.csv'));
  const catalog = await newCatalog();
  const { rejectsFiles, rejections } = await catalog.import(files, { rejects: scratchPath('rejects.csv') });
  const rows = rejectsFiles.flatMap((path) => parse(readFileSync(path), { bom: true, columns: true }));
  expect(rows).toMatchObject([{ sku: 'A' }, { sku: 'B' }]);
  expect(rejections.map(({ file }) => file)).toEqual(['list.csv', 'list (2).csv']);
});

test('a mended rejects file is read as its feed was, without any option', async () => {
  const catalog = await newCatalog();
  await catalog.import(fileOf('sku,price\nB,7\n'), { source: 'other' });
  const [rejects] = await rejectsOf('sku;price\nB;dear\n', { source: 'acme', prefix: 'X-', decimal: 'comma' }, catalog);
  expect(await catalog.import(fileOf(mended(rejects, '1.234')))).toMatchObject({ source: 'acme', rejected: 0 });
  expect(await productOf(catalog, 'B')).toMatchObject({ price: '7' });
  expect(await productOf(catalog, 'X-B')).toMatchObject({ price: '1234' });
});

test.each([
  ['a table', 'partline_line,partline_cause,sku,price\n3,x,B,2\n'],
  ['JSON Lines', '{"partline_line":3,"partline_cause":"x","sku":"B","price":2}\n'],
])('%s without partline_feed is a delta too, read with the given options', async (_, content) => {
  const catalog = await newCatalog();
  const report = await catalog.import(fileOf(content), { source: 'acme', full: true, prefix: 'X-' });
  expect(report).toMatchObject({ source: 'acme', full: false });
  expect(await productOf(catalog, 'X-B')).toMatchObject({ price: '2' });
});

test('a feed that only mentions such a column is none', async () => {
  for (const content of ['Ref,name\nA,The partline_feed\n', '{"Ref":"A","name":"partline_feed"}\n']) {
    expect(await readFeed(content, { map: { sku: 'Ref' } })).toMatchObject({ skus: ['A'], feed: { isRejects: false } });
  }
});

describe('with every option', () => {
  const source = 'Müller, "Söhne"; & Co/1';
  const carried = {
    map: { sku: 'Ref; ours' },
    extract: { successor: 'Text:^USE "?(\\S{1,9})' },
    ignore: ['Note'],
    attributes: ['Type'],
    prefix: 'Ä+ ',
    decimal: 'comma',
    dateOrder: 'mdy',
    chainOrder: 'newest-first',
  };
  const layout = { format: 'tsv', encoding: 'koi8-r', sheet: 'Parts', columns: ['a', 'b'] } as const;
  const feed = '"Ref; ours",Text,Note,Type,Chain,Link From,Price\nB,USE C,x,Kühler für Öl,B <- A,01/02/2024,dear\n';
  const cellsOf = (text): string[][] => parse(text, { bom: true });
  const joined = (text, separator) =>
    cellsOf(text)
      .map((cells) => `${cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator)}\n`)
      .join('');

  async function expectReadAsItsFeed(saved, options) {
    const { feed, rows } = await readFeed(saved, options);
    expect(feed).toMatchObject({ isRejects: true, header: { source } });
    expect(feed.options).toEqual(carried);
    expect(rows).toMatchObject([
      {
        sku: 'Ä+ B',
        fields: { price: '1234' },
        attributes: [
          ['Text', 'USE C'],
          ['Type', 'Kühler für Öl'],
        ],
        links: [{ old: 'Ä+ A' }, { new: 'Ä+ C', terms: { from: '2024-01-02' } }],
      },
    ]);
  }

  test('the label needs no quotes in any CSV', async () => {
    const [rejects] = await rejectsOf(feed, { source, ...carried });
    expect(cellsOf(rejects)[1][2]).toMatch(/^source=[\w%&=+*./:-]+$/);
  });

  test.each([
    ['as written', (text) => text],
    ['with semicolons in Windows-1252', (text) => iconv.encode(joined(text, ';'), 'windows-1252')],
    ['as UTF-16', (text) => iconv.encode(joined(text, '\t'), 'utf-16le', { addBOM: true })],
    ['without a byte order mark, under a title', (text) => `To mend\n\n${text.slice(1)}`],
    ['in gzip', (text) => gzipSync(text)],
    ['as a workbook', (text) => savedWorkbook({ rejects: cellsOf(text) })],
    [
      'without line and cause',
      (text) => savedWorkbook({ rejects: cellsOf(text).map((row) => [...row.slice(3), row[2]]) }),
    ],
  ])('it is read %s', async (way, save) => {
    const [rejects] = await rejectsOf(feed, { source, ...carried });
    const saved = await save(mended(rejects, '1.234'));
    await expectReadAsItsFeed(saved, {});
    await expectReadAsItsFeed(saved, { ...layout, encoding: way.includes('1252') ? 'utf-8' : layout.encoding });
  });

  test('rejects of rejects are the same again', async () => {
    const [first] = await rejectsOf(feed, { source, ...carried });
    expect(await rejectsOf(first)).toEqual([first]);
  });
});

test('a code page that fits is used, since it can only be guessed', async () => {
  const saved = iconv.encode('partline_feed;sku\nsource=a;Ő1\n', 'windows-1250');
  expect((await readFeed(saved, { encoding: 'windows-1250' })).skus).toEqual(['Ő1']);
});

describe('JSON', () => {
  const options = { source: 'acme', map: { sku: 'Ref' }, prefix: 'X-' };
  const feed = '{"Ref":"Ä"}\n{"Ref":"Ö","price":"dear"}\n';

  test('is read as its feed was, whatever layout a profile gives', async () => {
    const [rejects] = await rejectsOf(feed, options);
    const read = await readFeed(mended(rejects), { format: 'csv', encoding: 'windows-1252' });
    expect(read).toMatchObject({ skus: ['X-Ö'], feed: { header: { source: 'acme' } } });
    expect((await readFeed({ records: [JSON.parse(mended(rejects))] })).skus).toEqual(['X-Ö']);
  });

  test('has each own key once when it is rejected again, wherever an editor put them', async () => {
    const [rejects] = await rejectsOf(feed, options);
    const { Ref, price, ...own } = JSON.parse(rejects);
    const [again] = await rejectsOf(JSON.stringify([{ Ref, price, ...own }], null, 2), { source: 'other' });
    expect(again.match(/partline_\w+/g)).toEqual(['partline_line', 'partline_cause', 'partline_feed']);
    expect(JSON.parse(again)).toMatchObject({ Ref, price, partline_feed: 'source=other&map=sku=Ref&prefix=X-' });
  });

  test('from BMEcat carries its source and prefix, and no option that did not apply', async () => {
    const xml = bmecat([article('B', prices(price('1.234')) + followup('C', 'quantity="dear"'))]);
    const [rejects] = await rejectsOf(xml, { prefix: 'X-', decimal: 'comma' });
    const { feed, rows } = await readFeed(mended(rejects));
    expect(feed.header).toEqual({ source: 'Acme/main' });
    expect(rows).toMatchObject([{ sku: 'X-B', fields: { price: '1.234' } }]);
  });
});

describe('what the whole column showed', () => {
  test.each([
    ['A;12,50', { rows: [{ fields: { price: '1234' } }] }],
    ['A;12.50', { rows: [{ fields: { price: '1.234' } }] }],
    ['A;12,50\nC;12.50', { rejected: [{ cause: expect.stringContaining('ambiguous') }] }],
  ])('settles a mended number: %j', async (others, expected) => {
    const [rejects] = await rejectsOf(`sku;price\nB;dear\n${others}\n`);
    const [again] = await rejectsOf(rejects);
    expect(await readFeed(mended(again, '1.234'))).toMatchObject(expected);
  });

  test('settles a mended date', async () => {
    const [rejects] = await rejectsOf('sku,successor,link_from\nB,C,dear\nA,C,02.25.2024\n');
    expect((await readFeed(mended(rejects, '01.02.2024'))).rows[0]?.links[0]?.terms).toEqual({ from: '2024-01-02' });
  });

  test('may differ between the files of one feed', async () => {
    const files = await rejectsOf(['sku;price\nA;1,5\nB;dear\n', 'sku,price\nC,1.5\nD,dear\n']);
    const { rows } = await readFeed(together(...files.map((text) => mended(text, '1.234'))));
    expect(rows.map(({ fields }) => fields.price)).toEqual(['1234', '1.234']);
  });
});

test('given options override carried ones, field by field and column by column', async () => {
  const carried = {
    map: { sku: 'Ref', name: 'Text' },
    ignore: ['Note', 'Ours'],
    prefix: 'X-',
    chainOrder: 'newest-first',
  };
  const [rejects] = await rejectsOf('Ref,Ours,Text,Note,price\nB,O,t,n,dear\n', { source: 'acme', ...carried });
  const given = { map: { sku: 'Ours' }, ignore: ['Ref'], prefix: '', chainOrder: 'oldest-first' } as const;
  const { feed } = await readFeed(rejects, given);
  expect(feed.options).toEqual({ map: { sku: 'Ours', name: 'Text' }, ignore: ['Note', 'Ref'] });
  expect(await (await newCatalog()).import(fileOf(rejects), { source: 'other' })).toMatchObject({ source: 'other' });
  await expect(readFeed(rejects, { map: { name: 'Typo' } })).rejects.toThrow('no column "Typo"');
});

test("each of a feed's rejects files imports, alone or with the others, also one without rows", async () => {
  const options = { source: 'acme', map: { sku: 'Ref' } };
  const [empty, second] = await rejectsOf(['Ref,name\nA,a\n', 'sku,price\nB,dear\n'], options);
  expect(await readFeed(empty)).toMatchObject({ rows: [], feed: { isRejects: true } });
  expect((await readFeed(mended(second), options)).skus).toEqual(['B']);
  expect(await readFeed(together(empty, mended(second)))).toMatchObject({
    skus: ['B'],
    feed: { header: { source: 'acme' } },
  });
});

test('a row that someone added is read as the others are', async () => {
  const [rejects] = await rejectsOf('sku,price\nB,dear\n', { prefix: 'X-' });
  expect((await readFeed(`${mended(rejects)},,,C,3\n`)).skus).toEqual(['X-B', 'X-C']);
});

test("an export's rejected rows are still read as an export", async () => {
  const [rejects] = await rejectsOf('partline_id,sku,attribute:Colour,price\n1,B,red,dear\n');
  expect((await readFeed(mended(rejects))).rows).toMatchObject([{ attributes: [['Colour', 'red']] }]);
});

const table = (...labels) => `partline_cause,partline_feed,sku\n${labels.map((label) => `x,${label},A\n`).join('')}`;
const record = (label) => `${JSON.stringify({ partline_cause: 'x', partline_feed: label, sku: 'A' })}\n`;

test.each([
  [/:2003: This row has source=b, but rejects-0:2 has source=a/, [table(...Array(2001).fill('source=a'), 'source=b')]],
  [/has source=a&prefix=X, but/, [table('source=a', 'source=a&prefix=X')]],
  [/has no partline_feed, but/, [table('source=a', '')]],
  [/rejects-1:2: This row has source=b/, [table('source=a'), table('source=b')]],
  [/:2: This row has source=b/, [record('source=a') + record('source=b')]],
  [/:2: This row has no partline_feed/, [record('source=a') + record(undefined)]],
  [/rejects-0: This file is no rejects file/, ['sku\nA\n', table('source=a')]],
  [/"prefix=X" cannot be read/, [table('prefix=X')]],
  [/"source=a&prefx=X" cannot be read/, [table('source=a&prefx=X')]],
  [/"source=a&decimal=dot" cannot be read/, [table('source=a&decimal=dot')]],
])('a feed is refused with %s', async (message, contents) => {
  const expected = { code: 'FEED_UNUSABLE', message: expect.stringMatching(message) };
  await expect(readFeed(together(...contents))).rejects.toMatchObject(expected);
});

test('the text of rejected rows can be kept, and written later without the feed', async () => {
  const { feed, rejected } = await readFeed(together('{"sku":"A","price":"x"}\n', 'sku,price\nB,x\nC,x\n'));
  const format = new RejectsFormat(feed, 'acme');
  const pieces = [format.opening(), ...rejected.map((row) => format.textOf(row, 'Bad.'))];
  expect(pieces[0]).toEqual({ sheet: 0, text: '' });
  expect(pieces.map(({ sheet }) => sheet)).toEqual([0, 0, 1, 1]);

  const file = await RejectsFile.open(scratchPath('rejects.txt'), []);
  expect(readFileSync(file.paths[0], 'utf8')).toBe('');
  for (const piece of pieces) file.add(piece);
  await file.close();
  expect(file.paths.map((path) => readFileSync(path, 'utf8'))).toEqual([
    '{"partline_line":1,"partline_cause":"Bad.","partline_feed":"source=acme","sku":"A","price":"x"}\n',
    '\ufeffpartline_line,partline_cause,partline_feed,sku,price\r\n2,Bad.,source=acme,B,x\r\n3,Bad.,source=acme,C,x\r\n',
  ]);
});
