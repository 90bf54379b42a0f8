// The guard judges a feed by what the feeds before it will have written, however far those have got.
import { expect, test } from 'vitest';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';
import { exported, parts, priceCounts, statesOf } from './parts.ts';
import { killAfterItems, openWatched } from './watched-store.ts';

const LIST = parts(100, { price: 10 });

forEachStore((store) => {
  async function killedEarly() {
    const url = await store.url();
    await killAfterItems(url, 2, (dying) => importFeed(dying, full(1, LIST)));
    return store.open(url);
  }

  test.for([
    ['a cut file', full(2, LIST.slice(0, 5)), { kind: 'drop', affected: 95, total: 100 }],
    ['a list in cents', full(2, parts(100, { price: 1000 })), { kind: 'price', affected: 100, total: 100 }],
    ["another source's delta in cents", delta(2, parts(50, { price: 1000 }), 'bolt'), { kind: 'price', affected: 50 }],
  ] as const)('%s is held after a first import that was killed', async ([, feed, reason]) => {
    const catalog = await killedEarly();
    const expected = { held: true, guard: { reasons: [reason] } };
    expect(await importFeed(catalog, feed, { dryRun: true })).toMatchObject(expected);
    expect(await importFeed(catalog, feed)).toMatchObject(expected);
    expect(await exported(catalog)).toHaveLength(2);
    await catalog.finish(1);
    expect(await priceCounts(catalog)).toEqual({ 10: 100 });
  });

  test('a sound next night is not held there, and its dry run counts only its own change', async () => {
    const catalog = await killedEarly();
    const night = full(2, LIST.with(50, { sku: 'P50', price: 11 }));
    const expected = { held: false, created: 0, updated: 1, unchanged: 99 };
    expect(await importFeed(catalog, night, { dryRun: true })).toMatchObject(expected);
    expect(await importFeed(catalog, night)).toMatchObject(expected);
  });

  test('the right prices are not held while the undo of the wrong ones is half done', async () => {
    const url = await store.url();
    const catalog = await importFeeds(await store.open(url), [full(1, LIST), full(2, parts(100, { price: 1000 }))]);
    await killAfterItems(url, 2, (dying) => dying.undo(2));
    expect(await importFeed(catalog, full(3, LIST), { dryRun: true })).toMatchObject({ held: false, updated: 0 });
  });

  test('a feed that another of its source overtakes after the guard is judged again', async () => {
    const url = await store.url();
    const other = await store.open(url);
    let overtaking: Promise<unknown> | undefined;
    const slow = await openWatched(url, {
      before(method, [kind]) {
        if (method === 'putRecord' && kind === 'page') overtaking ??= importFeed(other, full(1, LIST));
        return overtaking;
      },
    });
    expect(await importFeed(slow, full(2, LIST.slice(0, 5)))).toMatchObject({ feed: 2, held: true });
    expect(await statesOf(other)).toEqual(['finished', 'held']);
  });
});
