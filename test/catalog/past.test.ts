import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { type Catalog, orderToCsv } from '../../src/index.ts';
import { day, delta, full, importFeed, importFeeds, type PlainRecord } from '../support/dated-feed.ts';
import { scratchPath } from '../support/files.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { setClock } from './clock.ts';
import { parts } from './parts.ts';
import { Killed, killAfterItems, openWatched } from './watched-store.ts';

const dayOf = (n: number) => day(n).slice(0, 10);
const on = (catalog: Catalog, sku: string, n: number) => catalog.resolve(sku, { at: day(n) });

function pricesOn(catalog: Catalog, sku: string, ...days: number[]) {
  return Promise.all(days.map(async (n) => (await on(catalog, sku, n)).product?.price));
}

async function priceLines(catalog: Catalog, sku: string) {
  return (await catalog.history(sku)).filter(({ field }) => field === 'price').map(({ to }) => to);
}

async function expireAll(catalog: Catalog) {
  setClock(day(400));
  await catalog.settings({ keep: '0d' });
}

forEachStore((store) => {
  test('a past day has its price, its successor and its predecessors, with the stock of today', async () => {
    setClock(day(50));
    const catalog = await importFeeds(await store.open(), [
      delta(32, [
        { sku: 'W', successor: 'X' },
        { sku: 'X', price: 10, successor: 'B', quantity: 1 },
        { sku: 'B', price: 20 },
        { sku: 'C', price: 30 },
      ]),
      delta(39, [
        { sku: 'X', price: 12, successor: 'C', quantity: 7 },
        { sku: 'B', status: 'discontinued' },
      ]),
    ]);
    await expireAll(catalog);

    const then = {
      current: ['B'],
      replacement: { sku: 'B', price: '20' },
      product: { price: '10', stock: { default: 7 } },
    };
    expect(await on(catalog, 'X', 34)).toMatchObject({ ...then, past: { day: '2020-02-03', stock: 'today' } });
    expect(await on(catalog, 'X', 1)).toMatchObject(then);
    expect(await on(catalog, 'X', 39)).toMatchObject({ current: ['C'], product: { price: '12' } });
    expect(await on(catalog, 'W', 34)).toMatchObject({ current: ['B'], via: ['X'] });
    expect(await on(catalog, 'B', 34)).toMatchObject({ state: 'active', predecessors: ['X'] });
    expect(await on(catalog, 'C', 34)).toMatchObject({ predecessors: [] });
    expect(await catalog.show('B', { at: day(34) })).toMatchObject({
      family: { members: [{ sku: 'W' }, { sku: 'X' }, { sku: 'B' }] },
      provenance: [],
    });
    expect(await catalog.resolve('B')).toMatchObject({ state: 'discontinued', predecessors: [] });
    expect(await on(catalog, 'X', 400)).not.toHaveProperty('past');
    expect((await catalog.check()).damage).toEqual([]);

    const order = await catalog.resolveFile(
      { name: 'order.txt', bytes: Readable.from([Buffer.from('X\n')]) },
      { at: day(34) },
    );
    expect(orderToCsv(order)).toContain("what showed on 2020-02-03; the stock is today's");
    for (const lines of [catalog.export, catalog.exportCsv, catalog.problems]) {
      await expect(collect(lines.call(catalog, { at: day(34) }))).rejects.toMatchObject({ option: 'at' });
    }
  });

  test('an undo and a correction count from when they were made, and say by whom', async () => {
    setClock(day(42));
    const catalog = await importFeeds(await store.open(), [delta(1, parts(1, { price: 10 }))]);
    await importFeed(catalog, delta(41, parts(2, { price: 11 })), { by: 'importer' });
    setClock(day(62));
    await catalog.undo(2, { by: 'buyer' });
    setClock(day(70));
    await catalog.correct('P0', { set: { price: '9' }, why: 'Agreed', by: 'admin' });
    await expireAll(catalog);

    expect((await catalog.history('P0')).slice(0, 3)).toMatchObject([
      { cause: 'correction', to: '9', by: 'admin', at: day(70), why: 'Agreed' },
      { cause: 'undo', to: '10', by: 'buyer', asOf: '2020-03-02T00:00:00.000Z', at: day(62) },
      { cause: 'feed', to: '11', by: 'importer', asOf: '2020-02-10T00:00:00.000Z', at: day(42) },
    ]);
    expect(await pricesOn(catalog, 'P0', 40, 41, 61, 62, 69, 70)).toEqual(['10', '11', '11', '10', '10', '9']);
    expect(await on(catalog, 'p1', 61)).toMatchObject({ product: { sku: 'P1', id: 2, price: '11' } });
    expect(await on(catalog, 'P1', 62)).toMatchObject({ state: 'unknown' });
  });

  test('a late feed counts from its date where it won, and not at all where it lost', async () => {
    setClock(day(30));
    const catalog = await importFeeds(await store.open(), [
      delta(5, [{ sku: 'A', price: 1, name: 'First' }]),
      delta(20, [{ sku: 'A', name: 'Last' }]),
      delta(10, [{ sku: 'A', price: 2, name: 'Lost' }]),
      delta(2, [{ sku: 'A', category: 'Early' }]),
    ]);
    expect(await on(catalog, 'A', 1)).toMatchObject({ product: { price: '1', name: 'First', category: 'Early' } });
    expect(await on(catalog, 'A', 15)).toMatchObject({ product: { price: '2', name: 'First' } });
  });

  test('offers, plans and prices over time are those of each day, also of a source that is removed', async () => {
    setClock(day(25));
    const catalog = await store.open();
    for (const source of ['acme', 'bolt']) await catalog.setSource(source, { kind: 'supplier' });
    await importFeeds(catalog, [
      delta(1, [{ sku: 'A', price: 10, min_order: 5 }]),
      delta(3, [{ sku: 'A', price: 20, discount: 40 }], 'bolt'),
      delta(5, [{ sku: 'A', price: 14, price_from: dayOf(10) }]),
      delta(20, [{ sku: 'A', price: 15, min_order: 1 }]),
      delta(21, [{ sku: 'A', price: 16, price_from: dayOf(500) }]),
    ]);
    await catalog.removeSource('bolt');
    await expireAll(catalog);

    const sellersOn = async (n: number) =>
      (await catalog.resolve('A', { at: day(n), quantity: 5 })).orderFrom?.map((one) => `${one.source} ${one.price}`);
    expect(await Promise.all([2, 9, 10, 25].map(sellersOn))).toEqual([
      ['acme 10'],
      ['acme 10', 'bolt 12'],
      ['bolt 12', 'acme 14'],
      ['acme 15'],
    ]);
    expect((await on(catalog, 'A', 6)).product?.offers).toMatchObject([
      { min_order: 5, announced: [{ price: '14', price_from: dayOf(10) }] },
      { list_price: '20', discount: '40' },
    ]);
    const from = (n: number, price: string | null) => ({ price_from: dayOf(n), price });
    expect(await catalog.priceHistory('a')).toMatchObject({
      sku: 'A',
      sources: [
        { source: 'acme', prices: [from(1, '10'), from(10, '14'), from(20, '15'), from(500, '16')] },
        { source: 'bolt', prices: [from(3, '12'), from(25, null)] },
      ],
    });
  });

  test('a collision is one on its days only, and a long value is kept whole', async () => {
    setClock(day(10));
    const long = `Oil filter ${'x'.repeat(5000)}`;
    const catalog = await importFeeds(await store.open(), [
      delta(1, [{ sku: 'A', brand: 'Bosch', name: long }]),
      delta(3, [{ sku: 'A', brand: 'Mann', name: 'Wiper' }], 'bolt'),
    ]);
    await catalog.correct('A', { set: { brand: 'Mann' }, why: 'Meant' });
    await expireAll(catalog);
    expect(await on(catalog, 'A', 2)).toMatchObject({ collision: null, product: { name: long } });
    expect(await on(catalog, 'A', 3)).toMatchObject({ collision: [{ brand: 'Bosch' }, { brand: 'Mann' }] });
    expect(await on(catalog, 'A', 10)).toMatchObject({ collision: null, product: { name: 'Wiper' } });
  });

  test('any number of corrections outlast archiving and a copy', async () => {
    setClock(day(1));
    const catalog = await importFeeds(await store.open(), [delta(1, [{ sku: 'A', price: 1, status: 'discontinued' }])]);
    const prices = Array.from({ length: 25 }, (_, at) => String(at + 1));
    for (const price of prices.slice(1)) {
      setClock(day(Number(price)));
      await catalog.correct('A', { set: { price }, why: 'Agreed' });
    }
    await expireAll(catalog);
    expect(await catalog.archive({ before: day(100) })).toMatchObject({ archived: 1 });
    const target = scratchPath('copy.db');
    await catalog.copy(target);

    const copy = await openWatched(target, {});
    expect(await priceLines(copy, 'A')).toEqual(prices.toReversed());
    expect(await pricesOn(copy, 'A', 1, 7, 24)).toEqual(['1', '7', '24']);
  });

  test('what a half-written feed and its undo changed is kept', async () => {
    setClock(day(5));
    const url = await store.url();
    const catalog = await importFeeds(await store.open(url), [delta(1, parts(6, { price: 1 }))]);
    await killAfterItems(url, 2, (dying) => importFeed(dying, delta(2, parts(6, { price: 2 }))));
    await catalog.undo(2);
    await expireAll(catalog);
    expect([await priceLines(catalog, 'P0'), await priceLines(catalog, 'P5')]).toEqual([['1', '2', '1'], ['1']]);
  });

  test('a writer that dies after it has moved events to a run loses and doubles none', async () => {
    const url = await store.url();
    const catalog = await store.open(url);
    let hasMoved = false;
    const dying = await openWatched(url, {
      before(method, [kind]) {
        if (hasMoved) throw new Killed();
        hasMoved = method === 'putRecord' && kind === 'history';
      },
    });
    const prices = Array.from({ length: 9 }, (_, at) => String(at + 1));
    for (const price of prices) {
      const feed = delta(Number(price), parts(2, { price }));
      await importFeed(dying, feed).catch(() => importFeed(catalog, feed));
    }
    expect(hasMoved).toBe(true);
    expect(await priceLines(catalog, 'P1')).toEqual(prices.toReversed());
  });

  test('stock, and prices and links that are dated afresh each night, add nothing to the history', async () => {
    const url = await store.url();
    const catalog = await store.open(url);
    const rowOf = (n: number): PlainRecord => ({
      sku: 'A',
      quantity: 10 + n,
      price: 5,
      price_from: dayOf(n),
      successor: 'B',
      link_from: dayOf(n),
    });
    const raw = await store.openRaw(url);
    const lengths = [];
    for (let n = 1; n <= 23; n++) {
      setClock(day(n));
      await importFeed(catalog, full(n, [rowOf(n)]));
      lengths.push(JSON.stringify((await raw.get(['a']))[0]?.facts.history ?? '').length);
    }
    expect(lengths.at(-1)).toBe(lengths[2]);
    expect(await raw.listRecordNames('history')).toEqual([]);
    expect((await catalog.history('A')).filter(({ field }) => field.startsWith('stock:'))).toHaveLength(20);
    expect(await on(catalog, 'A', 2)).toMatchObject({ latest: ['B'], product: { price: '5' } });

    await expireAll(catalog);
    expect((await catalog.history('A')).map(({ field }) => field)).toEqual(['price', 'status', 'successors']);
  });
});
