import { expect, test } from 'vitest';
import { LIMITS } from '../../src/model/limits.ts';
import { forEachStore } from '../support/stores.ts';
import { rivals, storeWith } from './writes.ts';

forEachStore((kind) => {
  test('a record is written only over the revision before it', async () => {
    const store = await storeWith(kind);
    const put = (revision: number, text: string) => store.putRecord('feed', { name: 'a', revision, text });
    expect(await store.getRecord('feed', 'a')).toBeNull();
    expect([await put(2, '0'), await put(1, '1'), await put(1, '2'), await put(3, '3')]).toEqual([
      false,
      true,
      false,
      false,
    ]);
    expect(await store.getRecord('feed', 'a')).toEqual({ name: 'a', revision: 1, text: '1' });
    expect([await put(2, '1'), await put(2, '1')]).toEqual([true, false]);
  });

  test('records are listed by name, each kind apart, up to the longest', async () => {
    const store = await storeWith(kind);
    const text = JSON.stringify("\\ ' ? 🔧 ".padEnd(29_997, '中'));
    const records = ['10', '9', 'B', 'a', 'b', 'z'.repeat(100)].map((name) => ({ name, revision: 1, text }));
    for (const record of records.toReversed()) await store.putRecord('run', record);
    expect(await store.putRecord('source', records[0])).toBe(true);
    expect(await store.listRecords('run')).toEqual(records);
    expect(await store.listRecords('feed')).toEqual([]);
  });

  test('a sequence advances only from where it stands, exactly, up to the largest safe integer', async () => {
    const store = await storeWith(kind);
    const top = Number.MAX_SAFE_INTEGER;
    expect(await store.getSequence('a')).toBeNull();
    const steps = [
      [1, 2, false],
      [null, 2 ** 31, true],
      [null, 5, false],
      [2 ** 31, top - 1, true],
      [top - 2, top, false],
      [top - 1, top, true],
      [top, top + 1, true],
    ] as const;
    for (const [from, to, wins] of steps) {
      const before = await store.getSequence('a');
      expect(await store.advanceSequence('a', from, to)).toBe(wins);
      expect(await store.getSequence('a')).toBe(wins ? to : before);
    }
  });

  test('the names of sequences match byte for byte', async () => {
    const store = await storeWith(kind);
    const names = ['a', 'A', 'a ', 'á', "a'?\\/#", '中'.repeat(LIMITS.skuLength)];
    const sequences = names.map((name, n) => ({ name, next: n + 1 }));
    for (const { name, next } of sequences) expect(await store.advanceSequence(name, null, next)).toBe(true);
    expect((await store.listSequences()).sort((a, b) => a.next - b.next)).toEqual(sequences);
  });

  test('a race for a record or a sequence has one winner', async () => {
    const stores = await rivals(kind, 6);
    for (let round = 1; round <= 5; round++) {
      const wrote = await Promise.all(
        stores.map((s, n) => s.putRecord('run', { name: 'a', revision: round, text: `${n}` })),
      );
      expect(wrote.filter(Boolean)).toHaveLength(1);
      expect(await stores[0].getRecord('run', 'a')).toMatchObject({ text: `${wrote.indexOf(true)}` });

      const advanced = await Promise.all(stores.map((store) => store.advanceSequence('a', round - 1 || null, round)));
      expect(advanced.filter(Boolean)).toHaveLength(1);
    }
  });
});
