import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import type { Store } from '../../src/stores/store.ts';
import type { PlainRecord } from '../support/dated-feed.ts';
import { Dice } from '../support/dice.ts';
import { ThrowawayServer } from '../support/servers/throwaway-server.ts';
import { SLOW } from '../support/slow.ts';
import { forEachStore, type TestStore } from '../support/stores.ts';
import { Families } from './families.ts';
import { isRunning, isWritten, type Running, Site, untilWritten } from './site.ts';

const FULL = { source: 'acme', full: true };
const LONG = { ...SLOW, timeout: 900_000 };

/** Enough batches for a feed to be caught half written. Table storage is that while its lists lag behind its items. */
const familiesFor = (store: TestStore) => (store.kind.query ? 3000 : 130);

async function isListed(store: Store, { sku, category }: PlainRecord) {
  const after = { key: String(sku).slice(0, -1), nameKey: '' };
  const page = await store.list({ category: String(category).toLowerCase(), sort: 'sku', after, limit: 5 });
  return page.some((product) => product.sku === sku);
}

const feedsBegun = async (store: Store) => ((await store.exists()) ? (await store.listRecords('feed')).length : 0);

const isLocked = (store: TestStore, url: string) =>
  store.kind.query(url, 'DELETE FROM partline_stock WHERE false').then(
    () => false,
    () => true,
  );

/** Holds a process still, so that a store which commits by the clock does so early in a feed. */
async function stall({ child }: Running, ms: number) {
  await sleep(20);
  child.kill('SIGSTOP');
  await sleep(ms);
  child.kill('SIGCONT');
}

forEachStore((store) => {
  test('an importer that is killed at random moments, and run again or finished, gives the replay', LONG, async () => {
    const families = new Families(familiesFor(store), [FULL, FULL]);
    const site = new Site(await store.url());
    const watcher = await store.openRaw(site.url);
    const dice = new Dice(1);

    async function kill(importer: Running) {
      await sleep(dice.between(0, 20));
      importer.child.kill('SIGKILL');
      const { status, stderr } = await importer.ended;
      expect(status ?? 0, stderr).toBe(0);
    }

    // Moments go by progress rather than by the clock, so that a machine of any speed is caught at work.
    for (const [earlier, feed] of families.feeds.entries()) {
      const args = site.importing(feed);
      const { records } = feed;
      const first = site.start(...args);
      while (isRunning(first) && (await feedsBegun(watcher)) === earlier) await sleep(5);
      // A stall may come too early to count, but on a busy machine the commit takes long: so ever fewer are made.
      for (
        let poll = 0, nextStall = 0, patience = 12;
        isRunning(first) && !(await isWritten(watcher, records[0]));
        poll++
      ) {
        if (store.kind.groupsCommitsMs && poll >= nextStall && (await isLocked(store, site.url))) {
          await stall(first, store.kind.groupsCommitsMs);
          nextStall = poll + patience;
          patience *= 2;
        }
        await sleep(5);
      }
      await kill(first);
      const ends = [await isWritten(watcher, records[0]), await isListed(watcher, records.at(-1))];
      expect(ends, 'the kill must leave the feed half written').toEqual([true, false]);

      // After the last row comes the keeping of the feed's changes.
      for (const record of [dice.pick(records), records.at(-1)]) {
        const importer = site.start(...args);
        await untilWritten(watcher, record, importer);
        await kill(importer);
      }
      await site.json(...(earlier === 0 ? args : ['finish', '2']));
    }
    await site.expectProducts(families.replayed());
    const rows = families.feeds[0].records.length;
    expect(await site.json('feeds')).toMatchObject([
      { rows, created: rows },
      { rows, unchanged: 0 },
    ]);
  });
});

forEachStore(
  (store) => {
    const { software } = store.kind;

    test('importers carry on when the server crashes under them and comes back', LONG, async ({ skip }) => {
      skip(!software.isInstalled(), 'it needs a server of its own, and none is installed');
      const server = await ThrowawayServer.start(software);
      onTestFinished(() => server.remove());
      const site = new Site((await software.createNamespace(server.url, 'shop')).url);
      const watcher = await store.openRaw(site.url);
      const families = new Families(familiesFor(store), [FULL, FULL]);
      const { records } = families.feeds[1];

      const importers = families.feeds.map((feed) => site.start(...site.importing(feed)));
      await untilWritten(watcher, records[0], importers[1]);
      expect(await isWritten(watcher, records.at(-1))).toBe(false);
      await server.crash();
      expect(isRunning(importers[1])).toBe(true);
      await server.resume();

      for (const { status, stderr } of await Promise.all(importers.map(({ ended }) => ended))) {
        expect(status, stderr).toBe(0);
      }
      await site.expectProducts(families.replayed());
    });
  },
  (kind) => kind.query && kind.software,
);
