import { expect, test } from 'vitest';
import type { Catalog } from '../../src/index.ts';
import { isChange, Killed, openWatched } from '../catalog/watched-store.ts';
import { delta, importFeed } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';
import { exported } from './answers.ts';
import { expectWhole } from './expect-whole.ts';
import { OLD_ANSWERS, type OldStore, oldStore, openOld } from './old-store.ts';

/** Gives the number of changes that reached the store. The process dies at the one after `limit`. */
async function migrateUpTo({ url, archive }: OldStore, limit: number): Promise<number> {
  let changes = 0;
  // To die at a read is to die at the next change.
  function before(method: string) {
    if (isChange(method)) changes++;
    if (changes > limit) throw new Killed();
  }
  const opening = openWatched(url, { archive, before });
  if (limit === Infinity) await opening;
  else await expect(opening).rejects.toBeInstanceOf(Killed);
  return changes;
}

/** Only an undo shows whether the migration kept all that the source had said. */
async function expectUndoable(catalog: Catalog): Promise<void> {
  const rows = ['PUMP', 'HOSE', 'VALVE'].map((sku) => ({ sku, name: 'Wrong', price: 0 }));
  await catalog.undo((await importFeed(catalog, delta(8, rows))).feed);
  expect(await exported(catalog)).toEqual(OLD_ANSWERS.export);
}

forEachStore((store) => {
  test('a migration that dies at any write is completed by the next', async () => {
    const changes = await migrateUpTo(await oldStore(store), Infinity);
    // Every one where the store can afford it, else a few, up to the last.
    const tries = store.kind.effort === 1 ? changes : 1 + store.scaled(20);
    for (let n = 1; n <= tries; n++) {
      const old = await oldStore(store);
      await migrateUpTo(old, Math.ceil((n * changes) / tries) - 1);
      const catalog = await openOld(old);
      await expectWhole(catalog);
      await expectUndoable(catalog);
    }
  });

  test('two migrations that start at once both end with the whole catalog', async () => {
    const old = await oldStore(store);
    const [one, other] = await Promise.all([openOld(old), openOld(old)]);
    await expectWhole(one);
    await expectUndoable(other);
  });

  test('a migration that is held up spoils nothing that was imported meanwhile', async () => {
    const changes = await migrateUpTo(await oldStore(store), Infinity);
    const tries = store.scaled(6);
    for (let n = 1; n <= tries; n++) {
      const old = await oldStore(store);
      let seen = 0;
      let overtaking: Promise<number>;
      async function overtake() {
        const catalog = await openOld(old);
        return (await importFeed(catalog, delta(8, [{ sku: 'PUMP', price: 99 }, { sku: 'NEW' }]))).feed;
      }
      function before(method: string) {
        if (isChange(method) && ++seen === Math.ceil((n * changes) / (tries + 1))) overtaking = overtake();
        return overtaking;
      }
      const late = await openWatched(old.url, { archive: old.archive, before });
      expect((await late.resolve('PUMP')).product.price).toBe('99');
      await late.undo(await overtaking);
      expect(await exported(late)).toEqual(OLD_ANSWERS.export);
    }
  });
});
