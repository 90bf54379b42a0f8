import { expect, test } from 'vitest';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

forEachStore(
  (store) => {
    test.for(['ABORT', 'ROLLBACK'])(
      'a write that ends in %s half way through a long import leaves no damage',
      async (how) => {
        const url = await store.url();
        const catalog = await store.open(url);
        await catalog.importRecords([{ sku: 'first' }]);
        const failing = `BEFORE INSERT ON partline_stock WHEN new.sku_key = 'p3500' BEGIN SELECT RAISE(${how}, 'no room'); END`;
        await store.kind.query(url, `CREATE TRIGGER fault ${failing}`);
        const records = Array.from({ length: 9000 }, (_, n) => ({ sku: `P${n}`, name: 'Water pump', quantity: 1 }));

        await expect(catalog.importRecords(records)).rejects.toThrow('no room');
        expect(await catalog.check()).toMatchObject({ ok: true, unfinishedFeeds: [2] });

        await store.kind.query(url, 'DROP TRIGGER fault');
        expect(await catalog.importRecords(records)).toMatchObject({ run: 'continued', rows: 9000 });
        expect(await collect(catalog.export())).toHaveLength(9001);
      },
    );
  },
  ({ id }) => id === 'sqlite',
);
