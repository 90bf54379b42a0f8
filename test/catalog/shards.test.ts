import { expect, test } from 'vitest';
import { forEachStore } from '../support/stores.ts';

const parts = (count) => Array.from({ length: count }, (_, n) => ({ sku: `P${n}`, name: `Part ${n}` }));

forEachStore((store) => {
  test('each shard writes and drops its share, and the last one finishes the feed', async () => {
    const catalog = await store.open();
    await catalog.importRecords(parts(30), { source: 'acme', full: true, asOf: '2025-01-01' });
    const shard = (name) => catalog.importRecords(parts(21), { source: 'acme', full: true, shard: name });

    const [third, first] = [await shard('3/3'), await shard('1/3')];
    expect([third.waitingFor, first.waitingFor]).toEqual([['1/3', '2/3'], ['2/3']]);
    expect(await catalog.stats()).toMatchObject({ discontinued: third.delisted + first.delisted });
    expect((await catalog.feeds())[1]).toMatchObject({ state: 'unfinished', rows: third.rows + first.rows });

    const second = await shard('2/3');
    expect(second).toMatchObject({ feed: third.feed, asOf: third.asOf, waitingFor: [] });
    expect(first.rows + second.rows + third.rows).toBe(21);
    expect(await catalog.stats()).toMatchObject({ active: 21, discontinued: 9 });
    expect((await catalog.feeds())[1]).toMatchObject({ state: 'finished', rows: 21, delisted: 9 });
  });

  test('a feed that was begun in shards can be finished whole, and its rows count once', async () => {
    const catalog = await store.open();
    await catalog.importRecords(parts(20), { shard: '1/4' });
    expect(await catalog.importRecords(parts(20))).toMatchObject({ run: 'continued', waitingFor: [] });
    expect(await catalog.feeds()).toMatchObject([{ state: 'finished', rows: 20 }]);
  });

  test('the guard judges the whole feed, whichever shard asks', async () => {
    const catalog = await store.open();
    await catalog.importRecords(parts(14), { source: 'acme', full: true });
    for (const shard of ['1/4', '2/4']) {
      const report = await catalog.importRecords(parts(2), { source: 'acme', full: true, shard });
      expect(report).toMatchObject({ feed: 2, held: true, guard: { affected: 12, total: 14 } });
    }
    expect(await catalog.stats()).toMatchObject({ active: 14 });
  });

  test.each(['0/2', '3/2', '1', 'a/b', '1/129'])('the shard %s is wrong usage', async (shard) => {
    const catalog = await store.open();
    await expect(catalog.importRecords(parts(1), { shard })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  });
});
