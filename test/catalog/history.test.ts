import { expect, test } from 'vitest';
import type { Catalog } from '../../src/index.ts';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';
import { parts } from './parts.ts';
import { killAfterItems } from './watched-store.ts';

async function pricesOf(catalog: Catalog, sku: string): Promise<string[]> {
  const changes = (await catalog.history(sku)).filter(({ field }) => field === 'price');
  return changes.map(({ feed, undo, from, to }) => `${undo ? 'undo ' : ''}${feed}: ${from} > ${to}`);
}

forEachStore((store) => {
  test('a number has the changes of what the catalog showed, newest first', async () => {
    const catalog = await importFeeds(await store.open(), [
      full(1, [{ sku: 'A', price: 7 }]),
      full(2, [{ sku: 'A', price: 7 }]),
      delta(4, [{ sku: 'A', price: 9 }], 'bolt'),
      delta(3, [{ sku: 'A', price: 8 }]),
      full(5, [{ sku: 'B', price: 1 }]),
    ]);
    const by = (feed: number, source: string, n: number) => ({
      sku: 'A',
      cause: 'feed',
      feed,
      source,
      asOf: day(n),
      undo: false,
      by: null,
      at: expect.any(String),
    });
    expect(await catalog.history(' a')).toEqual([
      { field: 'status', from: 'active', to: 'discontinued', ...by(5, 'acme', 5) },
      { field: 'offer:acme:price', from: '7', to: '8', ...by(4, 'acme', 3) },
      { field: 'price', from: '7', to: '9', ...by(3, 'bolt', 4) },
      { field: 'price', from: null, to: '7', ...by(1, 'acme', 1) },
      { field: 'status', from: null, to: 'active', ...by(1, 'acme', 1) },
    ]);
    expect(await catalog.history('Unknown')).toEqual([]);
  });

  test('an undo is a change of its own, even where it removes the product', async () => {
    const catalog = await importFeeds(await store.open(), [
      delta(1, parts(1, { price: 1 })),
      delta(2, parts(2, { price: 2 })),
    ]);
    await catalog.undo(2);
    expect(await pricesOf(catalog, 'P0')).toEqual(['undo 2: 2 > 1', '2: 1 > 2', '1: null > 1']);
    expect(await pricesOf(catalog, 'P1')).toEqual(['undo 2: 2 > null', '2: null > 2']);
  });

  test('a change is found whichever shard made it', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, parts(6, { price: 1 }))]);
    for (const shard of ['3/3', '1/3', '2/3']) await importFeed(catalog, full(2, parts(6, { price: 2 })), { shard });
    for (const { sku } of parts(6)) expect(await pricesOf(catalog, `${sku}`)).toEqual(['2: 1 > 2', '1: null > 1']);
  });

  test('what an interrupted feed changed is there once, though another feed came before it was finished', async () => {
    const url = await store.url();
    const catalog = await importFeeds(await store.open(url), [delta(1, parts(6, { price: 1 }))]);
    await killAfterItems(url, 2, (dying) => importFeed(dying, delta(2, parts(6, { price: 2 }))));
    await importFeed(catalog, delta(3, parts(1, { price: 3 })));
    await catalog.finish(2);

    expect(await pricesOf(catalog, 'P0')).toEqual(['3: 2 > 3', '2: 1 > 2', '1: null > 1']);
    for (const sku of ['P1', 'P5']) expect(await pricesOf(catalog, sku)).toEqual(['2: 1 > 2', '1: null > 1']);
  });

  test('a held feed has no part in it until it is finished, and then comes first', async () => {
    const catalog = await importFeeds(await store.open(), [delta(1, parts(11, { price: 5 }))]);
    const { feed } = await importFeed(catalog, delta(3, parts(11, { price: 0 })));
    await importFeed(catalog, delta(2, parts(1, { price: 6 })));
    expect(await pricesOf(catalog, 'P0')).toEqual(['3: 5 > 6', '1: null > 5']);

    await catalog.finish(feed);
    expect(await pricesOf(catalog, 'P0')).toEqual(['2: 6 > 0', '3: 5 > 6', '1: null > 5']);
  });
});
