import { expect, test } from 'vitest';
import type { Catalog } from '../../src/index.ts';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

const LONG_CALLS: Record<string, (catalog: Catalog, signal: AbortSignal) => Promise<unknown>> = {
  importRecords: (catalog, signal) => catalog.importRecords([{ sku: 'B' }], { signal }),
  resolveMany: (catalog, signal) => catalog.resolveMany(['A'], { signal }),
  list: (catalog, signal) => catalog.list({ signal }),
  listAll: (catalog, signal) => collect(catalog.listAll({ signal })),
  export: (catalog, signal) => collect(catalog.export({ signal })),
  problems: (catalog, signal) => collect(catalog.problems({ signal })),
  undo: (catalog, signal) => catalog.undo(1, { signal }),
  history: (catalog, signal) => catalog.history('A', { signal }),
  feedChanges: (catalog, signal) => collect(catalog.feedChanges(1, { signal })),
  check: (catalog, signal) => catalog.check({ signal }),
};

forEachStore((store) => {
  test('show says which feed said what, and what a newer source hides', async () => {
    const catalog = await store.open();
    const first = await importFeed(catalog, delta(1, [{ sku: 'A', price: 7, colour: 'red', successor: 'B' }]));
    const second = await importFeed(
      catalog,
      delta(2, [{ sku: 'A', price: 9, name: null, stock: { Lyon: 2 } }], 'bolt'),
    );
    const acme = { source: 'acme', feed: first.feed, asOf: day(1) };
    const bolt = { source: 'bolt', feed: second.feed, asOf: day(2) };

    const { provenance, droppedBy } = await catalog.show('a');
    expect(new Set(provenance)).toEqual(
      new Set([
        { field: 'sku', value: 'A', shown: true, ...bolt },
        { field: 'sku', value: 'A', shown: false, ...acme },
        { field: 'price', value: '9', shown: true, ...bolt },
        { field: 'price', value: '7', shown: false, ...acme },
        { field: 'name', value: null, shown: true, ...bolt },
        { field: 'stock:Lyon', value: '2', shown: true, ...bolt },
        { field: 'attribute:colour', value: 'red', shown: true, ...acme },
        { field: 'successors', value: 'B', shown: true, ...acme },
      ]),
    );
    expect(droppedBy).toEqual([]);
  });

  test('show names the newest night for rows that it skipped, and the last that listed a dropped product', async () => {
    const rows = ['A', 'B'].map((sku) => ({ sku, price: 7, quantity: 1, colour: 'red', successor: 'C' }));
    const catalog = await importFeeds(await store.open(), [full(1, rows), full(2, rows), full(3, rows.slice(0, 1))]);
    const feedsOf = async (sku: string) => (await catalog.show(sku)).provenance.map(({ feed, asOf }) => [feed, asOf]);
    expect(await feedsOf('A')).toEqual(Array(5).fill([3, day(3)]));
    expect(await feedsOf('B')).toEqual(Array(4).fill([2, day(2)]));
  });

  test('show draws the whole family, side branches too, oldest first', async () => {
    const catalog = await importFeeds(await store.open(), [
      delta(1, [
        { sku: 'M', name: 'Pump', quantity: 2 },
        { chain: 'Z <- M <- A' },
        { chain: 'Side <- A' },
        { chain: 'X <- Y' },
      ]),
    ]);
    const { members, links } = (await catalog.show('M')).family;
    const order = members.map(({ sku }) => sku);

    expect(order.toSorted()).toEqual(['A', 'M', 'Side', 'Z']);
    expect(members).toContainEqual({
      sku: 'M',
      state: 'active',
      isCurrent: true,
      name: 'Pump',
      stock: { default: 2 },
    });
    expect(members.filter(({ isCurrent }) => isCurrent)).toHaveLength(1);
    expect(links.map((link) => `${link.old}>${link.new}`).sort()).toEqual(['M>A', 'Side>A', 'Z>M']);
    for (const link of links) expect(order.indexOf(link.old)).toBeLessThan(order.indexOf(link.new));
  });

  test('problems are loops, dead ends and missing successors, each once', async () => {
    const catalog = await importFeeds(await store.open(), [
      delta(1, [
        { sku: 'K1', successor: 'K2' },
        { sku: 'K2', successor: 'K3' },
        { sku: 'K3', successor: 'K2' },
        { sku: 'Dead', status: 'discontinued' },
        { sku: 'Waiting', successor: 'Absent' },
        { sku: 'Fine', status: 'discontinued', successor: 'Finer' },
        { sku: 'Finer' },
      ]),
    ]);
    const problems = (await collect(catalog.problems())).map(({ kind, sku, related }) => [
      kind,
      ...new Set([sku, ...related].sort()),
    ]);
    expect(problems.sort()).toEqual([
      ['dead-end', 'Dead'],
      ['loop', 'K2', 'K3'],
      ['missing-successor', 'Absent', 'Waiting'],
    ]);
  });

  test('a rank, a chosen source or a confirmed "(none)" ends a problem', async () => {
    const parts = ['B', 'C'].map((sku) => ({ sku }));
    const kit = (sku) => parts.map((to) => ({ sku, successor: to.sku, link_kind: 'and', link_quantity: 2 }));
    const catalog = await importFeeds(await store.open(), [
      delta(1, [...parts, ...kit('X'), ...kit('Y'), { sku: 'Dead', status: 'discontinued' }], 'acme'),
      delta(
        2,
        ['X', 'Y'].map((sku) => ({ sku, successor: 'B' })),
        'bolt',
      ),
    ]);
    const left = async () => (await catalog.problemPage()).problems;
    expect((await left()).map(({ sku }) => sku)).toEqual(['X', 'Y', 'Dead']);

    const [{ choices }] = await left();
    expect(choices.map(({ source }) => source)).toEqual(['bolt', 'acme']);
    const { changes } = await catalog.correct('X', { links: choices[1].links, why: 'a kit' });
    expect(changes).toMatchObject([{ from: 'B', to: expect.stringMatching(/2 × B.*2 × C/) }]);
    await catalog.correct('Dead', { set: { successor: '(none)' }, why: 'asked the maker' });
    expect(await left()).toMatchObject([{ sku: 'Y' }]);
    await catalog.setSource('acme', { rank: 1 });
    expect(await left()).toEqual([]);
    await catalog.correct('Dead', { release: true });
    expect(await left()).toMatchObject([{ kind: 'dead-end' }]);
  });

  test('stats count by key', async () => {
    const catalog = await importFeeds(await store.open(), [
      delta(1, [{ sku: 'A', category: 'Cooling', type: 'kit', stock: { Berlin: 1 }, chain: 'A <- M <- B' }]),
      delta(2, [{ sku: 'B', category: 'cooling', type: 'spare', stock: { BERLIN: 1, Lyon: 2 } }]),
      delta(3, [{ sku: 'C', status: 'discontinued' }], 'bolt'),
    ]);
    const { cost, ...counts } = await catalog.stats();
    expect(counts).toEqual({
      products: 3,
      active: 2,
      discontinued: 1,
      archived: 0,
      mentioned: 1,
      links: 2,
      categories: 1,
      types: 2,
      warehouses: 2,
      sources: 2,
      feeds: 3,
    });
  });

  test.for(Object.entries(LONG_CALLS))('%s can be cancelled, and the catalog stays usable', async ([, call]) => {
    const catalog = await importFeeds(await store.open(), [delta(1, [{ sku: 'A', successor: 'Absent' }])]);
    await expect(call(catalog, AbortSignal.abort())).rejects.toMatchObject({ name: 'PartlineError', code: 'ABORTED' });
    expect(await collect(catalog.export())).toMatchObject([{ sku: 'A' }]);
  });

  test('an export that is left half read does not block an import', async () => {
    const catalog = await importFeeds(await store.open(), [delta(1, [{ sku: 'A' }, { sku: 'B' }])]);
    await catalog.export()[Symbol.asyncIterator]().next();
    expect(await importFeed(catalog, delta(2, [{ sku: 'C' }]))).toMatchObject({ created: 1 });
  });
});
