import { expect, test } from 'vitest';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { CUTOFF, DUE, listed, PARTS, withArchivedParts } from './parts.ts';

forEachStore((store) => {
  test('old discontinued products without stock leave lists and exports, and no lookup changes', async () => {
    const catalog = await importFeeds(await store.open(), PARTS);
    const before = await collect(catalog.export());
    const answers = await catalog.resolveMany(['FIRST', 'NEW', ...DUE]);
    const { provenance } = await catalog.show('OLD');

    expect(await catalog.archive(CUTOFF)).toMatchObject({ archived: 2, sample: DUE });

    expect(await catalog.resolveMany(['FIRST', 'NEW', ...DUE])).toEqual(
      answers.map((answer) =>
        DUE.includes(answer.sku)
          ? { ...answer, state: 'archived', product: { ...answer.product, archived: true } }
          : answer,
      ),
    );
    expect((await catalog.show('OLD')).provenance).toEqual(provenance);
    expect(await listed(catalog)).toEqual(['FIRST', 'NEW', 'RECENT', 'STOCKED']);
    expect(await listed(catalog, { category: 'Cooling' })).toEqual([]);
    expect(await collect(catalog.export())).toEqual(before.filter(({ sku }) => !DUE.includes(sku)));
    expect(await collect(catalog.export({ archived: true }))).toEqual(
      before.map((product) => ({ ...product, archived: DUE.includes(product.sku) })),
    );
    expect(await catalog.stats()).toMatchObject({ products: 4, archived: 2 });
    expect(await catalog.archive(CUTOFF)).toMatchObject({ archived: 0 });
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('a dry run counts, and writes nothing here or in the other store', async () => {
    const [url, to] = [await store.url(), await store.url()];
    const catalog = await importFeeds(await store.open(url), PARTS);
    const raw = await store.openRaw(url);
    const contents = () => Promise.all([collect(raw.scan()), raw.listRecords('catalog'), raw.getCopies(['old'])]);
    const before = await contents();
    for (const options of [{}, { to }]) {
      expect(await catalog.archive({ ...CUTOFF, ...options, dryRun: true })).toMatchObject({ sample: DUE });
    }
    expect(await contents()).toEqual(before);
    expect(await (await store.openRaw(to)).exists()).toBe(false);
  });

  test('archived products are listed with filters, in either order, page by page', async () => {
    const records = [
      { sku: 'A', name: 'Valve', category: 'Cooling', type: 'kit' },
      { sku: 'B', name: 'hose', category: 'Brakes', type: 'kit' },
      { sku: 'C', name: 'Pump', category: 'Cooling' },
      { sku: 'D', name: 'Hose', category: 'cooling' },
    ].map((record) => ({ ...record, status: 'discontinued' }));
    const catalog = await importFeeds(await store.open(), [delta(1, [...records, { sku: 'E', category: 'Cooling' }])]);
    await catalog.archive({ olderThan: '1y' });

    const archived = (options: object) => listed(catalog, { archived: true, limit: 1, ...options });
    expect(await archived({})).toEqual(['A', 'B', 'C', 'D']);
    expect(await archived({ sort: 'name' })).toEqual(['B', 'D', 'C', 'A']);
    expect(await archived({ category: 'COOLING', sort: 'name', limit: 2 })).toEqual(['D', 'C', 'A']);
    expect(await archived({ type: 'kit' })).toEqual(['A', 'B']);
    expect(await archived({ status: 'active' })).toEqual([]);
    expect(await catalog.facets({ archived: true, category: 'cooling' })).toMatchObject({
      categories: [{ products: 1 }, { name: 'Cooling', products: 3 }],
      types: [{ name: 'kit', products: 1 }],
    });
  });

  test('restore gives back the very product, which can be archived again', async () => {
    const catalog = await importFeeds(await store.open(), PARTS);
    const before = await catalog.resolve('OLD');
    await catalog.archive(CUTOFF);

    expect(await catalog.restore([' old', 'NEW', 'NOPE'])).toEqual({ restored: ['OLD'], notArchived: ['NEW', 'NOPE'] });
    expect(await catalog.resolve('OLD')).toEqual(before);
    expect(await listed(catalog, { category: 'Cooling' })).toEqual(['OLD']);
    expect((await catalog.resolve('NOPE')).state).toBe('unknown');

    await importFeed(catalog, delta(2, [{ sku: 'OLD', name: 'Renamed' }]));
    expect(await catalog.archive(CUTOFF)).toMatchObject({ sample: ['OLD'] });
    expect((await catalog.resolve('OLD')).product).toMatchObject({ archived: true, name: 'Renamed', price: '7.5' });
  });

  test('a new row brings a product back with its id, even from an older feed', async () => {
    const catalog = await withArchivedParts(await store.open());
    const [gone, old] = await collect(catalog.listAll({ archived: true }));

    await importFeed(catalog, delta(20, [{ sku: 'GONE', type: 'kit' }]));
    await importFeed(catalog, delta(0, [{ sku: 'OLD', name: 'Outdated' }]));

    expect(await catalog.resolveMany(DUE)).toMatchObject([
      { product: { ...gone, archived: false, type: 'kit' } },
      { product: { ...old, archived: false } },
    ]);
    expect(await listed(catalog, { status: 'discontinued' })).toEqual([...DUE, 'RECENT', 'STOCKED']);
  });

  test('a finished feed run again, or a row of links alone, brings nothing back', async () => {
    const catalog = await withArchivedParts(await store.open());
    await importFeeds(catalog, [...PARTS, delta(20, [{ predecessor: 'GONE', successor: 'NEW' }])]);

    expect(await listed(catalog, { archived: true })).toEqual(DUE);
    expect(await catalog.resolve('GONE')).toMatchObject({ current: ['NEW'], product: { name: 'Valve' } });
  });

  const pump = { sku: 'A', name: 'Pump' };
  const valve = { sku: 'B', name: 'Valve', quantity: 1 };

  test('a full feed that omits an archived product, yet leaves it active, brings it back', async () => {
    const feeds = [full(1, [pump]), full(2, [valve]), delta(4, [pump], 'bolt')];
    const catalog = await importFeeds(await store.open(), feeds);
    expect(await catalog.archive({ before: day(5) })).toMatchObject({ sample: ['A'] });

    // Its late first full feed makes bolt a source whose newer row keeps the product listed.
    await importFeeds(catalog, [full(3, [valve], 'bolt')]);

    expect((await catalog.resolve('A')).product).toMatchObject({ ...pump, status: 'active', id: 1, archived: false });
    expect(await listed(catalog)).toEqual(['A', 'B']);
  });
});
