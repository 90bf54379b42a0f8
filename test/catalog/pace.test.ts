// How a feed is cut, ordered and overlapped on its way in is for speed alone, and must never show in the catalog.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Catalog } from '../../src/catalog/catalog.ts';
import { LIMITS } from '../../src/index.ts';
import { openStore } from '../../src/open-store.ts';
import { importFeeds } from '../support/dated-feed.ts';
import { fileOf, scratchPath } from '../support/files.ts';
import { randomScenario } from '../support/random-feeds.ts';
import { collect, comparable, replayedSnapshot, snapshotOf } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

const HURRIED = { writes: 2, atOnce: 4, blindInserts: true, bulkFrom: 0 };
const ORDERS = [
  { name: 'as they come', sortFrom: Infinity },
  { name: 'sorted', sortFrom: 0 },
];

forEachStore((store) => {
  async function openAt(pace) {
    const raw = await store.openRaw();
    const paced = (one) => Object.assign(one, { pace: { ...HURRIED, ...pace } });
    const inBulk = raw.inBulk.bind(raw);
    raw.inBulk = (work) => inBulk((bulk) => work(paced(bulk)));
    return Catalog.open(paced(raw), { openStore });
  }

  test.for(ORDERS)('random rows, $name and two to a put, match the replay', async ({ sortFrom }) => {
    for (let seed = 1; seed <= store.scaled(8); seed++) {
      const { feeds, skus } = randomScenario(seed, { maxSkus: 20, maxFeeds: 3, maxRows: 30 });
      const catalog = await importFeeds(await openAt({ sortFrom }), feeds);
      expect(comparable(await snapshotOf(catalog, skus)), `seed ${seed}`).toEqual(replayedSnapshot(feeds, skus));
      expect(await catalog.check()).toMatchObject({ ok: true });
    }
  });

  test.for(ORDERS)('rows $name are counted in the order of the feed', async ({ sortFrom }) => {
    const catalog = await openAt({ sortFrom });
    const rows = [...'FEDCBA'].flatMap((sku) => [1, 1, 2].map((price) => ({ sku, price })));
    const report = await catalog.importRecords(rows);
    expect(report).toMatchObject({ rows: 18, created: 6, updated: 6, unchanged: 6 });
    expect((await collect(catalog.export())).map(({ price }) => price)).toEqual(Array(6).fill('2'));
  });

  test('a known SKU among many new ones is merged, not overwritten', async () => {
    const catalog = await openAt({ sortFrom: Infinity });
    await catalog.importRecords([{ sku: 'Z', name: 'Pump' }]);
    const report = await catalog.importRecords([...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((sku) => ({ sku, price: 5 })));
    expect(report).toMatchObject({ created: 25, updated: 1 });
    expect((await catalog.resolve('Z')).product).toMatchObject({ id: 1, name: 'Pump', price: '5' });
  });

  test('a sorted feed keeps its rejected rows in order, and its sound rows before a break', async () => {
    const catalog = await openAt({ sortFrom: 0 });
    const rejects = scratchPath('rejects.csv');
    const file = fileOf('sku,price\nZ,one\nM,2\nA,three\nB,4\n"C,5\n');
    await expect(catalog.import(file, { rejects })).rejects.toMatchObject({ code: 'FEED_BROKEN', line: 6 });
    expect(readFileSync(rejects, 'utf8')).toMatch(/^2,.*,Z,one\r?\n4,.*,A,three\r?$/m);
    expect((await collect(catalog.export())).map(({ sku }) => sku)).toEqual(['B', 'M']);
  });

  test("a missing member's link comes last, and counts for the row that first named it", async () => {
    const catalog = await openAt({ sortFrom: Infinity });
    const rowsOf = (chain) => [...'ABXYZ'].map((sku) => ({ sku, chain: chain.includes(sku) ? chain : '' }));
    await catalog.importRecords(rowsOf('A <- B <- C'), { asOf: '2020-01-01' });
    const report = await catalog.importRecords(rowsOf('A <- B <- C <- D'), { asOf: '2020-01-02' });
    expect(report).toMatchObject({ rows: 5, created: 0, updated: 1, unchanged: 4 });
    expect((await catalog.resolve('A')).latest).toEqual(['D']);
  });

  test('a link that other rows state goes in though its own row is too large', async () => {
    const catalog = await openAt({ sortFrom: Infinity });
    const name = 'x'.repeat(90_000);
    for (const source of ['a', 'b', 'c']) await catalog.importRecords([{ sku: 'B', name }], { source });
    const chain = 'A <- B <- C';
    const report = await catalog.importRecords([
      { sku: 'A', chain },
      { sku: 'B', name, chain },
      { sku: 'C', chain },
    ]);
    expect(report.rejections).toMatchObject([{ sku: 'B' }]);
    expect((await catalog.resolve('A')).current).toEqual(['C']);
  });

  test("a row whose missing member's link is one too many is rejected whole, and once", async () => {
    const catalog = await openAt({ sortFrom: 0 });
    const rejects = scratchPath('rejects.csv');
    const many = Array.from({ length: LIMITS.successors }, (_, n) => `S${n}`).join('|');
    const file = fileOf(`sku,successor,chain\nB,${many},\nX,,\nY,,\nZ,,\nA,,A <- B <- C\n`);
    const report = await catalog.import(file, { rejects });
    expect(report).toMatchObject({ rows: 5, created: 4, rejected: 1, rejections: [{ line: 6 }] });
    expect(readFileSync(rejects, 'utf8')).toContain(',A,,A <- B <- C');
  });
});
