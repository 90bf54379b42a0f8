import { expect, test } from 'vitest';
import { byKey, keyOf } from '../../src/model/keys.ts';
import { LIMITS } from '../../src/model/limits.ts';
import { forEachStore } from '../support/stores.ts';
import { rivals, scanAll, storeWith } from './writes.ts';

const copyOf = (key: string, revision: number, says = `Revision ${revision}`) => ({
  key,
  revision,
  text: JSON.stringify(says),
});

forEachStore((kind) => {
  test('copies come back as they were put, apart from the items', async () => {
    const store = await storeWith(kind);
    const copies = [copyOf('a', 1, 'tab\t, \\ \' " ? $1 🔧 '), copyOf('b', 2 ** 40)];
    await store.putCopies([]);
    await store.putCopies(copies);
    expect((await store.getCopies(['b', 'nothing', 'a'])).sort(byKey)).toEqual(copies);
    expect(await store.getCopies(['A', 'a '])).toEqual([]);
    expect(await store.getCopies([])).toEqual([]);
    expect(await scanAll(store)).toEqual([]);
  });

  test('a copy gives way only to a later revision', async () => {
    const store = await storeWith(kind);
    await store.putCopies([copyOf('later', 9), copyOf('older', 10), copyOf('same', 9)]);
    await store.putCopies([copyOf('later', 10), copyOf('new', 1), copyOf('older', 9), copyOf('same', 9, 'Rival')]);
    const kept = [copyOf('later', 10), copyOf('new', 1), copyOf('older', 10), copyOf('same', 9)];
    expect((await store.getCopies(kept.map(({ key }) => key))).sort(byKey)).toEqual(kept);
  });

  test('of copies that race, in any order of keys, the latest stays', async () => {
    const stores = await rivals(kind, 4);
    const keys = Array.from({ length: 40 }, (_, n) => `p${n}`).sort();
    for (const base of [1, 5]) {
      await Promise.all(
        stores.map((store, n) => {
          const copies = keys.map((key, at) => copyOf(key, base + ((at + n) % 4)));
          return store.putCopies(n % 2 ? copies.toReversed() : copies);
        }),
      );
      expect((await stores[0].getCopies(keys)).sort(byKey)).toEqual(keys.map((key) => copyOf(key, base + 3)));
    }
  });

  test('the longest keys stay apart, and the longest text is kept whole', async () => {
    const store = await storeWith(kind);
    // Lower case makes İ longer, and NFC makes U+FB2C three characters of two bytes.
    const skus = [...'中İ\uFB2C'].flatMap((letter) =>
      [...'ab'].map((end) => letter.repeat(LIMITS.skuLength - 1) + end),
    );
    const keys = [...skus, 'a/\\#?%\'"', 'a\t\u2028\u0085b'].map((sku) => 'x'.repeat(20) + keyOf(sku));
    const longest = `${'中'.repeat(LIMITS.itemLength / 2)}${'🔧'.repeat(LIMITS.itemLength / 4 - 1)}`;
    const copies = keys.map((key, n) => copyOf(key, 1, n < 2 ? longest : `Part ${n}`)).sort(byKey);
    await store.putCopies(copies);
    expect((await store.getCopies(keys)).sort(byKey)).toEqual(copies);
  });
});
