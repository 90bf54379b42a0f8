import { expect, test } from 'vitest';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { keysOf, putAll, rivals, scanAll } from './writes.ts';

forEachStore((kind) => {
  test('what is written in bulk is there for others once it returns, in every index', async () => {
    const [one, other] = await rivals(kind, 2);
    const items = await one.inBulk(async (bulk) => {
      await putAll(bulk, [{ sku: 'a', category: 'Old', stock: { Lyon: 1 }, to: ['x'] }]);
      await putAll(bulk, [{ sku: 'a', category: 'Between' }]);
      return putAll(bulk, [
        { sku: 'a', category: 'New', stock: { Lyon: 2 }, to: ['y'] },
        { sku: 'b', category: 'New' },
      ]);
    });
    const listed = async (filter: object) =>
      (await other.list({ sort: 'sku', limit: 5, ...filter })).map(({ sku }) => sku);

    expect(await scanAll(other)).toEqual(items);
    expect(await listed({ category: 'new' })).toEqual(['a', 'b']);
    expect(await listed({ warehouse: 'lyon' })).toEqual(['a']);
    expect([await listed({ category: 'old' }), await listed({ category: 'between' })]).toEqual([[], []]);
    expect(keysOf(await other.follow(['y'], 'both'))).toContain('a');
    expect((await collect(other.audit(false))).flat()).toEqual([]);
  });

  test('work that fails in bulk keeps its error, and leaves the store sound and free', async () => {
    const [one, other] = await rivals(kind, 2);
    const failure = new Error('The feed broke off.');
    const work = one.inBulk(async (bulk) => {
      await putAll(bulk, [{ sku: 'a', category: 'Cooling', stock: { Lyon: 1 }, to: ['b'] }]);
      throw failure;
    });
    await expect(work).rejects.toBe(failure);
    expect((await collect(other.audit(false))).flat()).toEqual([]);
    const items = await putAll(other, [{ sku: 'a', name: 'Again' }]);
    expect(await scanAll(one)).toEqual(items);
  });
});
