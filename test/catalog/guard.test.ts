import { expect, test } from 'vitest';
import type { Objection } from '../../src/index.ts';
import { day, delta, full, importFeed, importFeeds, type PlainRecord } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';
import { exported, parts, priceCounts, productOf, statesOf } from './parts.ts';

const SOUND = { price: 50, successor: 'NEXT', stock: { Berlin: 1, Lyon: 2 } };

/** The sound rows, of which the first few are spoilt. `null` leaves them out. */
function spoilt(total: number, count: number, fields: PlainRecord | null): PlainRecord[] {
  const rows = parts(total, SOUND);
  return [...(fields ? parts(count, { ...SOUND, ...fields }) : []), ...rows.slice(count)];
}

const HARMS: { kind: Objection['kind']; fields: PlainRecord | null; example: object }[] = [
  { kind: 'drop', fields: null, example: { field: 'status', from: 'active', to: 'discontinued' } },
  { kind: 'stock', fields: { stock: { Berlin: 1 } }, example: { field: 'stock:Lyon', from: '2', to: null } },
  { kind: 'links', fields: { successor: '' }, example: { field: 'successors', from: 'NEXT', to: null } },
  { kind: 'price', fields: { price: 0 }, example: { field: 'price', from: '50', to: '0' } },
];

forEachStore((store) => {
  const after = async (...feeds) => importFeeds(await store.open(), feeds);

  test.for(HARMS)('$kind: a feed is held from 11 products on, with examples, and changes nothing', async (harm) => {
    const catalog = await after(full(1, parts(12, SOUND)));
    const before = await exported(catalog);
    const ten = await importFeed(catalog, full(2, spoilt(12, 10, harm.fields)), { dryRun: true });
    expect(ten).toMatchObject({ held: false, guard: null });

    const report = await importFeed(catalog, full(2, spoilt(12, 11, harm.fields)));
    expect(report).toMatchObject({ held: true, delisted: 0, written: 0, guard: { affected: 11, total: 12 } });
    expect(report.guard.reasons[0]).toMatchObject({
      kind: harm.kind,
      warehouse: harm.kind === 'stock' ? 'Lyon' : null,
      affected: 11,
      total: 12,
      examples: ['P0', 'P1', 'P10', 'P2', 'P3'].map((sku) => ({ sku, ...harm.example })),
      message: expect.stringMatching(/11 .*12/),
    });
    expect(await exported(catalog)).toEqual(before);
  });

  test.for([
    { kind: 'price', fields: { price: 0 } },
    { kind: 'links', fields: { successor: null } },
  ])('$kind: a delta is held too, unless it is forced', async ({ kind, fields }) => {
    const catalog = await after(delta(1, parts(12, SOUND)));
    expect(await importFeed(catalog, delta(2, parts(10, fields)), { dryRun: true })).toMatchObject({ held: false });
    const harmful = delta(2, parts(11, fields));
    const held = await importFeed(catalog, harmful);
    expect(held).toMatchObject({ held: true, written: 0, guard: { reasons: [{ kind, affected: 11 }] } });
    expect(await productOf(catalog, 'P0')).toMatchObject({ price: '50', latest: ['NEXT'] });

    expect(await importFeed(catalog, harmful, { force: true })).toMatchObject({ feed: held.feed, updated: 11 });
    expect(await statesOf(catalog)).toEqual(['finished', 'finished']);
  });

  test("the wrong supplier's file changes nothing, and the right one then goes in", async () => {
    const catalog = await after(full(1, parts(20, { price: 5 })));
    const before = await exported(catalog);
    const wrong = [...parts(30, { price: 1 }, 'Foreign'), { sku: 'P0', price: '0.01' }];
    expect(await importFeed(catalog, full(2, wrong))).toMatchObject({ held: true, created: 30, updated: 1 });
    expect(await exported(catalog)).toEqual(before);
    expect((await catalog.resolve('Foreign0')).state).toBe('unknown');

    expect(await importFeed(catalog, full(3, parts(20, { price: 6 })))).toMatchObject({ held: false, delisted: 0 });
    expect(await priceCounts(catalog)).toEqual({ 6: 20 });
  });

  test('a full stock feed with the rows of only one warehouse in three is held', async () => {
    const count = 11 + store.scaled(89);
    const rowsIn = (warehouse: string) => parts(count, { warehouse, quantity: 3 });
    const catalog = await after(full(1, ['Berlin', 'Lyon', 'Paris'].flatMap(rowsIn)));
    const cut = full(2, rowsIn('Berlin'));
    expect((await importFeed(catalog, cut)).guard.reasons).toMatchObject([
      { kind: 'stock', warehouse: 'Lyon', affected: count, total: count },
      { kind: 'stock', warehouse: 'Paris', affected: count, total: count },
    ]);
    expect((await productOf(catalog, 'P0')).stock).toEqual({ Berlin: 3, Lyon: 3, Paris: 3 });

    await importFeed(catalog, cut, { force: true });
    expect((await productOf(catalog, 'P0')).stock).toEqual({ Berlin: 3 });
  });

  test('a held feed is held again by its file, and goes in with force', async () => {
    const catalog = await after(full(1, parts(20, { price: 1 })));
    const short = full(2, parts(7, { price: 2 }));
    for (const run of ['first', 'continued']) {
      expect(await importFeed(catalog, short)).toMatchObject({ run, held: true, guard: { affected: 13, total: 20 } });
    }
    await importFeed(catalog, delta(3, [{ sku: 'A', price: 3 }]));
    expect(await priceCounts(catalog)).toEqual({ 1: 20, 3: 1 });
    expect(await catalog.stats()).toMatchObject({ discontinued: 0 });

    const forced = await importFeed(catalog, short, { force: true });
    expect(forced).toMatchObject({ run: 'continued', asOf: day(2), held: false, updated: 7, delisted: 13 });
    expect(await catalog.stats()).toMatchObject({ active: 8, discontinued: 13, feeds: 3 });
  });

  test("a cut feed is superseded once the whole file has gone in, though under the day's date", async () => {
    const catalog = await after(full(1, parts(20, { price: 1 })));
    const cut = await catalog.importRecords(parts(3, { price: 1.5 }), { source: 'acme', full: true });
    const today = cut.asOf.slice(0, 10);
    await catalog.importRecords(parts(20, { price: 1.5 }), { source: 'acme', full: true, asOf: today });

    const refusal = { code: 'FEED_CLOSED', message: expect.stringContaining('another full feed') };
    await expect(catalog.finish(cut.feed)).rejects.toMatchObject(refusal);
    expect(await statesOf(catalog)).toEqual(['finished', 'superseded', 'finished']);
    expect(await catalog.stats()).toMatchObject({ active: 20, discontinued: 0 });
  });

  test('a full feed with other columns, or of another source, supersedes nothing', async () => {
    const catalog = await after(full(1, parts(20, { price: 1 })));
    const { feed } = await importFeed(catalog, full(2, parts(3, { price: 2 })));
    await importFeeds(catalog, [full(3, parts(20, { quantity: 1 })), full(3, parts(1, { price: 1 }), 'bolt')]);
    expect(await catalog.feed(feed)).toMatchObject({ state: 'held' });
  });
});

// Where the lines are drawn is arithmetic, which no store can change.
forEachStore(
  (store) => {
    const after = async (...feeds) => importFeeds(await store.open(), feeds);

    test("each harm needs more than a fifth of the source's own products", async () => {
      const catalog = await after(full(1, parts(60, SOUND)), full(1, parts(20, SOUND, 'Other'), 'bolt'));
      for (const { kind, fields } of HARMS) {
        const verdict = (count: number) => importFeed(catalog, full(2, spoilt(60, count, fields)), { dryRun: true });
        expect((await verdict(12)).guard, kind).toBeNull();
        expect((await verdict(13)).guard?.reasons[0], kind).toMatchObject({ kind, affected: 13, total: 60 });
      }
    });

    test('only products that have links, or stock in that warehouse, count towards the fifth', async () => {
      const plain = parts(60, { successor: '', stock: { Berlin: 1 } }, 'Plain');
      const catalog = await after(full(1, [...parts(11, SOUND), ...plain]));
      const bare = parts(11, { ...SOUND, successor: '', stock: { Berlin: 1 } });
      expect((await importFeed(catalog, full(2, [...bare, ...plain]))).guard.reasons).toMatchObject([
        { kind: 'stock', warehouse: 'Lyon', affected: 11, total: 11 },
        { kind: 'links', affected: 11, total: 11 },
      ]);
    });

    test('a price must move by a factor of 2, up or down', async () => {
      const catalog = await after(full(1, parts(12, { price: 50 })));
      const isHeld = async (price) => (await importFeed(catalog, full(2, parts(12, { price })), { dryRun: true })).held;
      const verdicts = [await isHeld(25), await isHeld('25.01'), await isHeld('99.99'), await isHeld(100)];
      expect(verdicts).toEqual([true, false, false, true]);
    });

    test.for([
      ['price', { price: 205, currency: 'EUR' }],
      ['price', { price: 450 }],
      ['price', { discount: 90 }],
      ['currency', { price: 50, currency: 'PLN' }],
    ])('%s: 50 EUR does not become %j', async ([kind, fields]) => {
      const catalog = await after(full(1, parts(12, { price: 50, currency: 'EUR' })));
      expect((await importFeed(catalog, delta(2, parts(12, fields)))).guard.reasons).toMatchObject([
        { kind, affected: 12 },
      ]);
    });

    test("a new source's prices may be in another currency, or up to ten times another's", async () => {
      const catalog = await after(delta(1, parts(12, { price: 50, currency: 'EUR' })));
      const isHeld = async (fields) =>
        (await importFeed(catalog, delta(2, parts(12, fields), 'shop'), { dryRun: true })).held;
      const verdicts = [{ price: 499 }, { price: 600, currency: 'CZK' }, { price: 500 }].map(isHeld);
      expect(await Promise.all(verdicts)).toEqual([false, false, true]);
    });

    test('a single number that goes to another part, while it is named as the old one of the first, holds a feed', async () => {
      const catalog = await after(
        full(1, [
          { sku: '100', name: 'Seal' },
          { sku: '200', name: 'Valve' },
        ]),
      );
      const valve = { sku: '300', name: 'Valve', predecessor: '200' };
      const reasonsFor = async (row) =>
        (await importFeed(catalog, delta(2, [{ sku: '200', ...row }, valve]), { dryRun: true })).guard?.reasons;
      expect(await reasonsFor({ name: 'Seal', predecessor: '100' })).toMatchObject([
        { kind: 'renumbering', affected: 1, examples: [{ sku: '200', field: 'name', from: 'Valve', to: 'Seal' }] },
      ]);
      for (const row of [{ name: 'Valve (old)' }, { name: 'use 300' }, { name: 'gone', status: 'discontinued' }]) {
        expect(await reasonsFor(row)).toBeUndefined();
      }
    });

    test('stock that rows state as 0, and links that lead elsewhere, are no harm', async () => {
      const catalog = await after(full(1, parts(12, SOUND)));
      const soldOut = parts(12, { ...SOUND, successor: 'OTHER', stock: { Berlin: 0, Lyon: 0 } });
      expect(await importFeed(catalog, full(2, soldOut))).toMatchObject({ held: false, updated: 12 });
    });

    test('a late feed that would lose anyway is not held', async () => {
      const catalog = await after(full(5, parts(12, SOUND)));
      expect(await importFeed(catalog, full(1, parts(1, { price: 0 })))).toMatchObject({ held: false, outranked: 1 });
      expect(await importFeed(catalog, delta(2, parts(12, { price: 0 })))).toMatchObject({
        held: false,
        outranked: 12,
      });
    });

    test('products that were dropped before do not set off the guard again', async () => {
      const catalog = await after(full(1, parts(30)), full(2, parts(15)));
      expect(await importFeed(catalog, full(3, parts(14)))).toMatchObject({ held: false, delisted: 1 });
    });
  },
  (kind) => kind.effort === 1,
);
