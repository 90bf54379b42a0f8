import { expect, test } from 'vitest';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';
import { exported, parts, priceCounts, productOf, statesOf } from './parts.ts';
import { killAfterItems, openCounted } from './watched-store.ts';

const FIRST = full(1, parts(14, { price: 1 }));

forEachStore((store) => {
  /** Feed 2 would raise all prices but one, and drop that product. */
  async function halfImported() {
    const url = await store.url();
    const catalog = await importFeeds(await store.open(url), [FIRST]);
    await killAfterItems(url, 4, (dying) => importFeed(dying, full(2, parts(13, { price: 2 })), { force: true }));
    expect(await priceCounts(catalog)).toEqual({ 1: 10, 2: 4 });
    return { url, catalog };
  }

  test('a held feed goes in under its first time, so that newer feeds still win', async () => {
    const catalog = await importFeeds(await store.open(), [FIRST]);
    const { feed } = await importFeed(catalog, full(2, parts(2, { price: 2 })));
    await importFeed(
      catalog,
      delta(3, [
        { sku: 'P0', price: 3 },
        { sku: 'P13', price: 3 },
      ]),
    );

    const summary = await catalog.finish(feed);
    expect(summary).toMatchObject({ feed, state: 'finished', asOf: day(2), updated: 1, outranked: 1, delisted: 11 });
    expect(await priceCounts(catalog)).toEqual({ 1: 11, 2: 1, 3: 2 });
    expect(await productOf(catalog, 'P13')).toMatchObject({ status: 'active' });
  });

  test('another process finishes an interrupted feed without its file', async () => {
    const { catalog } = await halfImported();
    expect(await catalog.finish(2)).toMatchObject({ state: 'finished', rows: 13, updated: 13, delisted: 1 });
    expect(await priceCounts(catalog)).toEqual({ 1: 1, 2: 13 });
    expect(await catalog.check()).toMatchObject({ ok: true, unfinishedFeeds: [] });
  });

  test('two that finish it at once count each row once', async () => {
    const { url, catalog } = await halfImported();
    const other = await store.open(url);
    const summary = { state: 'finished', rows: 13, updated: 13, delisted: 1 };
    expect(await Promise.all([catalog.finish(2), other.finish(2)])).toMatchObject([summary, summary]);
    expect(await priceCounts(catalog)).toEqual({ 1: 1, 2: 13 });
  });

  test('the next night finishes it too, though it skips the rows that they share', async () => {
    const { catalog } = await halfImported();
    await importFeed(catalog, full(3, parts(13, { price: 2 })));
    expect(await priceCounts(catalog)).toEqual({ 1: 1, 2: 13 });
    expect(await productOf(catalog, 'P13')).toMatchObject({ status: 'discontinued' });
    expect(await statesOf(catalog)).toEqual(['finished', 'finished', 'finished']);
  });

  test('a finished feed is left as it is, and an undone or unknown one is refused', async () => {
    const { catalog, during } = await openCounted(await store.url());
    await importFeeds(catalog, [delta(1, [{ sku: 'A', price: 1 }]), delta(2, [{ sku: 'A', price: 2 }])]);
    await catalog.undo(2);
    const [summary] = await catalog.feeds();

    expect(await during(() => catalog.finish(1))).toMatchObject({ result: summary, changes: 0 });
    expect(await catalog.finish(1)).toEqual(summary);
    await expect(catalog.finish(2)).rejects.toMatchObject({ code: 'FEED_CLOSED' });
    await expect(catalog.finish(99)).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect(await exported(catalog)).toMatchObject([{ price: '1' }]);
  });
});
