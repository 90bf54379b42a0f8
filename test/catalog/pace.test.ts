// How a feed is sorted, and cut into puts that run at once, is for speed alone, and must never show in the catalog.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/index.ts';
import { importFeeds } from '../support/dated-feed.ts';
import { fileOf, scratchPath } from '../support/files.ts';
import { randomScenario } from '../support/random-feeds.ts';
import { collect, comparable, replayedSnapshot, snapshotOf } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { openWatched } from './watched-store.ts';

forEachStore((store) => {
  const openHurried = async () => openWatched(await store.url(), { pace: { writes: 2, atOnce: 4 } });

  test('random rows, two to a put, match the replay', async () => {
    for (let seed = 1; seed <= store.scaled(8); seed++) {
      const { feeds, skus } = randomScenario(seed, { maxSkus: 20, maxFeeds: 3, maxRows: 30 });
      const catalog = await importFeeds(await openHurried(), feeds);
      expect(comparable(await snapshotOf(catalog, skus)), `seed ${seed}`).toEqual(replayedSnapshot(feeds, skus));
      expect(await catalog.check()).toMatchObject({ ok: true });
    }
  });

  test('the rows of one SKU are counted in the order of the feed', async () => {
    const catalog = await openHurried();
    const rows = [...'FEDCBA'].flatMap((sku) => [1, 1, 2].map((price) => ({ sku, price })));
    const report = await catalog.importRecords(rows);
    expect(report).toMatchObject({ rows: 18, created: 6, updated: 6, unchanged: 6 });
    expect((await collect(catalog.export())).map(({ price }) => price)).toEqual(Array(6).fill('2'));
  });

  test('a known SKU among many new ones is merged, not overwritten', async () => {
    const catalog = await openHurried();
    await catalog.importRecords([{ sku: 'Z', name: 'Pump' }]);
    const report = await catalog.importRecords([...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((sku) => ({ sku, price: 5 })));
    expect(report).toMatchObject({ created: 25, updated: 1 });
    expect((await catalog.resolve('Z')).product).toMatchObject({ id: 1, name: 'Pump', price: '5' });
  });

  test('rejected rows keep the order of the file, not that of their SKUs', async () => {
    const catalog = await openHurried();
    const rejects = scratchPath('rejects.csv');
    const file = fileOf('sku,price\nZ,one\nM,2\nA,three\nB,4\n');
    expect((await catalog.import(file, { rejects })).rejections).toMatchObject([{ line: 2 }, { line: 4 }]);
    expect(readFileSync(rejects, 'utf8')).toMatch(/^2,.*,Z,one\r?\n4,.*,A,three\r?$/m);
    expect((await collect(catalog.export())).map(({ sku }) => sku)).toEqual(['B', 'M']);
  });

  test("a missing member's link counts for the row that first named it", async () => {
    const catalog = await openHurried();
    const rowsOf = (chain) => [...'ABXYZ'].map((sku) => ({ sku, chain: chain.includes(sku) ? chain : '' }));
    await catalog.importRecords(rowsOf('A <- B <- C'), { asOf: '2020-01-01' });
    const report = await catalog.importRecords(rowsOf('A <- B <- C <- D'), { asOf: '2020-01-02' });
    expect(report).toMatchObject({ rows: 5, created: 0, updated: 1, unchanged: 4 });
    expect((await catalog.resolve('A')).latest).toEqual(['D']);
  });

  test('a link that other rows state goes in though its own row is too large', async () => {
    const catalog = await openHurried();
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
    const catalog = await openHurried();
    const rejects = scratchPath('rejects.csv');
    const many = Array.from({ length: LIMITS.successors }, (_, n) => `S${n}`).join('|');
    const file = fileOf(`sku,successor,chain\nB,${many},\nX,,\nY,,\nZ,,\nA,,A <- B <- C\n`);
    const report = await catalog.import(file, { rejects });
    expect(report).toMatchObject({ rows: 5, created: 4, rejected: 1, rejections: [{ line: 6 }] });
    expect(readFileSync(rejects, 'utf8')).toContain(',A,,A <- B <- C');
  });
});
