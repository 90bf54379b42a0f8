import { expect, test } from 'vitest';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';
import { exported, parts, priceCounts } from './parts.ts';

forEachStore((store) => {
  async function filled() {
    const catalog = await store.open(':memory:');
    const options = { source: 'acme', full: true, asOf: '2025-02-01' };
    await catalog.importRecords(
      [
        { sku: 'A', price: '9', chain: 'A <- B <- C' },
        { sku: 'C', quantity: 2 },
      ],
      options,
    );
    await catalog.ids.sequence('invoice', { block: 10, prefetch: false }).next();
    return catalog;
  }

  test('a copy has the same products, feeds and sequences, and ranks later feeds as the original would', async () => {
    const [original, url] = [await filled(), await store.url()];
    expect(await original.copy(url)).toMatchObject({ products: 2, feeds: 1, sequences: 2 });

    const copy = await store.open(url);
    expect(await exported(copy)).toEqual(await exported(original));
    expect(await copy.feeds()).toEqual(await original.feeds());
    expect(await copy.ids.sequence('invoice', { prefetch: false }).next()).toBe(11);

    await copy.importRecords(
      [
        { sku: 'A', price: '7' },
        { sku: 'Z', price: '1' },
      ],
      { source: 'acme', asOf: '2025-01-01' },
    );
    expect(await exported(copy)).toMatchObject([
      { price: '9' },
      { sku: 'C' },
      { sku: 'Z', id: 3, status: 'discontinued' },
    ]);
    expect((await copy.check()).ok).toBe(true);
  });

  test('a copy keeps the feeds themselves, so that it can undo, finish and skip as the original would', async () => {
    const [original, url] = [await store.open(':memory:'), await store.url()];
    await original.settings({ keep: '3w' });
    await importFeeds(original, [full(1, parts(14, { price: 1 })), full(2, parts(15, { price: 2 }))]);
    const held = await importFeed(original, delta(4, parts(12, { price: 0 })));
    await original.copy(url);

    const copy = await store.open(url);
    const kept = (catalog) => Promise.all([catalog.settings(), catalog.feed(2), catalog.history('P0')]);
    expect(await kept(copy)).toEqual(await kept(original));
    expect(await copy.undo(2)).toMatchObject({ removed: 1, updated: 14 });
    expect(await importFeed(copy, full(3, parts(14, { price: 1 })))).toMatchObject({ unchanged: 14 });
    await copy.finish(held.feed);
    expect(await priceCounts(copy)).toEqual({ 0: 12, 1: 2 });
    expect(await priceCounts(original)).toEqual({ 2: 15 });
  });

  test('a store that holds a catalog is refused as a target, and keeps it', async () => {
    const url = await store.url();
    const other = await store.open(url);
    await other.importRecords([{ sku: 'X' }]);
    await expect((await filled()).copy(url)).rejects.toMatchObject({ code: 'STORE_NOT_EMPTY' });
    expect(await exported(await store.open(url))).toMatchObject([{ sku: 'X' }]);
  });

  test('half a copy cannot be used, and running it again completes it', async () => {
    const [original, url] = [await filled(), await store.url()];
    const onProgress = () => {
      throw new Error('killed');
    };
    await expect(original.copy(url, { onProgress })).rejects.toThrow('killed');
    await expect(store.open(url)).rejects.toThrow(/copy .* is not finished/);

    await original.importRecords([{ sku: 'A', name: 'Pump' }]);
    await original.copy(url);
    expect(await exported(await store.open(url))).toEqual(await exported(original));
  });
});
