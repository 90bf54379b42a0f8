import { expect, test } from 'vitest';
import { inAnyOrder } from '../support/any-order.ts';
import { type DatedFeed, day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { feedFile } from '../support/feed-files.ts';
import { forEachStore } from '../support/stores.ts';

const A = [{ sku: 'A', name: 'Pump' }];
const B = [{ sku: 'B', name: 'Valve' }];

const STATE_OF_A: [title: string, feeds: DatedFeed[], state: string][] = [
  ['a newer full feed drops what it lacks', [full(1, A), full(2, B)], 'discontinued'],
  ['it drops what a delta brought, too', [delta(1, A), full(2, B)], 'discontinued'],
  ['a newer row brings a dropped product back', [full(1, A), full(2, B), delta(3, A)], 'active'],
  ['a delta of the same time is not dropped', [delta(1, A), full(1, B)], 'active'],
  ["a full feed leaves another source's products", [full(1, A), full(2, B, 'bolt')], 'active'],
  ['a product stays while one source carries it', [full(1, A), full(2, A, 'bolt'), full(3, B)], 'active'],
  [
    'it goes when all have dropped it',
    [full(1, A), full(2, A, 'bolt'), full(3, B), full(4, B, 'bolt')],
    'discontinued',
  ],
  [
    'a source that only sends deltas keeps nothing alive',
    [full(1, A), full(2, B), delta(3, A, 'bolt')],
    'discontinued',
  ],
  [
    'a delta of a source that once sent a full feed does',
    [full(1, B, 'bolt'), full(2, A), full(3, B), delta(4, A, 'bolt')],
    'active',
  ],
  ['a stock delta revives nothing', [full(1, A), full(2, B), delta(3, [{ sku: 'A', quantity: 5 }])], 'discontinued'],
  ['a product known only by its stock is not dropped', [delta(1, [{ sku: 'A', quantity: 5 }]), full(2, B)], 'active'],
  ['a full feed of only stock drops nothing', [full(1, A), full(2, [{ sku: 'B', quantity: 5 }])], 'active'],
  ['a full feed of only links drops nothing', [full(1, A), full(2, [{ predecessor: 'X', successor: 'Y' }])], 'active'],
  [
    'being named in a link is not being listed',
    [full(1, A), full(2, [{ sku: 'B', predecessor: 'A' }])],
    'discontinued',
  ],
  [
    'a stated status outlasts a listing',
    [delta(1, [{ sku: 'A', status: 'discontinued' }]), full(2, A)],
    'discontinued',
  ],
  [
    'a stated "active" does not outlast a drop',
    [full(1, [{ sku: 'A', status: 'active' }]), full(2, B)],
    'discontinued',
  ],
  ['a rejected row creates no product', [full(1, [{ sku: 'A', price: 'abc' }, ...B])], 'unknown'],
];

forEachStore((store) => {
  test.for(STATE_OF_A)('%s', ([, feeds, state]) =>
    inAnyOrder(store, feeds, async (catalog) => expect((await catalog.resolve('A')).state).toBe(state)),
  );

  test('a dropped product keeps its fields and still resolves, and is counted once', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, [{ sku: 'A', name: 'Pump', successor: 'B' }])]);
    const next = [{ sku: 'B', name: 'Valve', successor: '' }];
    expect(await importFeed(catalog, full(2, next))).toMatchObject({ delisted: 1, held: false, guard: null });
    expect(await catalog.show('A')).toMatchObject({ product: { name: 'Pump' }, current: ['B'], droppedBy: ['acme'] });
    expect(await importFeed(catalog, full(3, next))).toMatchObject({ delisted: 0 });
  });

  test('a header with no rows is an empty feed', async () => {
    const catalog = await importFeeds(await store.open(), [full(1, A)]);
    const file = await feedFile('empty.csv', 'sku,name\n');
    expect(await catalog.import([file], { source: 'acme', full: true, asOf: day(2) })).toMatchObject({
      rows: 0,
      delisted: 1,
    });
    expect((await catalog.resolve('A')).state).toBe('discontinued');
  });
});
