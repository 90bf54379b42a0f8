import { expect, test } from 'vitest';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { randomScenario } from '../support/random-feeds.ts';
import { comparable, replayedSnapshot, snapshotOf } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { exported, parts, priceCounts, productOf, statesOf } from './parts.ts';
import { killAfterItems, openCounted } from './watched-store.ts';

const RIGHT = full(1, [
  { sku: 'A', price: 7, quantity: 1, successor: 'B' },
  { sku: 'B', price: 1, quantity: 2, successor: '' },
]);
const WRONG = full(2, [
  { sku: 'A', price: 9, quantity: 1, successor: 'X' },
  { sku: 'X', price: 5, quantity: 3, successor: '' },
]);

forEachStore((store) => {
  const after = async (...feeds) => importFeeds(await store.open(), feeds);

  test('values, links, stock, drops and provenance are as if the feed had never come', async () => {
    const catalog = await after(RIGHT);
    const answers = async () => [await exported(catalog), await catalog.show('A'), await catalog.show('B')];
    const before = await answers();
    const { feed } = await importFeed(catalog, WRONG);

    const report = await catalog.undo(feed);
    expect(report).toMatchObject({ feed, source: 'acme', asOf: day(2), full: true, state: 'undone', dryRun: false });
    expect(report).toMatchObject({ removed: 1, updated: 2, written: 3 });
    expect(report.changes).toContainEqual(expect.objectContaining({ kind: 'removed', sku: 'X' }));
    expect(report.changes.find(({ sku }) => sku === 'A').fields).toEqual([
      { field: 'price', from: '9', to: '7' },
      { field: 'successors', from: 'X', to: 'B' },
    ]);
    expect(await answers()).toEqual(before);
    expect(await catalog.resolve('X')).toMatchObject({ state: 'unknown', product: null });
    expect(await catalog.feeds()).toMatchObject([{ state: 'finished' }, { state: 'undone', undoUntil: null }]);
    expect(await catalog.stats()).toMatchObject({ products: 2, mentioned: 0, links: 1 });
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('a dry run gives the real report, and writes nothing', async () => {
    const { catalog, during } = await openCounted(await store.url());
    await importFeeds(catalog, [RIGHT, WRONG]);
    const rehearsal = await during(() => catalog.undo(2, { dryRun: true }));
    expect(rehearsal).toMatchObject({ changes: 0, result: { dryRun: true, state: 'finished' } });

    const real = await during(() => catalog.undo(2));
    expect(real.result).toEqual({ ...rehearsal.result, dryRun: false, state: 'undone', written: real.itemsWritten });
    expect(rehearsal.result.written).toBe(real.itemsWritten);
  });

  test('undoing random feeds, one by one, gives the replay of the others', async () => {
    for (let seed = 1; seed <= store.scaled(10); seed++) {
      const { feeds, skus } = randomScenario(seed, { maxSkus: 8, maxFeeds: 5, maxRows: 8 });
      const catalog = await store.open();
      const left = new Map();
      for (const feed of feeds) left.set((await importFeed(catalog, feed, { force: true })).feed, feed);
      while (left.size > 0) {
        const number = [...left.keys()][seed % left.size];
        left.delete(number);
        await catalog.undo(number);
        const expected = replayedSnapshot([...left.values()], skus);
        expect(comparable(await snapshotOf(catalog, skus)), `seed ${seed}, feed ${number}`).toEqual(expected);
      }
      expect(await catalog.check()).toMatchObject({ ok: true });
    }
  });

  test('rows that later nights skipped outlast the night that wrote them', async () => {
    const catalog = await after(full(1, parts(3, { price: 1 })), full(2, parts(3, { price: 1 })));
    expect(await catalog.undo(1)).toMatchObject({ removed: 0, updated: 0 });
    expect(await priceCounts(catalog)).toEqual({ 1: 3 });
  });

  test('the next night is not compared with an undone one', async () => {
    const catalog = await after(full(1, parts(3, { price: 1 })), full(2, parts(3, { price: 2 })));
    await catalog.undo(2);
    expect(await importFeed(catalog, full(3, parts(3, { price: 2 })))).toMatchObject({ updated: 3 });
    expect(await priceCounts(catalog)).toEqual({ 2: 3 });
  });

  test("a removed product's id is never another's, and is its own again when it comes back", async () => {
    const catalog = await after(RIGHT, WRONG);
    const { id } = await productOf(catalog, 'X');
    await catalog.undo(2);
    await importFeed(catalog, delta(3, [{ sku: 'Y' }]));
    expect((await productOf(catalog, 'Y')).id).toBeGreaterThan(id);

    const again = await importFeed(catalog, WRONG, { force: true });
    expect(again).toMatchObject({ run: 'first', created: 1 });
    expect(again.feed).not.toBe(2);
    expect(await productOf(catalog, 'X')).toMatchObject({ id, price: '5' });
  });

  test('a product that another feed names stays, as a product or as a mention', async () => {
    const catalog = await after(
      delta(1, parts(2, { name: 'Wrong' })),
      delta(2, [{ sku: 'P0', price: 1, successor: 'P1' }], 'bolt'),
    );
    expect(await catalog.undo(1)).toMatchObject({ removed: 1, updated: 1 });
    expect(await exported(catalog)).toMatchObject([{ sku: 'P0', id: 1, name: null, price: '1' }]);
    expect((await catalog.resolve('P1')).state).toBe('mentioned');
  });

  test('a held feed is discarded', async () => {
    const catalog = await after(full(1, parts(14)));
    const { feed } = await importFeed(catalog, full(2, parts(1)));
    expect(await catalog.undo(feed)).toMatchObject({ state: 'undone', removed: 0, updated: 0, written: 0 });
    await expect(catalog.finish(feed)).rejects.toMatchObject({ code: 'FEED_CLOSED' });
    expect(await catalog.stats()).toMatchObject({ active: 14 });
  });

  test('an unfinished feed is taken out, as far as it had come', async () => {
    const url = await store.url();
    const catalog = await importFeeds(await store.open(url), [full(1, parts(8, { price: 1 }))]);
    await killAfterItems(url, 4, (dying) => importFeed(dying, full(2, parts(8, { price: 2 }))));
    expect(await catalog.undo(2)).toMatchObject({ state: 'undone', updated: 4 });
    expect(await priceCounts(catalog)).toEqual({ 1: 8 });
    expect(await catalog.check()).toMatchObject({ ok: true, unfinishedFeeds: [] });
  });

  test.for([
    { by: 'undo', goOn: (catalog) => catalog.undo(2) },
    { by: 'finish', goOn: (catalog) => catalog.finish(2) },
    { by: 'the next import', goOn: (catalog) => importFeed(catalog, delta(3, [{ sku: 'P7', name: 'Pump' }])) },
  ])('an interrupted undo is completed by $by', async ({ goOn }) => {
    const url = await store.url();
    const catalog = await importFeeds(
      await store.open(url),
      [1, 2].map((price) => full(price, parts(8, { price }))),
    );
    await killAfterItems(url, 4, (dying) => dying.undo(2));
    expect(await statesOf(catalog)).toEqual(['finished', 'undoing']);

    await goOn(catalog);
    expect(await priceCounts(catalog)).toEqual({ 1: 8 });
    expect(await catalog.feed(2)).toMatchObject({ state: 'undone' });
    expect(await catalog.undo(2)).toMatchObject({ updated: 8 });
  });

  test('a second undo gives the report again and writes nothing, and an unknown feed is refused', async () => {
    const { catalog, during } = await openCounted(await store.url());
    await importFeeds(catalog, [RIGHT, WRONG]);
    const report = await catalog.undo(2);
    expect(await during(() => catalog.undo(2))).toMatchObject({ result: report, itemsWritten: 0 });
    await expect(catalog.undo(99)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });
});
