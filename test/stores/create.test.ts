import { expect, test, vi } from 'vitest';
import { forEachStore } from '../support/stores.ts';
import { keysOf, scanAll, storeWith, writeOf } from './writes.ts';

/** Lets a test stand in for a later Partline, whatever the store keeps its format in. */
const release = vi.hoisted(() => ({ formatsAhead: 0 }));
vi.mock(import('../../src/stores/store.ts'), async (original) => {
  const contract = await original();
  return {
    ...contract,
    get FORMAT_VERSION() {
      return contract.FORMAT_VERSION + release.formatsAhead;
    },
  };
});

forEachStore((kind) => {
  test('asking whether there is a catalog creates none', async () => {
    const store = await kind.openRaw();
    expect([await store.exists(), await store.exists()]).toEqual([false, false]);
    await store.create();
    expect(await store.exists()).toBe(true);
  });

  test('creating it again keeps what is there', async () => {
    const store = await storeWith(kind, [{ sku: 'a' }]);
    await store.create();
    expect(keysOf(await scanAll(store))).toEqual(['a']);
  });

  test('each of many that create it at once can use it straight away', async () => {
    const url = await kind.url();
    const skus = [...'abcdefgh'];
    await Promise.all(
      skus.map(async (sku) => {
        const store = await kind.openRaw(url);
        await store.create();
        expect(await store.put([writeOf({ sku })])).toEqual([]);
      }),
    );
    expect(keysOf(await scanAll(await kind.openRaw(url)))).toEqual(skus);
  });

  test('a newer format is refused', async () => {
    const url = await kind.url();
    release.formatsAhead = 1;
    await (await kind.openRaw(url)).create().finally(() => {
      release.formatsAhead = 0;
    });
    const store = await kind.openRaw(url);
    await expect(store.exists()).rejects.toMatchObject({ code: 'STORE_TOO_NEW' });
    await expect(store.create()).rejects.toMatchObject({ code: 'STORE_TOO_NEW' });
  });
});
