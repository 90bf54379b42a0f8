import { expect, test, vi } from 'vitest';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { keysOf, putAll, scanAll, storeWith, writeOf } from './writes.ts';

/** Lets a test stand in for an earlier or a later Partline, whatever the store keeps its format in. */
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

async function asRelease<T>(formatsAhead: number, work: () => Promise<T>): Promise<T> {
  release.formatsAhead = formatsAhead;
  return work().finally(() => {
    release.formatsAhead = 0;
  });
}

forEachStore((kind) => {
  async function urlOfOlderFormat(): Promise<string> {
    const url = await kind.url();
    const store = await kind.openRaw(url);
    await asRelease(-1, () => store.create());
    await kind.kind.query?.(url, 'ALTER TABLE partline_products ADD settled_up_to VARCHAR(100)');
    return url;
  }

  test('asking whether there is a catalog creates none', async () => {
    const store = await kind.openRaw();
    await store.upgrade();
    expect([await store.exists(), await store.format(), await store.exists()]).toEqual([false, null, false]);
    await store.create();
    expect([await store.exists(), await store.format()]).toEqual([true, 3]);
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
    const [newer, store] = [await kind.openRaw(url), await kind.openRaw(url)];
    await asRelease(1, () => newer.create());
    for (const call of ['format', 'exists', 'create', 'upgrade'] as const) {
      await expect(store[call]()).rejects.toMatchObject({ code: 'STORE_TOO_NEW' });
    }
  });

  test('a store of an older format can be used, and keeps its format', async () => {
    const store = await kind.openRaw(await urlOfOlderFormat());
    expect(await store.exists()).toBe(true);
    await store.create();
    for (const name of ['Pump', 'Hose']) {
      const items = await putAll(store, [{ sku: 'a', name, stock: { [name]: 1 }, to: [name] }]);
      expect(await scanAll(store)).toEqual(items);
    }
    expect((await collect(store.audit(false))).flat()).toEqual([]);
    expect(await store.format()).toBe(2);
  });

  test('once any of many has upgraded it, the release before refuses it', async () => {
    const url = await urlOfOlderFormat();
    const stores = await Promise.all(Array.from({ length: 6 }, () => kind.openRaw(url)));
    const items = await putAll(stores[0], [{ sku: 'a' }]);
    const formats = await Promise.all(stores.map((store) => store.upgrade().then(() => store.format())));
    expect(formats).toEqual(stores.map(() => 3));
    await stores[0].upgrade();
    expect(await scanAll(stores[0])).toEqual(items);
    await expect(asRelease(-1, () => stores[0].exists())).rejects.toMatchObject({ code: 'STORE_TOO_NEW' });
  });
});
