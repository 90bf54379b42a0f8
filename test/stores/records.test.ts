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
    const text = JSON.stringify("\\ ' ? 🔧 ".padEnd(299_997, '中'));
    const records = ['10', '9', 'B', 'a', 'b', 'z'.repeat(100)].map((name) => ({ name, revision: 1, text }));
    for (const record of records.toReversed()) await store.putRecord('run', record);
    expect(await store.putRecord('source', records[0])).toBe(true);
    expect(await store.listRecords('run')).toEqual(records);
    expect(await store.listRecords('feed')).toEqual([]);
  });

  test('a record keeps any ASCII text, up to the longest', async () => {
    const store = await storeWith(kind);
    const ascii = String.fromCharCode(...Array.from({ length: 127 }, (_, n) => n + 1));
    const texts = [
      '',
      ' 1 ',
      'null',
      '2026-01-01T00:00:00Z',
      '\r\n\r\n--batch\r\n{}',
      ''.padEnd(300_000, ascii),
      'QUJD+/==',
    ];
    for (const [at, text] of texts.entries()) {
      const [fresh, replaced] = [
        { name: `n${at}`, revision: 1, text },
        { name: 'same', revision: at + 1, text },
      ];
      for (const record of [fresh, replaced]) {
        expect(await store.putRecord('page', record)).toBe(true);
        expect(await store.getRecord('page', record.name)).toEqual(record);
      }
    }
  });

  test('a record keeps any bytes, up to the limit', async () => {
    const store = await storeWith(kind);
    const bytes = Buffer.from(Array.from({ length: 225_000 }, (_, at) => at % 256));
    const record = { name: 'n', revision: 1, text: '', bytes };
    expect(await store.putRecord('page', record)).toBe(true);
    const { bytes: stored, ...rest } = await store.getRecord('page', 'n');
    expect([rest, bytes.equals(stored)]).toEqual([{ name: 'n', revision: 1, text: '' }, true]);
  });

  test('a list of records can start at a name, and stop at a limit', async () => {
    const store = await storeWith(kind);
    const names = ['10', '9', 'B', 'a', 'a0', 'c'];
    for (const name of names.toReversed()) await store.putRecord('header', { name, revision: 1, text: name });
    await store.putRecord('page', { name: 'b', revision: 1, text: 'of another kind' });
    const texts = async (range: object) => (await store.listRecords('header', range)).map(({ text }) => text);
    expect(await texts({ from: 'a' })).toEqual(['a', 'a0', 'c']);
    expect(await texts({ from: 'A', limit: 2 })).toEqual(['B', 'a']);
    expect(await texts({ from: 'b', limit: 2 })).toEqual(['c']);
    expect(await texts({ limit: 1 })).toEqual(['10']);
    expect([await texts({ limit: 0 }), await texts({ from: 'd' })]).toEqual([[], []]);
    expect([await store.listRecordNames('header'), await store.listRecordNames('run')]).toEqual([names, []]);
  });

  test('any number of records can be listed and deleted, missing ones among them', async () => {
    const store = await storeWith(kind);
    const names = Array.from({ length: 1010 }, (_, n) => `n${1000 + n}`);
    await store.inBulk((bulk) =>
      Promise.all(names.map((name) => bulk.putRecord('page', { name, revision: 1, text: '1' }))),
    );
    await store.putRecord('header', { name: names[1], revision: 1, text: '1' });
    expect(await store.listRecordNames('page')).toEqual(names);
    expect((await store.listRecords('page', { limit: 1005 })).map(({ name }) => name)).toEqual(names.slice(0, 1005));

    await store.deleteRecords('page', []);
    await store.deleteRecords('page', ['N1000', names[1], ...names.slice(1)]);
    expect(await store.listRecordNames('page')).toEqual([names[0]]);
    expect(await store.listRecordNames('header')).toEqual([names[1]]);
    expect(await store.putRecord('page', { name: names[1], revision: 1, text: '2' })).toBe(true);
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
