import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { Journal } from '../../src/catalog/journal/journal.ts';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { scratchPath } from '../support/files.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { HOUR, setClock } from './clock.ts';
import { exported, parts, priceCounts, productOf, statesOf } from './parts.ts';
import { storedSize } from './stored-size.ts';
import { openWatched } from './watched-store.ts';

const CLOSED = { code: 'FEED_CLOSED' };

forEachStore((store) => {
  test('the keep time is 45 days unless set, and every process sees it', async () => {
    const url = await store.url();
    const catalog = await store.open(url);
    await expect(catalog.settings()).rejects.toMatchObject({ code: 'STORE_MISSING' });
    await catalog.create();
    expect(await catalog.settings()).toEqual({ keep: '45d' });

    expect(await catalog.settings({ keep: '36h' })).toEqual({ keep: '36h' });
    for (const keep of ['', '14', 'soon', '-1d']) {
      await expect(catalog.settings({ keep })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
    }
    expect(await (await store.open(url)).settings()).toEqual({ keep: '36h' });
  });

  test("it runs from the import, not from the feed's date, and past it an undo is refused with the reason", async () => {
    setClock(day(100));
    const catalog = await importFeeds(await store.open(), [delta(1, parts(1, { price: 1 }))]);
    expect(await catalog.feeds()).toMatchObject([{ undoUntil: day(145) }]);

    setClock(Date.parse(day(145)) - HOUR);
    expect(await catalog.undo(1, { dryRun: true })).toMatchObject({ removed: 1 });
    setClock(Date.parse(day(145)) + HOUR);
    await expect(catalog.undo(1)).rejects.toMatchObject({ ...CLOSED, message: expect.stringMatching(/45d/) });
    expect(await catalog.feeds()).toMatchObject([{ state: 'finished', undoUntil: null }]);
    expect(await priceCounts(catalog)).toEqual({ 1: 1 });
  });

  test('an expired feed keeps its line and its values, and a longer keep time does not bring it back', async () => {
    setClock(day(1));
    const feed = delta(1, [
      { sku: 'A', price: 1 },
      { sku: 'Bad', price: 'abc' },
    ]);
    const catalog = await importFeeds(await store.open(), [feed]);
    setClock(day(2));
    await catalog.settings({ keep: '1h' });
    await catalog.settings({ keep: '1y' });

    expect(await catalog.feed(1)).toMatchObject({ rows: 2, rejected: 1, options: null, report: null, undoUntil: null });
    await expect(catalog.undo(1)).rejects.toMatchObject(CLOSED);
    await expect(catalog.feed(1, { rejects: scratchPath('rejects.jsonl') })).rejects.toMatchObject(CLOSED);
    await expect(collect(catalog.feedChanges(1))).rejects.toMatchObject(CLOSED);
    expect(await catalog.history('A')).toMatchObject([{ field: 'price', to: '1', feed: 1 }, { field: 'status' }]);
    expect(await importFeed(catalog, feed)).toMatchObject({ run: 'repeated', feed: 1 });
    expect(await exported(catalog)).toMatchObject([{ sku: 'A', price: '1' }]);
  });

  test('an undo falls back on what expired feeds said, and a late feed still loses to them', async () => {
    setClock(day(10));
    const catalog = await importFeeds(await store.open(), [
      full(1, parts(3, { price: 1, successor: 'B' })),
      delta(2, [{ sku: 'P0', name: 'Pump' }]),
      full(4, parts(2, { price: 2, successor: '' })),
      full(6, parts(2, { price: 2, successor: '' })),
    ]);
    const before = await exported(catalog);
    setClock(day(40));
    await catalog.settings({ keep: '14d' });

    const wrong = await importFeed(catalog, full(40, parts(4, { price: 3, name: 'Wrong', successor: 'X' })));
    await catalog.undo(wrong.feed);
    expect(await exported(catalog)).toEqual(before);

    expect(
      await importFeed(
        catalog,
        delta(5, [
          { sku: 'P0', price: 9 },
          { sku: 'Late', price: 1 },
        ]),
      ),
    ).toMatchObject({ outranked: 1 });
    expect(await productOf(catalog, 'P0')).toMatchObject({ price: '2' });
    expect(await productOf(catalog, 'Late')).toMatchObject({ status: 'discontinued' });
  });

  test('a night still writes only what changed, though the last one has expired', async () => {
    setClock(day(1));
    const catalog = await importFeeds(await store.open(), [full(1, parts(5, { price: 1 }))]);
    setClock(day(2));
    await catalog.settings({ keep: '0d' });
    expect(await importFeed(catalog, full(2, parts(6, { price: 1 })))).toMatchObject({ unchanged: 5, written: 1 });
  });

  test('a held feed waits at least 14 days, and is then discarded', async () => {
    setClock(day(2));
    const catalog = await importFeeds(await store.open(), [full(1, parts(14))]);
    const { feed } = await importFeed(catalog, full(2, parts(1)));
    setClock(day(15));
    await catalog.settings({ keep: '1d' });
    expect(await statesOf(catalog)).toEqual(['finished', 'held']);

    setClock(day(17));
    await catalog.settings({ keep: '1d' });
    expect(await statesOf(catalog)).toEqual(['finished', 'expired']);
    await expect(catalog.finish(feed)).rejects.toMatchObject(CLOSED);
    expect(await catalog.stats()).toMatchObject({ active: 14 });
  });

  test('an unfinished feed can be finished however old it is', async () => {
    setClock(day(1));
    const catalog = await store.open();
    await importFeed(catalog, delta(1, parts(8, { price: 1 })), { shard: '1/2' });
    setClock(day(100));
    await catalog.settings({ keep: '1d' });
    await catalog.finish(1);
    expect(await priceCounts(catalog)).toEqual({ 1: 8 });
  });

  test('a shard ends in order if its feed is finished and expires just as it joins', async () => {
    const url = await store.url();
    const catalog = await store.open(url);
    const feed = delta(1, parts(8, { price: 1 }));
    await importFeed(catalog, feed, { shard: '1/2' });
    let expiry: Promise<unknown> | undefined;
    const late = await openWatched(url, {
      before(method, [kind]) {
        if (method !== 'getRecord' || kind !== 'page') return;
        expiry ??= catalog.finish(1).then(() => catalog.settings({ keep: '0d' }));
        return expiry;
      },
    });
    expect(await importFeed(late, feed, { shard: '2/2' })).toMatchObject({ run: 'repeated', feed: 1 });
    expect(await expiry).toEqual({ keep: '0d' });
  });

  test('tiny feeds beside a large base are folded together, within twice the keep time and a day', async () => {
    const url = await store.url();
    const catalog = await store.open(url);
    await catalog.settings({ keep: '4d' });
    setClock(day(0));
    const named = parts(200).map((part) => ({ ...part, name: createHash('sha512').update(part.sku).digest('hex') }));
    await importFeed(catalog, delta(0, named));
    const journal = new Journal(await store.openRaw(url));
    const oldestKept = new Set();
    for (let n = 1; n <= 16; n++) {
      setClock(day(n));
      const { feed } = await importFeed(catalog, delta(n, [{ sku: 'P0', price: n }]));
      const { keptFrom } = (await journal.read()).state;
      expect(feed - keptFrom).toBeLessThanOrEqual(8);
      oldestKept.add(keptFrom);
    }
    expect([...oldestKept]).toEqual([1, 3, 8, 13]);
  });

  test.for([
    { name: 'nights', feedOf: (n: number) => full(n, [...parts(9, { price: 1 }), { sku: 'A', quantity: n }]) },
    { name: 'deltas', feedOf: (n: number) => delta(n, [{ sku: `P${n % 3}`, quantity: n }]) },
  ])('over many $name the store grows by no more than its list of feeds', async ({ feedOf }) => {
    const url = await store.url();
    const catalog = await store.open(url);
    await catalog.settings({ keep: '2d' });
    // The first span must write to every partition of change tags on table storage, since each then gets its fence.
    const span = 12 + store.scaled(12);
    const rows = [];
    for (let n = 1; n <= 2 * span; n++) {
      setClock(day(n));
      await importFeed(catalog, feedOf(n));
      if (n % span === 0) rows.push((await storedSize(store, url)).rows);
    }
    // A feed leaves its line, and the two names by which its file is known again.
    expect(rows[1] - rows[0]).toBeLessThanOrEqual(3 * span);
  });
});
