import { expect, test } from 'vitest';
import { fileOf } from '../support/files.ts';
import { forEachStore } from '../support/stores.ts';
import { openWatched } from './watched-store.ts';

const parts = (count) => Array.from({ length: count }, (_, n) => ({ sku: `P${n}`, name: `Part ${n}` }));

test('a shard waits for the first to stage a large feed, and reads no row itself', async () => {
  const catalog = await openWatched(':memory:', {});
  const text = `sku,name\n${parts(1200)
    .map(({ sku }) => `${sku},${'x'.repeat(5000)}\n`)
    .join('')}`;
  const phases = [new Set(), new Set()];
  const shard = (index, more) =>
    catalog.import(fileOf(text), {
      shard: `${index + 1}/2`,
      onProgress: ({ phase }) => phases[index].add(phase),
      ...more,
    });
  let first: Promise<unknown> | undefined;
  const second = await shard(1, {
    onOpened() {
      first = shard(0);
    },
  });
  expect(second.created + (await first).created).toBe(1200);
  expect(phases.map((some) => [...some])).toEqual([['sorting', 'rows'], ['rows']]);
});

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

  test('rejected rows are those of the first shard, whichever comes first', async () => {
    const catalog = await store.open();
    const rows = [...parts(20), ...parts(6).map(({ sku }) => ({ sku: `BAD-${sku}`, price: 'x' }))];
    const outcomes = [];
    for (const shard of ['2/3', '3/3', '1/3']) {
      const told = [];
      const report = await catalog.importRecords(rows, { shard, onRejected: (row) => told.push(row) });
      outcomes.push([report.rows - report.created, report.rejected, told.length]);
    }
    expect(outcomes).toEqual([
      [0, 0, 0],
      [0, 0, 0],
      [6, 6, 6],
    ]);
    expect(await catalog.feeds()).toMatchObject([{ state: 'finished', rows: 26, created: 20, rejected: 6 }]);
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
