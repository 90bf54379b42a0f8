import { expect, onTestFinished, test, vi } from 'vitest';
import { connectionOf } from '../../src/stores/azure-table/connection.ts';
import { listed } from '../archive/parts.ts';
import { putAll } from '../stores/writes.ts';
import { delta, importFeed, importFeeds } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { indexOf, onTableStorage } from './emulator.ts';
import { DONE, type Request, startProxy } from './proxy.ts';

const HOUR_MS = 3_600_000;
const inCategory = (n: number, category: string) => delta(n, [{ sku: 'A', name: 'Pump', category }]);
const rowsOf = (url: string) => collect(indexOf(url).listEntities<Record<string, string>>());

const isIndexWrite = ({ isWrite, table }: Request) => isWrite && table === 'index';
const dieBeforeIndexRows = (request: Request) => (isIndexWrite(request) ? { lands: false, reply: 403 } : DONE);

function pauseBeforeIndexRows(meanwhile: () => Promise<unknown>) {
  let pause: Promise<unknown> | undefined;
  return async (request: Request) => {
    if (!isIndexWrite(request)) return DONE;
    pause ??= meanwhile();
    await pause;
    return DONE;
  };
}

function skipHours(hours: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + hours * HOUR_MS, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

onTableStorage((store) => {
  test('a writer that pauses before its index rows cannot leave a stale copy', async () => {
    const url = await store.url();
    const catalog = await importFeeds(await store.open(url), [inCategory(1, 'Cooling')]);
    const overtake = vi.fn(() => importFeed(catalog, inCategory(3, 'Cooling')));
    const proxy = await startProxy(url, pauseBeforeIndexRows(overtake));

    await importFeed(await store.open(proxy.url), inCategory(2, 'Brakes'));

    expect(overtake).toHaveResolvedWith(expect.objectContaining({ updated: 1 }));
    expect(await listed(catalog, { category: 'Brakes' })).toEqual([]);
    expect(await listed(catalog, { category: 'Cooling' })).toEqual(['A']);
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('nor can it overwrite a row that an audit has brought up to date', async () => {
    const url = await store.url();
    const raw = await store.openRaw(url);
    await raw.create();
    const named = (name: string) => [{ sku: 'A', name, category: 'Cooling' }];
    await putAll(raw, named('First'));
    const dying = await startProxy(url, dieBeforeIndexRows);
    async function overtake() {
      await expect(putAll(await store.openRaw(dying.url), named('Third'))).rejects.toThrow('403');
      await collect(raw.audit(true));
    }
    const pausing = await startProxy(url, pauseBeforeIndexRows(overtake));

    await putAll(await store.openRaw(pausing.url), named('Second'));

    expect(await raw.list({ category: 'cooling', sort: 'sku', limit: 5 })).toMatchObject([{ name: 'Third' }]);
  });

  test('an outbox row that format 1 left open is finished', async () => {
    const url = await store.url();
    const raw = await store.openRaw(url);
    await raw.create();
    await putAll(raw, [{ sku: 'A', name: 'Pump', category: 'Cooling', stock: { Lyon: 1 }, to: ['B'] }]);
    const dying = await startProxy(url, dieBeforeIndexRows);
    const moved = [{ sku: 'A', category: 'Brakes', to: ['C'] }, { sku: 'N-1' }];
    await expect(putAll(await store.openRaw(dying.url), moved)).rejects.toThrow('403');
    const items = connectionOf(url).clientFor('items');
    for (const { partitionKey = '', rowKey = '' } of await collect(items.listEntities())) {
      if (rowKey.startsWith('outbox!')) await items.deleteEntity(partitionKey, rowKey);
    }
    const placement = { category: 'cooling', type: null, name: 'pump', warehouses: ['lyon'] };
    const jobs = [
      { key: 'a', placement, successors: ['b'] },
      { key: 'n-1', isNew: true },
    ];
    await items.createEntity({ partitionKey: 'items!0', rowKey: 'outbox!old', text: JSON.stringify(jobs) });

    const inCategory = async (category) => (await raw.list({ category, sort: 'sku', limit: 5 })).map(({ sku }) => sku);
    expect([await inCategory('cooling'), await inCategory('brakes')]).toEqual([['A'], []]);
    await raw.recover();
    expect([await inCategory('cooling'), await inCategory('brakes')]).toEqual([[], ['A']]);
    expect((await raw.follow(['c'], 'both')).map(({ key }) => key)).toEqual(['a']);
  });

  test('check finds missing, altered and stray index rows, and repair mends them', async () => {
    const url = await store.url();
    const records = ['A', 'B', 'C', 'D'].map((sku) => ({ sku, name: 'Pump', category: 'Cooling' }));
    const catalog = await importFeeds(await store.open(url), [delta(1, records)]);
    const sound = await catalog.list({ category: 'Cooling' });
    const rows = await rowsOf(url);
    const rowOf = (key: string) => {
      const { etag, timestamp, ...row } = rows.find(({ rowKey }) => rowKey === `sku!${key}`) ?? expect.fail(key);
      return row as Record<'partitionKey' | 'rowKey' | 'text', string>;
    };
    const [a, b, c, index] = [rowOf('a'), rowOf('b'), rowOf('c'), indexOf(url)];
    await index.deleteEntity(a.partitionKey, a.rowKey);
    await index.updateEntity({ ...b, text: b.text.replace('Pump', 'Hose') }, 'Replace');
    await index.createEntity({ ...c, partitionKey: c.partitionKey.replace('cooling', 'brakes') });

    const found = await catalog.check();
    expect(found).toMatchObject({ ok: false, repaired: 0 });
    expect(found.damage.map(({ sku }) => sku).sort()).toEqual(['a', 'b', 'c']);
    expect(await catalog.check({ repair: true })).toMatchObject({ ok: true, repaired: 3 });
    expect(await catalog.check()).toMatchObject({ ok: true, damaged: 0 });
    expect(await catalog.list({ category: 'Cooling' })).toEqual(sound);
  });

  test('repair purges tombstones after a day, and nothing else', async () => {
    const url = await store.url();
    const catalog = await importFeeds(await store.open(url), [inCategory(1, 'Cooling'), inCategory(2, 'Brakes')]);
    const rows = await rowsOf(url);
    expect(rows.filter(({ state }) => state === 'gone')).toHaveLength(2);

    skipHours(23);
    await catalog.check({ repair: true });
    expect(await rowsOf(url)).toEqual(rows);
    vi.setSystemTime(Date.now() + 2 * HOUR_MS);
    await catalog.check();
    expect(await rowsOf(url)).toEqual(rows);
    await catalog.check({ repair: true });
    expect(await rowsOf(url)).toEqual(rows.filter(({ state }) => state === 'live'));
  });
});
