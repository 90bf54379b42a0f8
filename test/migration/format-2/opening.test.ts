import { expect, test } from 'vitest';
import type { Catalog, MigrationProgress } from '../../../src/index.ts';
import { isChange, Killed, openWatched } from '../../catalog/watched-store.ts';
import { delta, importFeed } from '../../support/dated-feed.ts';
import { forEachStore } from '../../support/stores.ts';
import { type OldStore, openOld } from '../old-store.ts';
import { expectFollowerInStep, expectWhole, OLD, storeOfYesterday } from './expect-whole.ts';

/** Calls `atChange` before each write of the migration, and before each page of its audit. */
function openStepwise({ url, archive }: OldStore, atChange: (count: number) => unknown): Promise<Catalog> {
  let changes = 0;
  return openWatched(url, {
    archive,
    before: (method) => (isChange(method) || method === 'audit' ? atChange(++changes) : undefined),
  });
}

async function countChanges(old: OldStore): Promise<number> {
  let changes = 0;
  await openStepwise(old, (count) => {
    changes = count;
  });
  return changes;
}

/** A source that was there before the upgrade is not held for its kind, and one that came later is. */
async function expectOnlyNewSourcesAsked(catalog: Catalog): Promise<void> {
  const row = { sku: 'SCREW', price: 0.12, quantity: 50 };
  expect(await importFeed(catalog, delta(8, [row], 'late'), { dryRun: true })).toMatchObject({ held: true });
  expect(await importFeed(catalog, delta(8, [row], 'gone'), { dryRun: true })).toMatchObject({ held: true });
  expect(await importFeed(catalog, delta(8, [row], 'tiers'), { dryRun: true })).toMatchObject({ held: false });
}

forEachStore((store) => {
  test('a store of format 2 opens whole, with progress, and migrates only once', async () => {
    const old = await storeOfYesterday(store);
    const seen: MigrationProgress[] = [];
    const onMigration = (progress: MigrationProgress) => seen.push(progress);

    const catalog = await openOld(old, { onMigration });
    await expectWhole(catalog);
    await expectOnlyNewSourcesAsked(catalog);
    // GHOST's source was removed, which has left an empty item.
    expect(seen).toContainEqual({ phase: 'checking', skus: OLD.export.length + 1 });

    seen.length = 0;
    await openOld(old, { onMigration });
    expect(seen).toEqual([]);
  });

  test('a rank counts as given, unless a removal has left it', async () => {
    const old = await storeOfYesterday(store);
    await openOld(old);
    const records = (await (await store.openRaw(old.url)).listRecords('source')).map(({ text }) => JSON.parse(text));
    expect(records.filter(({ isRanked }) => isRanked).map(({ source }) => source)).toEqual(['bolt']);
  });

  test('every follower ends with the export, wherever its cursor stood', async () => {
    const catalog = await openOld(await storeOfYesterday(store));
    for (const name of ['behind', 'inFirstPass', 'inLaterPass', 'upToDate'] as const) {
      await expectFollowerInStep(catalog, name);
    }
  });

  test('product ids go on where they stood, and a copy is whole too', async () => {
    const catalog = await openOld(await storeOfYesterday(store));
    const target = await store.url();
    await catalog.finish(OLD.feeds.unfinished);
    await catalog.copy(target);
    const copy = await store.open(target);
    expect(await copy.check()).toMatchObject({ ok: true });
    await importFeed(copy, delta(8, [{ sku: 'NEW' }]));
    expect((await copy.resolve('NEW')).product.id).toBeGreaterThan(Math.max(...OLD.export.map(({ id }) => id)));
    expect((await copy.resolve('GASKET')).product).toMatchObject({ archived: true, price: '2' });
  });

  test('a migration that dies at any write is completed by the next', async () => {
    const changes = await countChanges(await storeOfYesterday(store));
    // Every one where the store can afford it, else a few, up to the last.
    const tries = store.kind.effort === 1 ? changes : 1 + store.scaled(20);
    for (let n = 1; n <= tries; n++) {
      const old = await storeOfYesterday(store);
      const dying = openStepwise(old, (count) => {
        if (count >= Math.ceil((n * changes) / tries)) throw new Killed();
      });
      await expect(dying).rejects.toBeInstanceOf(Killed);
      const catalog = await openOld(old);
      await expectWhole(catalog);
      await expectOnlyNewSourcesAsked(catalog);
      await expectFollowerInStep(catalog, 'upToDate');
    }
  });

  test('so is one that is stopped while it mends the indexes', async () => {
    const old = await storeOfYesterday(store);
    function onMigration({ skus }: MigrationProgress) {
      if (skus > 0) throw new Killed();
    }
    await expect(openOld(old, { onMigration })).rejects.toBeInstanceOf(Killed);
    await expectWhole(await openOld(old));
  });

  test('two migrations that start at once both end with the whole catalog', async () => {
    const old = await storeOfYesterday(store);
    const [one, other] = await Promise.all([openOld(old), openOld(old)]);
    await expectWhole(one);
    await expectFollowerInStep(other, 'behind');
  });

  test('a migration that is held up spoils nothing that was done meanwhile', async () => {
    const changes = await countChanges(await storeOfYesterday(store));
    const tries = store.kind.effort === 1 ? changes : store.scaled(20);
    for (let n = 1; n <= tries; n++) {
      const old = await storeOfYesterday(store);
      let cursor: string;
      async function overtake() {
        const catalog = await openOld(old);
        await importFeed(catalog, delta(8, [{ sku: 'NEW' }], 'late'));
        ({ cursor } = await catalog.changes());
      }
      const late = await openStepwise(old, (count) => count === Math.ceil((n * changes) / tries) && overtake());
      await expectOnlyNewSourcesAsked(late);
      expect((await late.changes({ after: cursor })).changes).toEqual([]);
    }
  });
});

forEachStore(
  (store) => {
    test("the offers' table gains its columns, and the view leaves out what is a collision now", async () => {
      const old = await storeOfYesterday(store);
      const select = (sql: string) => store.kind.query(old.url, sql);
      const catalog = await openOld(old);
      expect(await select("SELECT price, currency FROM partline_products WHERE sku = 'SCREW'")).toEqual([
        ['0.125', 'EUR'],
      ]);

      const row = { sku: 'NEW', price: 100, discount: 35, min_order: 15, order_multiple: 3, lead_days: 4 };
      await importFeed(catalog, delta(8, [{ ...row, successor: '55501' }]));
      const columns = 'price, list_price, discount, min_order, order_multiple, lead_days';
      const offers = await select(`SELECT ${columns} FROM partline_offers WHERE sku_key = 'new'`);
      expect(offers).toEqual([['65', '100', '35', 15, 3, 4]]);
      expect(await select('SELECT sku, successor FROM partline_successors')).toEqual([['PUMP', 'PUMP-2']]);
    });
  },
  (kind) => kind.query,
);
