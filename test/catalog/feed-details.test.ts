// What the store keeps of a feed: its report, options, rejected rows and changes.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { fileOf, scratchPath } from '../support/files.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { parts } from './parts.ts';
import { killAfterItems } from './watched-store.ts';

const CSV = 'sku;price;successor\nA;1,5;B\nBad;abc;\nA;2,5;\nWorse;x;\n';
const OPTIONS = { source: 'acme', asOf: day(1), decimal: 'comma', prefix: 'X-' } as const;

forEachStore((store) => {
  test('another process reads the report, the options and the rejected rows', async () => {
    const [url, rejects, later] = [await store.url(), scratchPath('rejects.csv'), scratchPath('later.csv')];
    const report = await (await store.open(url)).import(fileOf(CSV, 'a.csv'), { ...OPTIONS, rejects });
    expect(report).toMatchObject({ rejected: 2, noticeCounts: { contradiction: 1 } });

    const catalog = await store.open(url);
    const details = await catalog.feed(report.feed, { rejects: later });
    expect(details).toMatchObject({ ...(await catalog.feeds())[0], options: { decimal: 'comma', prefix: 'X-' } });
    expect({ ...details.report, usage: null }).toEqual({ ...report, usage: null, rejectsFiles: [later] });
    expect(readFileSync(later, 'utf8')).toBe(readFileSync(rejects, 'utf8'));
    expect((await collect(catalog.feedRejects(report.feed))).join('')).toBe(readFileSync(rejects, 'utf8'));
    await expect(catalog.feed(99)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });

  test('every rejected row is kept, though the import asked for no file', async () => {
    const catalog = await store.open();
    const { feed } = await importFeed(catalog, delta(1, [...parts(1500, { price: 'abc' }), { sku: 'A' }]));
    const rejects = scratchPath('rejects.jsonl');
    expect((await catalog.feed(feed, { rejects })).report.rejections).toHaveLength(100);
    expect(readFileSync(rejects, 'utf8').match(/"P\d+"/g)).toEqual(parts(1500).map(({ sku }) => `"${sku}"`));
  });

  test('the changes are those that the feed made then, whatever came later', async () => {
    const catalog = await importFeeds(await store.open(), [
      full(1, [
        { sku: 'A', price: 7 },
        { sku: 'B', price: 1 },
        { sku: 'Same', price: 1 },
      ]),
      full(2, [
        { sku: 'C', price: 2 },
        { sku: 'A', price: 9 },
        { sku: 'Same', price: 1 },
      ]),
      delta(3, [{ sku: 'A', price: 11 }]),
    ]);
    expect(await collect(catalog.feedChanges(2))).toEqual([
      { sku: 'A', field: 'price', from: '7', to: '9' },
      { sku: 'B', field: 'status', from: 'active', to: 'discontinued' },
      { sku: 'C', field: 'price', from: null, to: '2' },
      { sku: 'C', field: 'status', from: null, to: 'active' },
    ]);
  });

  test('a held feed has its objections, and the changes that it would make now', async () => {
    const catalog = await importFeeds(await store.open(), [delta(1, parts(12, { price: 5 }))]);
    const { feed, guard } = await importFeed(catalog, delta(2, parts(12, { price: 0 })));
    await importFeed(catalog, delta(3, parts(1, { price: 6 })));

    expect(await catalog.feed(feed)).toMatchObject({ state: 'held', report: { held: true, guard } });
    const changes = await collect(catalog.feedChanges(feed));
    expect(changes).toHaveLength(11);
    expect(changes[0]).toEqual({ sku: 'P1', field: 'price', from: '5', to: '0' });
  });

  test('an interrupted feed has its changes once it is finished, each once', async () => {
    const url = await store.url();
    const catalog = await importFeeds(await store.open(url), [full(1, parts(8, { price: 1 }))]);
    await killAfterItems(url, 4, (dying) => importFeed(dying, full(2, parts(8, { price: 2 }))));
    await expect(collect(catalog.feedChanges(2))).rejects.toMatchObject({ code: 'FEED_CLOSED' });

    await catalog.finish(2);
    expect(await collect(catalog.feedChanges(2))).toEqual(parts(8, { field: 'price', from: '1', to: '2' }));
  });

  test('a feed in shards has the changes and rejected rows of them all', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, parts(8, { price: 1 }))]);
    const feed = full(2, [...parts(8, { price: 2 }), ...parts(6, { price: 'abc' }, 'Bad')]);
    for (const shard of ['2/2', '1/2']) await importFeed(catalog, feed, { shard });

    expect(await catalog.feed(2)).toMatchObject({ report: { rows: 14, updated: 8, rejected: 6 } });
    const changes = await collect(catalog.feedChanges(2));
    expect(changes.map(({ sku }) => sku).sort()).toEqual(parts(8).map(({ sku }) => sku));
    expect((await collect(catalog.feedRejects(2))).join('').match(/"Bad\d"/g)).toHaveLength(6);
  });

  test('the list of feeds can be cut to one source, and to the newest', async () => {
    const sources = ['acme', 'bolt', 'Acme', 'acme', 'bolt'];
    const catalog = await importFeeds(
      await store.open(),
      sources.map((source, n) => delta(n + 1, parts(1), source)),
    );
    const numbers = async (options) => (await catalog.feeds(options)).map(({ feed }) => feed);
    expect(await numbers({ source: 'ACME' })).toEqual([1, 3, 4]);
    expect(await numbers({ limit: 2 })).toEqual([4, 5]);
    expect(await numbers({ source: 'acme', limit: 2 })).toEqual([3, 4]);
    expect(await numbers({ source: 'nobody' })).toEqual([]);
  });
});
