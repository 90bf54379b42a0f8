import { expect, test } from 'vitest';
import type { Store } from '../../src/stores/store.ts';
import { forEachStore } from '../support/stores.ts';
import { keysOf, putAll, storeWith } from './writes.ts';

/** A store may give more than it is asked for, so only what is missing counts. */
async function expectReached(store: Store, from: string[], direction: 'forward' | 'both', wanted: Iterable<string>) {
  const reached = new Set(keysOf(await store.follow(from, direction)));
  expect([...wanted].filter((key) => !reached.has(key))).toEqual([]);
}

forEachStore((kind) => {
  test('follows splits, merges, gaps and links of any day', async () => {
    const store = await storeWith(kind, [
      { sku: 'a', to: ['B', 'c'] },
      { sku: 'b', mentioned: true, to: ['d'] },
      { sku: 'c', to: ['d', 'absent'] },
      { sku: 'd', to: ['e'], from: '2999-01-01' },
      { sku: 'e' },
      { sku: 'x', to: ['y'] },
      { sku: 'y' },
    ]);
    await expectReached(store, ['a', 'x'], 'forward', 'abcdexy');
    await expectReached(store, ['d'], 'both', 'abcde');
    await expectReached(store, ['absent'], 'both', 'ac');
    expect(await store.follow([], 'both')).toEqual([]);
  });

  test('ends in a loop', async () => {
    const store = await storeWith(kind, [
      { sku: 'a', to: ['b'] },
      { sku: 'b', to: ['c'] },
      { sku: 'c', to: ['b', 'd'] },
      { sku: 'd' },
    ]);
    await expectReached(store, ['c'], 'forward', 'bcd');
    await expectReached(store, ['d'], 'both', 'abcd');
  });

  test('follows a link that was changed, and a short key to a long one', async () => {
    const long = 'z'.repeat(100);
    const store = await storeWith(kind, [{ sku: 'a', to: ['b'] }, { sku: 'b' }, { sku: long }]);
    await putAll(store, [{ sku: 'a', to: [long] }]);
    await expectReached(store, ['a'], 'forward', ['a', long]);
    await expectReached(store, [long], 'both', ['a', long]);
  });

  test('follows a chain past the 1,000 rounds at which some databases stop', async ({ skip }) => {
    skip(!kind.kind.query, 'only a recursive query has such a limit');
    const keys = Array.from({ length: 1100 }, (_, n) => `p${n}`);
    const chain = keys.map((sku, n) => ({ sku, to: keys.slice(n + 1, n + 2) }));
    const store = await storeWith(kind, chain);
    await expectReached(store, ['p0'], 'forward', keys);
    await expectReached(store, ['p1099'], 'both', keys);
  });
});
