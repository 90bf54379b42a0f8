import { expect, test } from 'vitest';
import { forEachStore } from '../support/stores.ts';

const parts = (count) => Array.from({ length: count }, (_, n) => ({ sku: `P${n}`, name: `Part ${n}` }));

forEachStore((store) => {
  test('a full feed drops products only when its last shard has ended', async () => {
    const catalog = await store.open();
    await catalog.importRecords(parts(30), { source: 'acme', full: true, asOf: '2025-01-01' });
    const shard = (name) => catalog.importRecords(parts(29), { source: 'acme', full: true, shard: name });

    const [third, first] = [await shard('3/3'), await shard('1/3')];
    expect([third.waitingFor, first.waitingFor]).toEqual([['1/3', '2/3'], ['2/3']]);
    expect((await catalog.resolve('P29')).state).toBe('active');

    const second = await shard('2/3');
    expect(second).toMatchObject({ feed: third.feed, asOf: third.asOf, delisted: 1, waitingFor: [] });
    expect(first.rows + second.rows + third.rows).toBe(29);
    expect((await catalog.resolve('P29')).state).toBe('discontinued');
    expect((await catalog.feeds())[1]).toMatchObject({ state: 'finished', rows: 29, delisted: 1 });
  });

  test('a feed that was begun in shards can be finished whole, and its rows count once', async () => {
    const catalog = await store.open();
    await catalog.importRecords(parts(20), { shard: '1/4' });
    expect(await catalog.importRecords(parts(20))).toMatchObject({ run: 'continued', waitingFor: [] });
    expect(await catalog.feeds()).toMatchObject([{ state: 'finished', rows: 20 }]);
  });

  test.each(['0/2', '3/2', '1', 'a/b', '1/129'])('the shard %s is wrong usage', async (shard) => {
    const catalog = await store.open();
    await expect(catalog.importRecords(parts(1), { shard })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  });
});
