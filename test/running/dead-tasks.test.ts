// A task whose process has died is known within minutes and finished by others. A cancelled one waits for a person.
import { expect, test, vi } from 'vitest';
import { setClock } from '../catalog/clock.ts';
import { parts, priceCounts, statesOf } from '../catalog/parts.ts';
import { killAfterItems, openWatched } from '../catalog/watched-store.ts';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { serve } from '../support/served.ts';
import { forEachStore } from '../support/stores.ts';

const MINUTE = 60_000;
const NEW_PRICES = full(2, parts(8, { price: 2 }));
const wait = (minutes: number) => setClock(Date.now() + minutes * MINUTE);

async function statusOf(catalog) {
  const { ok, concerns, running = [] } = await catalog.status();
  const named = (list) => list.map(({ kind, feed }) => `${kind} ${feed}`);
  return { ok, concerns: named(concerns), running: named(running) };
}

forEachStore((store) => {
  async function filled() {
    const url = await store.url();
    return { url, catalog: await importFeeds(await store.open(url), [full(1, parts(8, { price: 1 }))]) };
  }

  async function stopped(reason?: unknown) {
    const { url, catalog } = await filled();
    const stopping = new AbortController();
    const importer = await openWatched(url, {
      pace: { writes: 2, atOnce: 1 },
      after: (method) => method === 'put' && stopping.abort(reason),
    });
    await expect(importFeed(importer, NEW_PRICES, { signal: stopping.signal })).rejects.toThrow('cancelled');
    return catalog;
  }

  test.for([
    ['an import', (catalog) => importFeed(catalog, delta(3, [{ sku: 'P0', name: 'Pump' }], 'bolt'))],
    ['a correction', (catalog) => catalog.correct('P0', { set: { name: 'Pump' }, why: 'It had none' })],
    ['a change of a source', (catalog) => catalog.setSource('bolt', { expectEvery: '1d' })],
    ['finishInterrupted', (catalog) => catalog.finishInterrupted()],
  ] as const)('a killed import counts as running at first, then as dead, and %s finishes it', async ([, write]) => {
    const { url, catalog } = await filled();
    await killAfterItems(url, 4, (dying) => importFeed(dying, NEW_PRICES));
    expect(await statusOf(catalog)).toEqual({ ok: true, concerns: [], running: ['unfinished 2'] });
    expect(await catalog.finishInterrupted()).toBe(0);
    wait(3);
    expect(await statusOf(catalog)).toEqual({ ok: false, concerns: ['unfinished 2'], running: [] });
    expect(await catalog.finishInterrupted({ dryRun: true })).toBe(1);
    expect(await priceCounts(catalog)).toEqual({ 1: 4, 2: 4 });
    await write(catalog);
    expect(await priceCounts(catalog)).toEqual({ 2: 8 });
    expect(await catalog.feed(2)).toMatchObject({ state: 'finished', updated: 8 });
    expect(await statusOf(catalog)).toEqual({ ok: true, concerns: [], running: [] });
  });

  test('the same import again continues a dead feed, and reports it', async () => {
    const { url, catalog } = await filled();
    const undated = (one) => one.importRecords(NEW_PRICES.records, { source: 'acme' });
    await killAfterItems(url, 4, undated);
    wait(3);
    expect(await undated(catalog)).toMatchObject({ feed: 2, run: 'continued', updated: 8 });
  });

  test('an import that waits for its store says that it is alive', async () => {
    const { url, catalog } = await filled();
    const slow = await openWatched(url, {
      async before(method) {
        if (method !== 'put') return;
        wait(10);
        const alive = { ok: true, concerns: [], running: ['unfinished 2'] };
        await vi.waitUntil(async () => (await catalog.status()).ok, { timeout: 60_000 });
        expect(await statusOf(catalog)).toEqual(alive);
      },
    });
    expect(await importFeed(slow, NEW_PRICES)).toMatchObject({ updated: 8 });
  });

  test('a cancelled import waits for a person', async () => {
    const catalog = await stopped();
    expect((await catalog.status()).concerns).toMatchObject([
      { feed: 2, message: expect.stringContaining('cancelled') },
    ]);
    wait(60);
    await importFeed(catalog, delta(3, [{ sku: 'P0', name: 'Pump' }], 'bolt'));
    expect(await catalog.finishInterrupted()).toBe(0);
    expect(await statesOf(catalog)).toEqual(['finished', 'unfinished', 'finished']);
    await catalog.undo(2);
    expect(await priceCounts(catalog)).toEqual({ 1: 8 });
  });

  test.for([
    ['a shutdown', 'shutdown'],
    ['a time limit', new DOMException('Too late', 'TimeoutError')],
  ])('one that is stopped by %s counts as dead at once', async ([, reason]) => {
    const catalog = await stopped(reason);
    expect(await catalog.finishInterrupted()).toBe(1);
    expect(await priceCounts(catalog)).toEqual({ 2: 8 });
  });

  test('a dead task that cannot be finished does not fail the writer that finds it', async () => {
    const { url, catalog } = await filled();
    await killAfterItems(url, 4, (dying) => importFeed(dying, NEW_PRICES));
    const raw = await store.openRaw(url);
    await raw.deleteRecords('page', await raw.listRecordNames('page'));
    wait(3);
    expect(await catalog.setSource('bolt')).toMatchObject({ source: 'bolt' });
    expect((await statusOf(catalog)).concerns).toEqual(['unfinished 2']);
    await expect(catalog.finishInterrupted()).rejects.toMatchObject({ code: 'STORE_DAMAGED' });
  });
});

forEachStore(
  (store) => {
    test('a running server finishes a dead import', async () => {
      setClock(Date.now() - 3 * MINUTE);
      const url = await store.url();
      await killAfterItems(url, 4, (dying) => importFeed(dying, NEW_PRICES));
      const { get } = await serve({ args: ['--store', url] });
      await vi.waitUntil(async () => (await get('/api/feeds/1')).json.state === 'finished', {
        timeout: 100_000,
        interval: 200,
      });
      expect(await priceCounts(await store.open(url))).toEqual({ 2: 8 });
    });
  },
  ({ id }) => id === 'sqlite' || id === 'postgres',
);
