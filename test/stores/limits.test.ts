import { expect, test } from 'vitest';
import { LIMITS } from '../../src/model/limits.ts';
import { delta, importFeed } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

const named = (sku: string, length: number) => ({ sku, name: '中'.repeat(length - sku.length) });

forEachStore((store) => {
  test('a row at the limit goes in, and one past it is rejected with its line', async () => {
    const catalog = await store.open();
    const records = [named('A', LIMITS.rowLength), named('B', LIMITS.rowLength + 2), { sku: 'C' }];
    const report = await importFeed(catalog, delta(1, records));
    expect(report.rejections).toMatchObject([
      { line: 2, sku: 'B', cause: expect.stringMatching(`too large.*${LIMITS.rowLength}`) },
    ]);
    expect(await collect(catalog.listAll({ sort: 'name' }))).toMatchObject([records[2], records[0]]);
  });

  test('so is a row that would make a product too large, which stays as it was', async () => {
    const catalog = await store.open();
    const text = 'é'.repeat(0.22 * LIMITS.itemLength);
    const grow = (n: number) => importFeed(catalog, delta(n, [{ sku: `Other ${n}` }, { sku: 'A', [`a${n}`]: text }]));
    for (const n of [1, 2, 3, 4]) expect((await grow(n)).rejections).toEqual([]);

    const report = await grow(5);
    expect(report.rejections).toMatchObject([
      { line: 2, cause: expect.stringMatching(`too large.*${LIMITS.itemLength}`) },
    ]);
    expect(report.created).toBe(1);
    expect((await catalog.resolve('A')).product?.attributes).toEqual({ a1: text, a2: text, a3: text, a4: text });
    expect(await catalog.check()).toMatchObject({ ok: true, damaged: 0 });
  });
});
