import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { ImportProgress } from '../../src/index.ts';
import { day, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { feedFile } from '../support/feed-files.ts';
import { forEachStore } from '../support/stores.ts';
import { exported, parts, priceCounts, statesOf } from './parts.ts';
import { killAfterItems, openWatched } from './watched-store.ts';

const FULL = { source: 'acme', full: true };

forEachStore((store) => {
  test('a feed that breaks off leaves only its line, even with force', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, parts(2, { name: 'Pump' }))]);
    const before = [await exported(catalog), await catalog.feeds()];
    const file = await feedFile('cut.csv', 'sku,name\nP0,New pump\nNew,Hose\nP1,"Val');
    const importing = catalog.import([file], { ...FULL, force: true, asOf: day(2) });
    await expect(importing).rejects.toMatchObject({ code: 'FEED_BROKEN', line: 4 });
    const feeds = await catalog.feeds();
    expect(feeds.pop().state).toBe('failed');
    expect([await exported(catalog), feeds]).toEqual(before);
  });

  test('so does a feed that is cancelled while it is read', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, parts(2, { price: 1 }))]);
    const before = [await exported(catalog), await catalog.feeds()];
    const controller = new AbortController();
    const rows = [...parts(5, { price: 2 }), { sku: 'Bad', price: 'abc' }];
    const importing = catalog.importRecords(rows, { signal: controller.signal, onRejected: () => controller.abort() });
    await expect(importing).rejects.toMatchObject({ code: 'ABORTED' });
    expect([await exported(catalog), await catalog.feeds()]).toEqual(before);
  });

  test('a file that is overwritten while it is read changes nothing, and the original then goes in whole', async () => {
    // The padding makes even a few rows take several reads.
    const count = store.scaled(1000);
    const padding = ' '.repeat(3_000_000 / count);
    const csvAt = (price: number) =>
      ['sku,price', ...parts(count).map(({ sku }) => `${sku},${price}${padding}`), ''].join('\n');
    const file = await feedFile('prices.csv', csvAt(11));
    const catalog = await store.open();
    await catalog.create();

    const onOpened = () => writeFileSync(file, csvAt(99), { flag: 'r+' });
    const importing = catalog.import(file, { asOf: day(1), onOpened });
    await expect(importing).rejects.toMatchObject({ message: expect.stringContaining('changed') });
    expect(await priceCounts(catalog)).toEqual({});

    writeFileSync(file, csvAt(11));
    expect(await catalog.import(file, { asOf: day(1) })).toMatchObject({ run: 'first', created: count });
    expect(await priceCounts(catalog)).toEqual({ 11: count });
  });

  test('a feed that is cancelled while it is written counts what is in, and in the end all of its rows', async () => {
    const catalog = await openWatched(await store.url(), { pace: { writes: 2, atOnce: 1 } });
    const rows = parts(20, { price: 1 });
    const controller = new AbortController();
    const onProgress = ({ phase, rows }: ImportProgress) => phase === 'rows' && rows > 0 && controller.abort();
    const importing = catalog.importRecords(rows, { ...FULL, signal: controller.signal, onProgress });
    await expect(importing).rejects.toMatchObject({ code: 'ABORTED' });

    const live = (await exported(catalog)).length;
    expect(live).toBeGreaterThan(0);
    expect(live).toBeLessThan(20);
    const [begun] = await catalog.feeds();
    expect(begun).toMatchObject({ state: 'unfinished', rows: live, created: live, finishedAt: null });
    expect(await catalog.check()).toMatchObject({ ok: true, unfinishedFeeds: [begun.feed] });

    const counts = { feed: begun.feed, asOf: begun.asOf, rows: 20, created: 20, unchanged: 0 };
    expect(await catalog.importRecords(rows, FULL)).toMatchObject({ ...counts, run: 'continued' });
    expect(await catalog.feeds()).toMatchObject([{ ...counts, state: 'finished' }]);
  });

  test('an importer that dies without a word ends with the counts of one that did not', async () => {
    const first = full(1, parts(8, { price: 1 }));
    const rows = [...parts(5, { price: 2 }), { sku: 'P5', price: 1 }, { sku: 'P6', price: 'abc' }];
    const second = full(2, [...rows, ...parts(3, { price: 1 }, 'New')]);
    const counts = { rows: 10, created: 3, updated: 5, unchanged: 1, outranked: 0, rejected: 1, delisted: 1 };
    for (const items of [4, 0, 8].slice(0, store.scaled(3))) {
      const url = await store.url();
      const catalog = await importFeeds(await store.open(url), [first]);
      await killAfterItems(url, items, (dying) => importFeed(dying, second));
      expect(await statesOf(catalog)).toEqual(['finished', 'unfinished']);
      expect(await importFeed(catalog, second)).toMatchObject({ ...counts, run: 'continued' });
      expect((await catalog.feeds())[1]).toMatchObject({ ...counts, state: 'finished' });
    }
  });

  test("another source's, or other rows, do not continue an unfinished feed", async () => {
    const url = await store.url();
    await killAfterItems(url, 2, (dying) => dying.importRecords(parts(6, { price: 1 }), { source: 'acme' }));
    const catalog = await store.open(url);
    expect((await catalog.importRecords(parts(6, { price: 1 }), { source: 'bolt' })).run).toBe('first');
    expect((await catalog.importRecords(parts(6, { price: 2 }), { source: 'acme' })).run).toBe('first');
  });
});
