import { expect, test } from 'vitest';
import { exported, parts, priceCounts, statesOf } from '../catalog/parts.ts';
import { killAfterItems, openWatched } from '../catalog/watched-store.ts';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';

const NIGHT = full(2, parts(8, { price: 2 }));

forEachStore((store) => {
  /** `overtake` runs after each pass over the items, until it returns nothing. */
  async function copying(overtake: (catalog, pass: number) => unknown, isHalfWay = false) {
    const [url, to] = [await store.url(), await store.url()];
    const catalog = await importFeeds(await store.open(url), [full(1, parts(8, { price: 1 }))]);
    if (isHalfWay) await killAfterItems(url, 4, (dying) => importFeed(dying, NIGHT));
    let [scans, passes, hasRead] = [0, 0, false];
    const watched = await openWatched(url, {
      async before(method, [, name]) {
        if (method === 'scan') scans++;
        hasRead ||= method === 'scan' || method === 'get';
        if (!hasRead || name !== 'journal') return;
        hasRead = false;
        await overtake(catalog, ++passes);
      },
    });
    await watched.copy(to);
    return { catalog, copy: await store.open(to), scans };
  }

  test('a feed that is half written is whole in the copy, and deltas that overtake it cost no second scan', async () => {
    const sync = (catalog, pass) =>
      pass <= 4 && importFeed(catalog, delta(2 + pass, [{ sku: `P${pass + 2}`, quantity: pass }]));
    const { catalog, copy, scans } = await copying(sync, true);
    expect([await priceCounts(catalog), await priceCounts(copy), scans]).toEqual([{ 1: 4, 2: 4 }, { 2: 8 }, 1]);
    await catalog.finish(2);
    expect(await exported(copy)).toEqual(await exported(catalog));
    expect(await copy.feed(2)).toMatchObject({ state: 'finished', updated: 8 });
    await copy.undo(2);
    expect(await priceCounts(copy)).toEqual({ 1: 8 });
  });

  const onlyFiles = test.skipIf(store.kind.software);

  onlyFiles.for([
    ['a full feed', (catalog) => importFeed(catalog, NIGHT)],
    ['a correction', (catalog) => catalog.correct('P1', { set: { price: '5' }, why: 'agreed' })],
    ['an undo', (catalog) => catalog.undo(1)],
    [
      'an expiry',
      (catalog) => importFeed(catalog, delta(2, NIGHT.records)).then(() => catalog.settings({ keep: '0s' })),
    ],
  ] as const)('%s during the copy is in it', async ([, change]) => {
    const { catalog, copy } = await copying((catalog, pass) => pass === 1 && change(catalog));
    expect(await exported(copy)).toEqual(await exported(catalog));
    for (const one of [catalog, copy]) await importFeeds(one, [full(9, parts(7, { price: 2 }))]);
    expect(await exported(copy)).toEqual(await exported(catalog));
  });

  onlyFiles('full feeds that keep overtaking it make it fail', async () => {
    const night = (catalog, pass) => importFeed(catalog, full(1 + pass, parts(8, { price: pass })));
    await expect(copying(night)).rejects.toMatchObject({ code: 'CONTENTION' });
  });

  onlyFiles('one that was stopped while it finished a feed is completed, and says if it is out of date', async () => {
    const [url, to] = [await store.url(), await store.url()];
    const catalog = await importFeeds(await store.open(url), [full(1, parts(8, { price: 1 }))]);
    await killAfterItems(url, 4, (dying) => importFeed(dying, NIGHT));
    const stop = new AbortController();
    const watched = await openWatched(url, { before: (method) => method === 'listSequences' && stop.abort() });
    await expect(watched.copy(to, { signal: stop.signal })).rejects.toMatchObject({ code: 'ABORTED' });
    await expect(store.open(to)).rejects.toThrow('not finished');

    await catalog.undo(2);
    await expect(catalog.copy(to)).rejects.toThrow('lacks later changes');
    const copy = await store.open(to);
    expect([await priceCounts(copy), await statesOf(copy)]).toEqual([{ 2: 8 }, ['finished', 'finished']]);
  });
});
