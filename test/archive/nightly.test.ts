// A night skips the rows that it repeats, so a stored stamp may be older than the truth. The archive needs the truth.
import { expect, test } from 'vitest';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';
import { listed } from './parts.ts';

const ROWS = [
  { sku: 'OLD', name: 'Pump', price: 7, status: 'discontinued' },
  { sku: 'NEW', name: 'New pump', price: 9, status: 'active' },
];

forEachStore((store) => {
  test('a discontinued product that is listed every night is not old, though its rows were skipped', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, ROWS)]);
    expect(await importFeed(catalog, full(9, ROWS))).toMatchObject({ written: 0 });
    expect(await catalog.archive({ before: day(9) })).toMatchObject({ archived: 0 });
    expect(await catalog.archive({ before: day(10) })).toMatchObject({ sample: ['OLD'] });
  });

  test('a dropped product is as old as the last night that listed it', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, ROWS), full(5, ROWS), full(9, ROWS.slice(1))]);
    expect(await catalog.archive({ before: day(5) })).toMatchObject({ archived: 0 });
    expect(await catalog.archive({ before: day(6) })).toMatchObject({ sample: ['OLD'] });
  });

  test("an archived product comes back with the next night's unchanged row", async () => {
    const catalog = await importFeeds(await store.open(), [full(1, ROWS), full(2, ROWS)]);
    const before = await catalog.resolve('OLD');
    expect(await catalog.archive({ before: day(3) })).toMatchObject({ sample: ['OLD'] });

    expect(await importFeed(catalog, full(3, ROWS))).toMatchObject({ updated: 1, unchanged: 1 });
    expect(await catalog.resolve('OLD')).toEqual(before);
    expect(await listed(catalog, { archived: true })).toEqual([]);
  });

  test('one that the nights no longer list stays archived', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, ROWS), full(2, ROWS.slice(1))]);
    await catalog.archive({ before: day(3) });
    await importFeeds(catalog, [full(3, ROWS.slice(1)), full(4, [{ sku: 'NEW', type: 'kit' }])]);
    expect(await listed(catalog, { archived: true })).toEqual(['OLD']);
  });

  test('an undo reaches into the archive', async () => {
    const catalog = await importFeeds(await store.open(), [
      delta(1, ROWS),
      delta(
        2,
        ['OLD', 'FOREIGN'].map((sku) => ({ sku, name: 'Wrong', status: 'discontinued' })),
      ),
    ]);
    expect(await catalog.archive({ before: day(3) })).toMatchObject({ archived: 2 });

    expect(await catalog.undo(2)).toMatchObject({ removed: 1, updated: 1 });
    expect(await catalog.resolveMany(['OLD', 'FOREIGN'])).toMatchObject([
      { product: { name: 'Pump', price: '7' } },
      { state: 'unknown' },
    ]);
    expect(await catalog.check()).toMatchObject({ ok: true });
  });
});
