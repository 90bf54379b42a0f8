// Which of two feeds is the newer, and when two imports are one feed.
import { expect, test } from 'vitest';
import { inAnyOrder } from '../support/any-order.ts';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { fileOf } from '../support/files.ts';
import { forEachStore } from '../support/stores.ts';
import { HOUR, setClock } from './clock.ts';
import { parts, priceCounts, productOf, statesOf } from './parts.ts';

const FULL = { source: 'acme', full: true };

forEachStore((store) => {
  test('undated: a held feed that is forced after another has gone in is the newer one', async () => {
    const catalog = await store.open();
    await catalog.importRecords(parts(14, { price: 1 }), FULL);
    const cut = parts(2, { price: 2 });
    expect(await catalog.importRecords(cut, FULL)).toMatchObject({ held: true });
    await catalog.importRecords(parts(14, { price: 1.5 }), FULL);

    expect(await catalog.importRecords(cut, { ...FULL, force: true })).toMatchObject({ run: 'first', updated: 2 });
    expect(await priceCounts(catalog)).toEqual({ 2: 2, 1.5: 12 });
  });

  test('undated: a stray shard is not continued once its source has sent something else', async () => {
    const catalog = await store.open();
    const [a, b] = [parts(10, { price: 1 }), parts(10, { price: 2 })];
    for (const shard of ['1/2', '2/2', '2/2']) await catalog.importRecords(a, { ...FULL, shard });
    await catalog.importRecords(b, FULL);

    expect(await catalog.importRecords(a, FULL)).toMatchObject({ run: 'first', updated: 10 });
    expect(await priceCounts(catalog)).toEqual({ 1: 10 });
  });

  test('undated: an unfinished delta is continued only while its source is silent', async () => {
    const catalog = await store.open();
    const a = parts(10, { price: 1 });
    const { feed } = await catalog.importRecords(a, { source: 'acme', shard: '1/3' });
    await catalog.importRecords([{ sku: 'X', price: 5 }], { source: 'bolt' });
    expect(await catalog.importRecords(a, { source: 'acme', shard: '2/3' })).toMatchObject({ feed, run: 'continued' });

    await catalog.importRecords(parts(10, { price: 2 }), { source: 'acme' });
    expect(await catalog.importRecords(a, { source: 'acme' })).toMatchObject({ run: 'first' });
    expect(await priceCounts(catalog)).toEqual({ 1: 10, 5: 1 });
  });

  test('undated feeds keep their order where the clock stands still or goes back', async () => {
    const catalog = await store.open();
    for (const [price, [secondsBack, source]] of [
      [0, 'zeta'],
      [0, 'acme'],
      [30, 'bolt'],
      [20 * 3600, 'bolt'],
    ].entries()) {
      setClock(Date.parse(day(9)) - 1000 * (secondsBack as number));
      await catalog.importRecords([{ sku: 'A', price }], { source: source as string });
      expect((await productOf(catalog, 'A')).price).toBe(String(price));
    }
  });

  test('an undated feed beats one of its source that was dated 20 hours ahead', async () => {
    const catalog = await store.open();
    await catalog.importRecords([{ sku: 'A', price: 1 }], { ...FULL, asOf: new Date(Date.now() + 20 * HOUR) });
    expect(await catalog.importRecords([{ sku: 'A', price: 2 }], { source: FULL.source })).toMatchObject({
      updated: 1,
    });
    expect((await productOf(catalog, 'A')).price).toBe('2');

    await catalog.importRecords(
      [
        { sku: 'A', price: 3 },
        { sku: 'New', price: 3 },
      ],
      FULL,
    );
    expect(await priceCounts(catalog)).toEqual({ 3: 2 });
    expect(await catalog.stats()).toMatchObject({ active: 2 });
  });

  test("a price under today's date loses to this morning's undated feed, and the report names that", async () => {
    setClock(Date.parse(day(5)) + 9 * HOUR);
    const catalog = await store.open();
    const { feed, asOf } = await catalog.importRecords([{ sku: 'A', price: 7 }], { source: 'acme' });
    expect(await importFeed(catalog, delta(5, [{ sku: 'A', price: 9 }]))).toMatchObject({
      rows: 1,
      unchanged: 0,
      outranked: 1,
      outrankedBy: [{ feed, asOf, source: 'acme', full: false, rows: 1 }],
    });
  });

  test('a late row is outranked by the newest night, though that night skipped it, unless it agrees', async () => {
    const night = (n: number) => full(n, parts(3, { price: 1 }));
    const catalog = await importFeeds(await store.open(), [night(1), night(3), night(5)]);
    const late = delta(
      4,
      [
        { sku: 'P0', price: 2 },
        { sku: 'P1', price: 1 },
        { sku: 'P2', price: 2, name: 'Pump' },
      ],
      'bolt',
    );
    const report = await importFeed(catalog, late);
    expect(report).toMatchObject({ outranked: 1, unchanged: 1, updated: 1, outrankedBy: [{ feed: 3, rows: 1 }] });
    expect(await priceCounts(catalog)).toEqual({ 1: 3 });
  });

  test('of two sources under one time, the greater key wins', () =>
    inAnyOrder(
      store,
      [delta(1, [{ sku: 'A', successor: 'B' }], 'Zeta'), delta(1, [{ sku: 'A', successor: 'C' }], 'acme')],
      async (catalog) => expect((await catalog.resolve('A')).latest).toEqual(['B']),
    ));

  test('a file that is read again with other options replaces its earlier reading, each time', async () => {
    const catalog = await store.open();
    const read = (decimal) => catalog.import(fileOf('sku,price\nA,"1,234"\n', 'a.csv'), { asOf: day(1), decimal });
    let earlier = null;
    for (const [decimal, price] of [
      ['point', '1234'],
      ['comma', '1.234'],
      ['point', '1234'],
    ]) {
      const report = await read(decimal);
      expect(report).toMatchObject({ run: 'first', replaces: earlier });
      expect(await productOf(catalog, 'A')).toMatchObject({ price, id: 1 });
      earlier = report.feed;
    }
    expect(await statesOf(catalog)).toEqual(['undone', 'undone', 'finished']);
  });

  test('what only the earlier reading made, or dropped, is taken back', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, [{ sku: 'A' }])]);
    const read = (options) => catalog.importRecords([{ sku: 'B' }], { source: 'acme', asOf: day(2), ...options });
    const statesNow = async () =>
      (await catalog.resolveMany(['A', 'B', 'X-B'])).map(({ state, matchedBy }) =>
        matchedBy === 'sku' ? state : 'unknown',
      );

    await read({ full: true });
    expect(await statesNow()).toEqual(['discontinued', 'active', 'unknown']);
    await read({});
    expect(await statesNow()).toEqual(['active', 'active', 'unknown']);
    await read({ prefix: 'X-' });
    expect(await statesNow()).toEqual(['active', 'unknown', 'active']);
  });
});
