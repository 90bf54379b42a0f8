import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HOUR, setClock } from '../catalog/clock.ts';
import { exported, parts, statesOf } from '../catalog/parts.ts';
import { killAfterItems, openWatched } from '../catalog/watched-store.ts';
import { delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';

const concernsOf = async (catalog) =>
  (await catalog.status()).concerns.map(({ kind, source, feed }) => `${kind} ${source} ${feed}`);
const fail = (catalog, options = {}, file = '/srv/feeds/absent.csv') =>
  expect(catalog.import(file, { source: 'acme', ...options })).rejects.toThrow();

forEachStore(
  (store) => {
    async function filled() {
      const url = await store.url();
      return { url, catalog: await importFeeds(await store.open(url), [full(1, parts(30, { price: 1 }))]) };
    }

    test('each thing that waits is a concern until its way out is taken', async () => {
      const { url, catalog } = await filled();
      expect(await catalog.status()).toEqual({ ok: true, concerns: [] });
      await importFeed(catalog, full(2, parts(2)));
      await killAfterItems(url, 2, (dying) => importFeed(dying, delta(3, parts(6, { price: 2 }), 'bolt')));
      setClock(Date.now() + HOUR);
      expect(await concernsOf(catalog)).toEqual(['held acme 2', 'unfinished bolt 3']);
      await catalog.finish(3);
      await catalog.undo(2);

      const cases = [
        ['rank bolt null', (one) => one.setSource('bolt', { rank: -1 }), () => catalog.setSource('bolt')],
        ['undoing bolt 3', (one) => one.undo(3), () => catalog.undo(3)],
        ['removal acme null', (one) => one.removeSource('acme'), () => catalog.removeSource('acme')],
      ] as const;
      for (const [concern, work, wayOut] of cases) {
        await killAfterItems(url, 2, work);
        setClock(Date.now() + HOUR);
        expect(await concernsOf(catalog)).toEqual([concern]);
        await wayOut();
      }
      expect((await catalog.status()).ok).toBe(true);
    });

    test('a source is overdue by its newest date, which is found without reading items or expired feeds', async () => {
      setClock('2020-01-09');
      const url = await store.url();
      const catalog = await importFeeds(
        await store.open(url),
        [8, 1, 2, 3].map((n) => delta(n, parts(1))),
      );
      await catalog.setSource('acme', { expectEvery: '2d' });
      await catalog.settings({ keep: '0s' });
      expect(await concernsOf(catalog)).toEqual([]);
      setClock('2020-01-11');
      await fail(catalog);
      await catalog.undo(5);

      const read: unknown[] = [];
      const watched = await openWatched(url, { after: (_, result) => read.push(result) });
      read.length = 0;
      expect(await concernsOf(watched)).toEqual(['overdue acme 1']);
      // The journal, the failure, the source, the inbox's record, and the one feed that its base names.
      expect(read.flat(2)).toHaveLength(5);
    });

    test('a feed without a sound row is a concern, and its source stays overdue', async () => {
      setClock('2020-01-05');
      const { catalog } = await filled();
      await catalog.setSource('acme', { expectEvery: '2d' });
      expect(await importFeed(catalog, full(5, parts(30, { price: 'n/a 1' })))).toMatchObject({ rejected: 30 });
      expect(await concernsOf(catalog)).toEqual(['rejected acme 2', 'overdue acme 1']);
      expect(await catalog.sources()).toMatchObject([{ overdue: true, lastFeed: { feed: 2 } }]);
      await importFeed(catalog, delta(5, parts(1, { quantity: 1 })));
      expect(await concernsOf(catalog)).toEqual(['rejected acme 2']);
      await importFeed(catalog, full(5, parts(30, { price: 1.5 })));
      expect(await concernsOf(catalog)).toEqual([]);
    });

    test('a failure is a line, and a concern until the next import, an undo or a removal', async () => {
      const { catalog } = await filled();
      await fail(catalog, { full: true, asOf: '2020-02-02' });
      const error = { code: 'FILE_UNREADABLE', message: 'absent.csv: There is no such file; check the path.' };
      expect(await catalog.feed(2)).toMatchObject({ state: 'failed', full: true, undoUntil: null, error });
      await expect(catalog.finish(2)).rejects.toMatchObject({ code: 'FEED_CLOSED' });
      await fail(catalog);
      await fail(catalog, { source: 'bolt' });
      await catalog.undo(2);
      expect(await concernsOf(catalog)).toEqual(['failed acme 3', 'failed bolt 4']);

      await catalog.undo(4);
      expect(await importFeed(catalog, full(1, parts(30, { price: 1 })))).toMatchObject({ run: 'repeated' });
      expect(await concernsOf(catalog)).toEqual([]);
      await fail(catalog);
      await catalog.removeSource('acme');
      expect(await concernsOf(catalog)).toEqual([]);
    });

    test('it changes nothing else', async () => {
      setClock('2020-01-05');
      const { url, catalog } = await filled();
      const undated = (one) => one.importRecords(parts(6, { price: 2 }), { source: 'acme' });
      await killAfterItems(url, 2, undated);
      const state = () => Promise.all([exported(catalog), catalog.sources(), catalog.stats()]);
      const before = await state();
      await fail(catalog, { asOf: '2020-01-06' });
      await fail(catalog, { source: 'bolt', save: true });
      expect(await state()).toEqual(before);
      expect(await undated(catalog)).toMatchObject({ feed: 2, run: 'continued' });
      expect((await undated(catalog)).asOf).toMatch(/^2020-01-05/);

      const { cursor: after } = await catalog.changes();
      await fail(catalog);
      setClock('2020-03-01');
      expect((await catalog.changes({ after })).changes).toEqual([]);
      expect((await undated(catalog)).asOf).toMatch(/^2020-03-01/);
      expect(await catalog.feed(5)).toMatchObject({ state: 'finished', report: null });
    });

    test('a dry run, wrong usage, a cancellation and a missing store leave no line', async () => {
      const { catalog } = await filled();
      for (const options of [{ dryRun: true }, { encoding: 'x' }, { asOf: 'x' }, { signal: AbortSignal.abort() }])
        await fail(catalog, options);
      expect(await statesOf(catalog)).toEqual(['finished']);
      const url = await store.url();
      await fail(await store.open(url));
      expect(existsSync(url)).toBe(false);
    });

    test("a URL's password and a stream's own error are not kept", async () => {
      const { catalog } = await filled();
      await fail(catalog, {}, 'https://shop:secret@feeds.example/parts.csv');
      const bytes = { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new Error('401 for secret')) }) };
      await fail(catalog, {}, { bytes });
      expect(await statesOf(catalog)).toEqual(['finished', 'failed', 'failed']);
      expect(JSON.stringify(await catalog.feeds())).not.toContain('secret');
    });

    test('a store with only failures takes a copy', async () => {
      const [{ catalog }, url] = [await filled(), await store.url()];
      const target = await store.open(url);
      await target.create();
      for (const _ of [1, 2, 3]) await fail(target);
      await catalog.copy(url);
      expect(await statesOf(await importFeeds(target, [delta(2, parts(1))]))).toEqual(['finished', 'finished']);
    });
  },
  (kind) => !kind.software,
);
