import { expect, test } from 'vitest';
import { inAnyOrder } from '../support/any-order.ts';
import { type DatedFeed, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { fileOf } from '../support/files.ts';
import { forEachStore } from '../support/stores.ts';

const aToB = delta(1, [{ sku: 'A', successor: 'B' }]);

const LATEST_OF_A: [title: string, feeds: DatedFeed[], latest: string[]][] = [
  ['either arrow parts a chain, and a dangling one is ignored', [delta(1, [{ chain: '<- A -> B <- C ->' }])], ['C']],
  [
    'a chain never says where it ends',
    [delta(1, [{ chain: 'B <- C' }]), delta(2, [{ sku: 'B', chain: 'A <- B' }])],
    ['C'],
  ],
  ["a chain without the row's own SKU gives its predecessors", [delta(1, [{ sku: 'C', chain: 'A <- B' }])], ['C']],
  [
    'links add up, whichever column gives them',
    [delta(1, [{ sku: 'A', successor: 'B' }, { sku: 'C', predecessor: 'A' }, { chain: 'A <- D' }])],
    ['B', 'C', 'D'],
  ],
  [
    "another source's newer link replaces a split",
    [delta(1, [{ sku: 'A', successor: 'B; C' }]), delta(2, [{ sku: 'D', predecessor: 'A' }], 'bolt')],
    ['D'],
  ],
  ['a link to itself is a blank', [aToB, delta(2, [{ sku: 'A', successor: 'a' }])], ['B']],
  [
    '"empty" beside a link adds up to that link',
    [
      delta(1, [
        { sku: 'A', successor: 'B' },
        { sku: 'A', successor: null },
      ]),
    ],
    ['B'],
  ],
  ["a full feed's blank successor withdraws the link", [aToB, full(2, [{ sku: 'A', successor: '' }])], ['A']],
  ["any succession column stands for the product's own links", [aToB, full(2, [{ sku: 'A', predecessor: '' }])], ['A']],
  [
    'a full feed leaves the links that lead to a listed product',
    [aToB, full(2, [{ sku: 'B', predecessor: '' }])],
    ['B'],
  ],
  ['a full feed without a succession column leaves links', [aToB, full(2, [{ sku: 'A', name: 'Pump' }])], ['B']],
  ["a full feed leaves another source's links", [aToB, full(2, [{ sku: 'A', successor: '' }], 'bolt')], ['B']],
  [
    'a full feed does not withdraw what its earlier line linked',
    [
      aToB,
      full(2, [
        { sku: 'C', predecessor: 'A' },
        { sku: 'A', predecessor: '' },
      ]),
    ],
    ['C'],
  ],
];

forEachStore((store) => {
  test.for(LATEST_OF_A)('%s', ([, feeds, latest]) =>
    inAnyOrder(store, feeds, async (catalog) => expect((await catalog.resolve('A')).latest).toEqual(latest)),
  );

  test('a SKU whose only link is removed is unknown again', () =>
    inAnyOrder(store, [aToB, delta(2, [{ sku: 'A', successor: null }])], async (catalog) => {
      expect((await catalog.resolve('B')).state).toBe('unknown');
      expect(await catalog.stats()).toMatchObject({ mentioned: 0, links: 0 });
    }));

  test('a chain may be read newest first, and the report shows a link as it was understood', async () => {
    const catalog = await store.open();
    const report = await importFeed(catalog, delta(1, [{ sku: 'B', chain: 'B <- A' }]), { chainOrder: 'newest-first' });
    expect(report.sampleLink).toEqual({ old: 'A', new: 'B' });
    expect((await catalog.resolve('A')).current).toEqual(['B']);
  });

  test('the report names a replaced link', async () => {
    const catalog = await importFeeds(await store.open(), [delta(1, [{ sku: 'A', successor: 'B-77' }])]);
    const { notices } = await importFeed(catalog, delta(2, [{ sku: 'A', successor: 'C-88' }]));
    expect(notices).toMatchObject([
      { kind: 'link-replaced', sku: 'A', line: 1, message: expect.stringContaining('B-77') },
    ]);
  });

  test('a link that is stated again, or that is too old to win, replaces nothing', async () => {
    const split = [
      { sku: 'A', successor: 'B' },
      { sku: 'A', successor: 'C' },
    ];
    const catalog = await importFeeds(await store.open(), [delta(2, split)]);
    expect((await importFeed(catalog, delta(3, split))).notices).toEqual([]);
    expect((await importFeed(catalog, delta(1, [{ sku: 'A', successor: 'D' }]))).notices).toEqual([]);
  });

  test('a link that closes a loop is kept, and the loop is named', async () => {
    const catalog = await importFeeds(await store.open(), [
      delta(1, [{ chain: 'K1 <- K2 <- K3' }]),
      delta(2, [{ sku: 'K3', successor: 'K2' }]),
    ]);
    expect(await catalog.show('K1')).toMatchObject({ current: ['K3'], latest: ['K2', 'K3'], loops: [['K2', 'K3']] });
  });

  test('a link from a part to itself is left out, with a note', async () => {
    const catalog = await store.open();
    const report = await catalog.import(fileOf('sku,successor\nK0,K1\nK1,K1\n', 'links.csv'));
    expect(report).toMatchObject({ rejected: 0, notices: [{ kind: 'self-link', sku: 'K1', line: 3 }] });
    expect(await catalog.resolve('K1')).toMatchObject({ successors: [], loops: [] });
  });
});
