import { copyFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { setClock } from '../catalog/clock.ts';
import { killAfterItems } from '../catalog/watched-store.ts';
import { delta, importFeed, importFeeds } from '../support/dated-feed.ts';
import { Mirror } from '../support/mirror.ts';
import { forEachStore } from '../support/stores.ts';

const priced = (day: number) => delta(day, [{ sku: 'A', price: String(day) }]);
const REFUSED = { code: 'INVALID_OPTION', option: 'after' };

forEachStore(
  (store) => {
    test('a cursor that is malformed, damaged, or of another catalog or a copy is refused', async () => {
      const catalog = await importFeeds(await store.open(), [priced(1)]);
      const { cursor } = await catalog.changes();
      const [body, seal] = cursor.split('.');
      const moved = Buffer.from(String(Buffer.from(body, 'base64url')).replace('"step":1', '"step":0'));
      for (const after of ['', 'x', 'e30.x', body, `${cursor}x`, `${moved.toString('base64url')}.${seal}`]) {
        await expect(catalog.changes({ after }), after).rejects.toMatchObject(REFUSED);
      }
      const copy = await store.url();
      await catalog.copy(copy);
      for (const other of [await importFeeds(await store.open(), [priced(2)]), await store.open(copy)]) {
        await expect(other.changes({ after: cursor })).rejects.toMatchObject(REFUSED);
      }
    });

    test('so is one that is newer than a restored backup, even after other feeds', async () => {
      const [url, backup] = [await store.url(), await store.url()];
      await (await importFeeds(await store.open(url), [priced(1)])).close();
      copyFileSync(url, backup);
      const catalog = await store.open(url);
      const before = await catalog.changes();
      const lost = await (await importFeeds(catalog, [priced(2)])).changes();

      const restored = await importFeeds(await store.open(backup), [priced(3), priced(4)]);
      await expect(restored.changes({ after: lost.cursor })).rejects.toMatchObject(REFUSED);
      expect((await restored.changes({ after: before.cursor })).changes).toMatchObject([{ product: { price: '4' } }]);
    });

    test('and one that has seen the end of a feed which the backup has only half of', async () => {
      const [url, backup] = [await store.url(), await store.url()];
      await killAfterItems(url, 0, (dying) => importFeed(dying, priced(1)));
      await store.kind.query(url, `VACUUM INTO '${backup}'`);
      const catalog = await store.open(url);
      await catalog.finish(1);
      const { cursor: after } = await catalog.changes();
      await expect((await store.open(backup)).changes({ after })).rejects.toMatchObject(REFUSED);
    });

    test('a cursor lasts until a feed that it has not seen is past the keep time', async () => {
      setClock('2030-01-01');
      const catalog = await importFeeds(await store.open(), [priced(1)]);
      const { cursor: after } = await catalog.changes();
      setClock('2030-06-01');
      await importFeed(catalog, priced(2));
      expect((await catalog.changes({ after })).changes).toHaveLength(1);
      setClock('2030-07-17');
      const refusal = { code: 'CURSOR_EXPIRED', message: expect.stringContaining('Leave out `after`') };
      await expect(catalog.changes({ after })).rejects.toMatchObject(refusal);
    });

    test('a follower may start before the first feed', async () => {
      const catalog = await store.open();
      await catalog.create();
      const mirror = new Mirror();
      expect(await mirror.expectInStep(catalog)).toEqual([]);
      expect(await mirror.expectInStep(await importFeeds(catalog, [priced(1)]))).toEqual(['A']);
    });
  },
  (kind) => !kind.software,
);
