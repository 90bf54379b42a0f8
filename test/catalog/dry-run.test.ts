import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openCatalog } from '../../src/index.ts';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { scratchPath } from '../support/files.ts';
import { randomScenario } from '../support/random-feeds.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

const parts = (count, name = 'Part') => Array.from({ length: count }, (_, n) => ({ sku: `P${n}`, name }));
const outcomeOf = ({ dryRun, usage, ...report }) => report;
const stateOf = async (catalog) => [await collect(catalog.export({ archived: true })), await catalog.feeds()];

forEachStore((store) => {
  test.each([1, 2, 3, 4, 5, 6].slice(0, store.scaled(6)))(
    'random feeds get the real report and change nothing (seed %i)',
    async (seed) => {
      const [first, ...others] = randomScenario(seed).feeds.toReversed();
      const catalog = await importFeeds(await store.open(), [first]);
      for (const feed of others) {
        const before = await stateOf(catalog);
        const rehearsed = await importFeed(catalog, feed, { dryRun: true });
        expect(await stateOf(catalog)).toEqual(before);
        expect(outcomeOf(rehearsed)).toEqual(outcomeOf(await importFeed(catalog, feed)));
      }
    },
  );

  test('the report shows what would be created, updated and dropped, and no id is used up', async () => {
    const catalog = await importFeeds(await store.open(), [
      full(1, [
        { sku: 'A', price: '7' },
        { sku: 'B', price: '1' },
      ]),
    ]);
    const feed = full(2, [
      { sku: 'A', price: '9' },
      { sku: 'C', price: '2' },
    ]);
    expect((await importFeed(catalog, feed, { dryRun: true })).changes).toEqual([
      {
        kind: 'created',
        sku: 'C',
        fields: [
          { field: 'price', from: null, to: '2' },
          { field: 'status', from: null, to: 'active' },
        ],
      },
      { kind: 'updated', sku: 'A', fields: [{ field: 'price', from: '7', to: '9' }] },
      { kind: 'delisted', sku: 'B', fields: [{ field: 'status', from: 'active', to: 'discontinued' }] },
    ]);
    await importFeed(catalog, feed);
    expect((await catalog.resolve('C')).product.id).toBe(3);
  });

  test('the guard gives its verdict, and an archived product stays archived', async () => {
    const catalog = await importFeeds(await store.open(), [
      full(1, [...parts(20), { sku: 'X', status: 'discontinued' }]),
    ]);
    await catalog.archive({ olderThan: '0d' });
    const report = await importFeed(catalog, full(2, [{ sku: 'X', status: 'active' }]), { dryRun: true });
    expect(report).toMatchObject({ updated: 1, held: true, guard: { affected: 20, total: 21 } });
    expect((await catalog.resolve('X')).state).toBe('archived');
  });
});

test('a product whose rows are batches apart is created once, and a missing store stays missing', async () => {
  const path = scratchPath('catalog.db');
  const catalog = await openCatalog(path);
  const report = await importFeed(catalog, delta(1, [...parts(3000), ...parts(3000, 'Renamed')]), { dryRun: true });
  await catalog.close();
  expect(report).toMatchObject({ created: 3000, updated: 3000, dryRun: true });
  expect(existsSync(path)).toBe(false);
});
