// A feed's saved options, and its replacing of an earlier reading, are held and undone with it.
import { expect, test } from 'vitest';
import { day } from '../support/dated-feed.ts';
import { fileOf } from '../support/files.ts';
import { forEachStore } from '../support/stores.ts';
import { exported, statesOf } from './parts.ts';
import { killAfterItems } from './watched-store.ts';

const listOf = (count: number, price = 10) =>
  `sku,price\n${Array.from({ length: count }, (_, n) => `P${n},${price}\n`).join('')}`;
const send = (catalog, night: number, text: string, options = {}) =>
  catalog.import(fileOf(text, 'list.csv'), { source: 'acme', full: true, asOf: day(night), ...options });
const savedIn = async (catalog) => (await catalog.sources())[0].savedOptions.map(({ options }) => options.prefix);
const skusIn = async (catalog) => (await exported(catalog)).map(({ sku }) => sku);

forEachStore((store) => {
  test.for([true, false])('another reading that takes many products away is held (full: %s)', async (full) => {
    const catalog = await store.open();
    await send(catalog, 1, listOf(30), { full });
    const before = await exported(catalog);
    expect(await send(catalog, 1, listOf(30), { full, prefix: 'X-' })).toMatchObject({
      held: true,
      replaces: 1,
      guard: { delisted: 30, reasons: [{ kind: 'drop', affected: 30, total: 30 }] },
    });
    expect(await exported(catalog)).toEqual(before);

    await catalog.finish(2);
    expect(await skusIn(catalog)).toEqual(before.map(({ sku }) => `X-${sku}`));
    expect(await catalog.undo(2, { dryRun: true })).toMatchObject({ restored: 1, removed: 30 });
    expect(await catalog.undo(2)).toMatchObject({ restored: 1, removed: 30 });
    expect(await exported(catalog)).toEqual(before);
    expect(await statesOf(catalog)).toEqual(['finished', 'undone']);
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('a reading that is back is the feed of its file again: it repeats, is compared with, and can be undone', async () => {
    const catalog = await store.open();
    for (const prefix of [undefined, 'X-', 'Y-']) await send(catalog, 1, listOf(2), { prefix });
    expect(await catalog.undo(3)).toMatchObject({ restored: 2 });
    expect(await skusIn(catalog)).toEqual(['X-P0', 'X-P1']);
    expect(await catalog.undo(2)).toMatchObject({ restored: 1 });
    expect(await send(catalog, 1, listOf(2))).toMatchObject({ feed: 1, run: 'repeated' });
    expect(await send(catalog, 2, listOf(2))).toMatchObject({ unchanged: 2, written: 0 });
    await catalog.undo(4);
    expect(await catalog.undo(1)).toMatchObject({ restored: null, removed: 2 });
  });

  test('a reading that an unfinished undo brings back does not expire before that is finished', async () => {
    const url = await store.url();
    const catalog = await store.open(url);
    for (const prefix of [undefined, 'X-']) await send(catalog, 1, listOf(6), { prefix, full: false });
    await killAfterItems(url, 2, (dying) => dying.undo(2));
    await catalog.settings({ keep: '0s' });
    await catalog.finish(2);
    expect(await skusIn(catalog)).toEqual(['P0', 'P1', 'P2', 'P3', 'P4', 'P5']);
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('a reading that was only half written does not come back', async () => {
    const url = await store.url();
    await killAfterItems(url, 2, (dying) => send(dying, 1, listOf(6)));
    const catalog = await store.open(url);
    await send(catalog, 1, listOf(6), { prefix: 'X-' });
    expect(await catalog.undo(2)).toMatchObject({ restored: null });
    expect(await skusIn(catalog)).toEqual([]);
  });

  test('a replaced reading that a person then undoes stays out', async () => {
    const catalog = await store.open();
    for (const prefix of [undefined, 'X-']) await send(catalog, 1, listOf(2), { prefix });
    expect(await catalog.undo(1)).toMatchObject({ state: 'undone', written: 0 });
    expect(await catalog.undo(2)).toMatchObject({ restored: null, removed: 2 });
    expect(await send(catalog, 1, listOf(2))).toMatchObject({ feed: 1, run: 'undone' });
    expect(await skusIn(catalog)).toEqual([]);
  });

  test('saved options wait while their feed is held, and go when it is discarded or undone', async () => {
    const catalog = await store.open();
    await send(catalog, 1, listOf(30), { prefix: 'A-', save: true });
    for (const night of [2, 3])
      expect(await send(catalog, night, listOf(30), { prefix: 'X-', save: true })).toMatchObject({ held: true });
    expect(await savedIn(catalog)).toEqual(['A-']);
    await catalog.undo(2);
    expect(await savedIn(catalog)).toEqual(['A-']);
    await catalog.finish(3);
    expect(await savedIn(catalog)).toEqual(['X-']);
    await catalog.undo(3);
    expect(await send(catalog, 4, listOf(30))).toMatchObject({ savedOptions: 'used', unchanged: 30, created: 0 });
    await catalog.undo(1);
    expect(await savedIn(catalog)).toEqual([]);
  });

  test('undoing feeds in any order leaves the options of the last that is still in', async () => {
    const catalog = await store.open();
    for (const [at, prefix] of ['A-', 'B-', 'C-'].entries())
      await send(catalog, at + 1, listOf(2), { prefix, save: true });
    await catalog.undo(2);
    expect(await savedIn(catalog)).toEqual(['C-']);
    await catalog.undo(3);
    expect(await savedIn(catalog)).toEqual(['A-']);
  });

  test('a corrected reading saves its options in the place of the wrong ones', async () => {
    const catalog = await store.open();
    await send(catalog, 1, listOf(2), { prefix: 'X-', save: true });
    await send(catalog, 1, listOf(2), { prefix: 'Y-' });
    expect(await savedIn(catalog)).toEqual(['Y-']);
    await catalog.undo(2);
    expect(await savedIn(catalog)).toEqual(['X-']);
  });

  test('whether a held reading saves its options is decided when it is let in', async () => {
    const catalog = await store.open();
    await send(catalog, 1, listOf(30), { prefix: 'X-' });
    expect(await send(catalog, 1, listOf(30), { prefix: 'Y-' })).toMatchObject({ feed: 2, held: true });
    await send(catalog, 1, listOf(30), { prefix: 'X-', save: true });
    await catalog.finish(2);
    expect(await savedIn(catalog)).toEqual(['Y-']);

    expect(await send(catalog, 1, listOf(30), { prefix: 'Z-' })).toMatchObject({ feed: 3, held: true });
    for (const feed of [2, 1]) await catalog.undo(feed);
    await catalog.finish(3);
    expect(await savedIn(catalog)).toEqual([]);
  });

  test('options that are saved with a repeated import belong to that feed, and forgotten ones stay so', async () => {
    const catalog = await store.open();
    await send(catalog, 1, listOf(2), { prefix: 'A-' });
    await send(catalog, 2, listOf(2), { prefix: 'B-', save: true });
    expect(await send(catalog, 1, listOf(2), { prefix: 'A-', save: true })).toMatchObject({ run: 'repeated' });
    expect(await savedIn(catalog)).toEqual(['A-']);
    await catalog.undo(1);
    expect(await savedIn(catalog)).toEqual(['B-']);
    await send(catalog, 3, listOf(2), { prefix: 'C-', save: true });
    await catalog.setSource('acme', { forgetOptions: true });
    await catalog.undo(3);
    expect(await savedIn(catalog)).toEqual([]);
  });

  test.for([
    ['undone', 11, false],
    ['discarded', 1000, true],
  ] as const)('a feed that was %s stays out until it is forced', async ([, price, held]) => {
    const catalog = await store.open();
    await send(catalog, 1, listOf(30));
    expect(await send(catalog, 2, listOf(30, price))).toMatchObject({ held });
    await catalog.undo(2);
    const before = await exported(catalog);
    for (const options of [{ dryRun: true }, { save: true }]) {
      const again = await send(catalog, 2, listOf(30, price), options);
      expect(again).toMatchObject({ feed: 2, run: 'undone', held: false, written: 0, savedOptions: null });
    }
    expect([await exported(catalog), await statesOf(catalog)]).toEqual([before, ['finished', 'undone']]);
    expect(await send(catalog, 2, listOf(30, price), { force: true })).toMatchObject({ feed: 3, updated: 30 });
  });

  test('a reading that was replaced may return, and so may the feed of a removed source', async () => {
    const catalog = await store.open();
    for (const prefix of [undefined, 'X-']) await send(catalog, 1, listOf(2), { prefix });
    expect(await send(catalog, 1, listOf(2))).toMatchObject({ feed: 3, run: 'first', replaces: 2 });
    await send(catalog, 2, listOf(3));
    await catalog.undo(4);
    await catalog.removeSource('acme');
    expect(await send(catalog, 1, listOf(2))).toMatchObject({ run: 'first', created: 2 });
    expect(await send(catalog, 2, listOf(3))).toMatchObject({ run: 'first', created: 1 });
  });
});
