import { expect, test } from 'vitest';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

const products = ['A', 'B', 'C'].map((sku) => ({ sku, name: sku }));
const FUTURE = '2999-06-01';

forEachStore((store) => {
  const after = async (feeds) => importFeeds(await store.open(), feeds);
  const currentOn = (catalog, days) =>
    Promise.all(days.map(async (at) => (await catalog.resolve('A', { at })).current));

  test.each([
    ['deltas', delta, false],
    ['deltas in the other order', delta, true],
    ['full feeds', full, false],
  ])('until a link counts, the one that it replaces does (%s)', async (_, kind, reversed) => {
    const feeds = [
      kind(1, [...products, { sku: 'A', successor: 'B' }]),
      kind(2, [...products, { sku: 'A', successor: 'C', link_from: FUTURE }]),
    ];
    const catalog = await after(reversed ? feeds.toReversed() : feeds);
    expect(await currentOn(catalog, [undefined, '2999-05-31', FUTURE])).toEqual([['B'], ['B'], ['C']]);
    expect((await catalog.show('A')).family).toMatchObject({
      links: [{ old: 'A', new: 'B', until: '2999-05-31' }],
      upcoming: [{ old: 'A', new: 'C', from: FUTURE }],
    });
    expect((await collect(catalog.export()))[0].links).toEqual([
      {
        successor: 'B',
        link_quantity: 1,
        link_kind: 'or',
        link_from: null,
        link_until: '2999-05-31',
        link_two_way: false,
      },
      { successor: 'C', link_quantity: 1, link_kind: 'or', link_from: FUTURE, link_until: null, link_two_way: false },
    ]);
    expect((await catalog.check()).ok).toBe(true);
  });

  test('the date of a link holds where other rows repeat its chain', async () => {
    const catalog = await after([
      delta(1, [
        { sku: 'A', chain: 'A <- B', link_from: FUTURE },
        { sku: 'B', chain: 'X <- A <- B <- C' },
      ]),
    ]);
    expect(await currentOn(catalog, [undefined, FUTURE])).toEqual([['A'], ['B']]);
  });

  test('a successor that is only announced is mentioned, as it was spelled', async () => {
    const catalog = await after([delta(1, [{ sku: 'A', successor: 'New-1', link_from: FUTURE }])]);
    expect(await catalog.resolve('new-1')).toMatchObject({ sku: 'New-1', state: 'mentioned', predecessors: [] });
  });

  test('a kit is named in the answer, and a two-way link is no loop', async () => {
    const catalog = await after([
      delta(1, [
        ...products,
        { sku: 'A', successor: 'B', link_kind: 'and', link_quantity: 2, link_two_way: true },
        { sku: 'A', successor: 'C', link_kind: 'and' },
      ]),
    ]);
    expect(await catalog.resolve('A')).toMatchObject({
      loops: [],
      kit: [
        { sku: 'B', quantity: 2 },
        { sku: 'C', quantity: 1 },
      ],
    });
    expect(await collect(catalog.problems())).toEqual([]);
  });

  test('a link counts from its first day to its last, both included', async () => {
    const links = [
      { sku: 'A', successor: 'B', link_from: '2021-06-30', link_until: '2021-06-30' },
      { sku: 'A', successor: 'C', link_from: '2021-07-02', link_until: '9999-12-31' },
    ];
    const catalog = await after([delta(1, [...products, ...links])]);
    const days = ['2021-06-29', '2021-06-30', '2021-07-01', '2021-07-02'];
    expect(await currentOn(catalog, days)).toEqual([['A'], ['B'], ['A'], ['C']]);
    expect((await catalog.resolve('A')).product.links.map((link) => link.link_until)).toEqual(['2021-06-30', null]);
  });

  test('a later line takes back that a link runs both ways', async () => {
    const link = { sku: 'A', successor: 'B' };
    const catalog = await after([
      delta(1, [
        { ...link, link_two_way: 'yes' },
        { ...link, link_two_way: 'no' },
      ]),
    ]);
    expect((await catalog.resolve('A')).product.links).toMatchObject([{ successor: 'B', link_two_way: false }]);
  });

  test('problems name mixed kinds, and sources that disagree', async () => {
    const catalog = await after([
      delta(1, [...products, { sku: 'A', successor: 'B' }, { sku: 'B', successor: 'C' }], 'acme'),
      delta(
        2,
        [
          { sku: 'A', successor: 'B', link_kind: 'and' },
          { sku: 'A', successor: 'C' },
          { sku: 'B', successor: 'c' },
        ],
        'bolt',
      ),
    ]);
    expect(await collect(catalog.problems())).toMatchObject([
      { kind: 'mixed-kinds', sku: 'A' },
      {
        kind: 'disagreement',
        sku: 'A',
        related: ['B', 'C'],
        message: expect.stringContaining('bolt says B, C; acme says B'),
      },
    ]);
  });

  // If each night added its links, 300 of them would pass the limit on the fourth.
  test.for([3, 300].slice(0, store.scaled(11)))(
    'a row that dates its %i links anew each night keeps that many, and its price follows',
    async (count) => {
      const catalog = await store.open();
      const successor = Array.from({ length: count }, (_, n) => `S${n}`).join(';');
      for (let n = 1; n <= 4; n++) {
        await importFeed(catalog, full(n, [{ sku: 'A', price: n, successor, link_from: day(n).slice(0, 10) }]));
      }
      const { price, links } = (await catalog.resolve('A')).product;
      expect([price, links.length]).toEqual(['4', count]);
    },
  );
});
