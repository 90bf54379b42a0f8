// The search index lies beside the items, and must have every one of them whatever happens to its writers.
import { expect, onTestFinished, test } from 'vitest';
import { SIZES } from '../../src/catalog/sizes.ts';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { Mirror } from '../support/mirror.ts';
import { forEachStore } from '../support/stores.ts';
import { Killed, killAfterItems, openCounted, openWatched } from './watched-store.ts';

const named = (name: string, count: number, first = 0) =>
  Array.from({ length: count }, (_, at) => ({ sku: `K${1000 + first + at}`, name }));
const found = async (catalog, text: string) => (await catalog.search(text, { limit: 1000 })).map(({ sku }) => sku);
const skusOf = (records) => records.map(({ sku }) => sku);

function withSizes(sizes: Partial<typeof SIZES>) {
  const usual = { ...SIZES };
  Object.assign(SIZES, sizes);
  onTestFinished(() => void Object.assign(SIZES, usual));
}

forEachStore((store) => {
  test('what a killed import has written is found, and followed', async () => {
    const url = await store.url();
    await killAfterItems(url, 10, (catalog) => importFeed(catalog, full(1, named('Pump', 30))));
    const [catalog, mirror] = [await store.open(url), new Mirror()];
    expect(await found(catalog, 'pump')).toEqual(skusOf(named('Pump', 10)));
    expect(await mirror.expectInStep(catalog)).toHaveLength(10);
    expect(await mirror.expectInStep(catalog)).toEqual([]);

    await killAfterItems(url, 4, (other) => other.finish(1));
    expect(await mirror.expectInStep(catalog)).toHaveLength(14);
    await catalog.finish(1);
    expect(await mirror.expectInStep(catalog)).toHaveLength(30);
    expect(await found(catalog, 'pump')).toHaveLength(30);
  });

  test('segments stay few, and a death at any point of their upkeep loses nothing', async () => {
    withSizes({ segmentsToMerge: 2, blockLength: 40 });
    const url = await store.url();
    const [reader, raw] = [await store.open(url), await store.openRaw(url)];
    for (let at = 0; at < 12; at++) {
      let calls = 0;
      const writer = await openWatched(url, {
        before(method, [kind]) {
          if (/^(put|delete)/.test(method) && /segment|block/.test(`${kind}`) && calls++ > at % 6) throw new Killed();
        },
      });
      await importFeed(writer, delta(at + 1, named('Pump', 2, 2 * at))).catch((error) => {
        expect(error).toBeInstanceOf(Killed);
      });
      expect(await found(reader, 'pump')).toEqual(skusOf(named('Pump', 2 * at + 2)));
    }
    await importFeed(reader, delta(20, named('Pump', 1, 24)));
    expect((await raw.listRecordNames('segment')).length).toBeLessThanOrEqual(5);
    expect(await reader.check()).toMatchObject({ ok: true });
  });

  test('after an undo of many products, a search no longer reads them', async () => {
    withSizes({ staleDocuments: 10 });
    const { catalog, during } = await openCounted(await store.url());
    await importFeeds(catalog, [delta(1, named('Pump', 3)), delta(2, named('Pump', 60, 3))]);
    await catalog.undo(2);

    const { result, itemsRead } = await during(() => found(catalog, 'pump'));

    expect(result).toEqual(skusOf(named('Pump', 3)));
    expect(itemsRead).toBeLessThan(10);
  });

  test('an index that is built anew keeps the documents of a writer whose items are yet to come', async () => {
    withSizes({ staleDocuments: 0 });
    const url = await store.url();
    const [other, raw] = [
      await importFeeds(await store.open(url), [delta(1, named('Pump', 3))]),
      await store.openRaw(url),
    ];
    const [oldest] = await raw.listRecordNames('segment');
    const slow = await openWatched(url, {
      before: (method) => method === 'put' && importFeed(other, delta(3, named('Valve', 3))),
    });

    await importFeed(slow, delta(2, named('Hose', 1, 3), 'bolt'));

    expect(await raw.listRecordNames('segment')).not.toContain(oldest);
    expect(await found(other, 'hose')).toEqual(['K1003']);
  });

  test.for([
    ['segment', 'the search index lacks it'],
    ['block', 'a part of the search index cannot be read'],
  ])('`check` finds lost %s records, and builds the index anew', async ([kind, message]) => {
    withSizes({ segmentsToMerge: 2 });
    const url = await store.url();
    await importFeeds(await store.open(url), [delta(1, named('Pump', 2)), delta(2, named('Pump', 2, 2))]);
    const [raw, catalog] = [await store.openRaw(url), await store.open(url)];
    await raw.deleteRecords(kind, await raw.listRecordNames(kind));

    if (kind === 'block') await expect(found(catalog, 'pump')).rejects.toThrow('check --repair');
    expect((await catalog.check()).damage[0]).toMatchObject({ message, repaired: false });
    expect(await catalog.check({ repair: true })).toMatchObject({ ok: true });
    expect(await catalog.check()).toMatchObject({ ok: true, damaged: 0 });
    expect(await found(catalog, 'pump')).toHaveLength(4);
  });
});
