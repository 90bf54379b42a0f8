import { expect, test } from 'vitest';
import type { ImportOptions, ImportProgress, Rejection } from '../../src/index.ts';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { feedFile } from '../support/feed-files.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { HOUR } from './clock.ts';

const A = [{ sku: 'A' }];
const parts = (count: number, price: unknown) => Array.from({ length: count }, (_, n) => ({ sku: `P${n}`, price }));

forEachStore((store) => {
  test('the report counts every row once', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, parts(4, 1))]);
    const rows = [...parts(2, 1), { sku: 'P2', price: 2 }, { sku: 'New', price: 1 }, { sku: 'Bad', price: 'abc' }];
    const counts = { rows: 5, created: 1, updated: 1, unchanged: 2, rejected: 1, delisted: 1 };

    const report = await importFeed(catalog, full(2, rows));
    expect(report).toMatchObject({ ...counts, source: 'acme', asOf: day(2), full: true, held: false, run: 'first' });
    expect(report.rejections).toMatchObject([{ line: 5, sku: 'Bad', cause: expect.stringContaining('abc') }]);
    expect((await catalog.feeds()).find(({ feed }) => feed === report.feed)).toMatchObject({
      ...counts,
      state: 'finished',
    });
  });

  test('a product with two rows is created once, and a row too old to show is outranked', async () => {
    const catalog = await store.open();
    const twice = [
      { sku: 'A', price: 1 },
      { sku: 'A', name: 'Pump' },
    ];
    expect(await importFeed(catalog, delta(2, twice))).toMatchObject({ rows: 2, created: 1 });
    expect(await importFeed(catalog, delta(1, [{ sku: 'A', price: 5 }]))).toMatchObject({ unchanged: 0, outranked: 1 });
  });

  test('every rejected row is passed on, and the report keeps the first 100', async () => {
    const seen: Rejection[] = [];
    const feed = delta(1, [...parts(150, 'abc'), ...A]);
    const report = await importFeed(await store.open(), feed, { onRejected: (rejection) => seen.push(rejection) });
    expect(report).toMatchObject({ rejected: 150, created: 1, rejections: seen.slice(0, 100) });
    expect(seen).toHaveLength(150);
  });

  test('a number that a spreadsheet has damaged is rejected with its file and line', async () => {
    const file = await feedFile('parts.csv', 'sku,name\nA,12" pipe\n4.01E+12,Valve\n');
    const catalog = await store.open();
    expect((await catalog.import([file])).rejections).toMatchObject([{ file, line: 3 }]);
    expect(await collect(catalog.export())).toMatchObject([{ sku: 'A', name: '12" pipe' }]);
  });

  test('a feed is a delta of the source "default", dated now, unless it says otherwise', async () => {
    const before = Date.now();
    const report = await (await store.open()).importRecords(A);
    expect(report).toMatchObject({ source: 'default', full: false });
    expect(Date.parse(report.asOf)).toBeGreaterThanOrEqual(before);
    expect(Date.parse(report.asOf)).toBeLessThanOrEqual(Date.now());
  });

  test.for([
    ['2020-03-01', '2020-03-01T00:00:00.000Z'],
    ['2020-03-01T10:30', '2020-03-01T10:30:00.000Z'],
    ['2020-03-01T10:30:00+02:00', '2020-03-01T08:30:00.000Z'],
  ])('the time %s is %s', async ([asOf, expected]) => {
    expect((await (await store.open()).importRecords(A, { asOf })).asOf).toBe(expected);
  });

  test('a time less than a day ahead is taken', async () => {
    const asOf = new Date(Date.now() + 23 * HOUR);
    expect((await (await store.open()).importRecords(A, { asOf })).asOf).toBe(asOf.toISOString());
  });

  test.for<[string, ImportOptions]>([
    ['a time more than a day ahead', { asOf: new Date(Date.now() + 26 * HOUR) }],
    ['a time that is none', { asOf: 'last Tuesday' }],
    ['a day that the calendar lacks', { asOf: '2020-02-31' }],
    ['an invalid Date', { asOf: new Date(Number.NaN) }],
    ['a full feed without a source', { full: true }],
    ['a full feed with a blank source', { full: true, source: ' ' }],
  ])('%s is refused before a store is created', async ([, options]) => {
    const catalog = await store.open();
    await expect(catalog.importRecords(A, options)).rejects.toMatchObject({ code: 'INVALID_OPTION' });
    await expect(catalog.stats()).rejects.toMatchObject({ code: 'STORE_MISSING' });
  });

  test('one missing or unusable file among several is refused before a store is created', async () => {
    const catalog = await store.open();
    const good = await feedFile('good.csv', 'sku\nA\n');
    const unusable = await feedFile('unusable.csv', 'colour,finish\nred,matt\n');
    await expect(catalog.import([good, `${good}.gone`])).rejects.toMatchObject({ code: 'FILE_UNREADABLE' });
    await expect(catalog.import([good, unusable])).rejects.toMatchObject({ code: 'FEED_UNUSABLE' });
    await expect(catalog.stats()).rejects.toMatchObject({ code: 'STORE_MISSING' });
  });

  test('a finished, dated feed changes nothing when it comes again', async () => {
    const feed = full(1, parts(3, 1));
    const catalog = await importFeeds(await store.open(), [feed]);
    const before = await collect(catalog.export());
    expect(await importFeed(catalog, feed)).toMatchObject({ run: 'repeated', created: 0, updated: 0, delisted: 0 });
    expect(await collect(catalog.export())).toEqual(before);
    expect(await catalog.feeds()).toHaveLength(1);
  });

  test('a finished feed without a date is a new one when it comes again', async () => {
    const catalog = await store.open();
    for (const price of [1, 2, 1]) await catalog.importRecords(parts(1, price), { source: 'acme', full: true });
    expect((await catalog.resolve('P0')).product).toMatchObject({ price: '1', status: 'active' });
    expect(await catalog.feeds()).toHaveLength(3);
  });

  test('progress only rises, up to the last row', async () => {
    const seen: ImportProgress[] = [];
    const records = parts(store.scaled(12_000), 1);
    await importFeed(await store.open(), delta(1, records), { onProgress: (progress) => seen.push(progress) });
    const rows = seen.filter(({ phase }) => phase === 'rows').map((progress) => progress.rows);
    expect(rows).toEqual(rows.toSorted((a, b) => a - b));
    expect(seen.at(-1)).toMatchObject({ phase: 'rows', rows: records.length, fraction: 1 });
  });
});
