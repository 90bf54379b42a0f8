// A reader beside two archivers and an importer that keeps bringing the products back, each on its own connections.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { type Catalog, openCatalog } from '../../src/index.ts';
import { delta, importFeed } from '../support/dated-feed.ts';
import { availableStores, forEachStore } from '../support/stores.ts';

const SKUS = ['A', 'B', 'C'];
const ROUNDS = 4;

async function expectNoMiss(url: string, archive?: string) {
  async function open(): Promise<Catalog> {
    const catalog = await openCatalog(url, { archive });
    onTestFinished(() => catalog.close());
    return catalog;
  }
  const importer = await open();
  const parts = SKUS.map((sku) => ({ sku, name: `Part ${sku}`, status: 'discontinued', successor: 'NEW' }));
  await importFeed(importer, delta(1, [...parts, { sku: 'NEW' }]));
  const expected = (await importer.resolveMany(SKUS)).map(({ product }) => ({
    current: ['NEW'],
    product: { id: product?.id, name: product?.name },
  }));
  const [reader, ...archivers] = [await open(), await open(), await open()] as const;

  let isOver = false;
  let allArchived = 0;
  async function repeat(step: () => Promise<unknown>): Promise<void> {
    try {
      for (; !isOver; await nextTurn()) await step();
    } finally {
      isOver = true;
    }
  }
  async function read(): Promise<void> {
    const answers = await reader.resolveMany(SKUS);
    expect(answers).toMatchObject(expected);
    if (answers.every(({ state }) => state === 'archived')) allArchived++;
  }
  let round = 0;
  async function reviveOnceArchived(): Promise<void> {
    // The first of two reads may have begun before the last revival.
    for (const seen = allArchived; allArchived < seen + 2 && !isOver; ) await nextTurn();
    const rows = SKUS.map((sku) => ({ sku, price: round + 1 }));
    await importFeed(importer, delta(++round + 1, rows));
    isOver ||= round === ROUNDS;
  }
  const outcomes = await Promise.allSettled([
    repeat(read),
    repeat(reviveOnceArchived),
    ...archivers.map((archiver) => repeat(() => archiver.archive({ olderThan: '1d' }))),
  ]);

  expect(outcomes.filter(({ status }) => status === 'rejected')).toEqual([]);
  expect((await reader.resolveMany(SKUS)).map(({ product }) => Number(product?.price))).toEqual(SKUS.map(() => ROUNDS));
  expect(await reader.check()).toMatchObject({ ok: true });
}

forEachStore((store) => {
  test('a reader never misses a product that is being archived and revived', async () => {
    await expectNoMiss(await store.url());
  });

  const stores = availableStores();
  const other = stores[(stores.findIndex(({ kind }) => kind === store.kind) + 1) % stores.length] ?? store;
  test(`nor with the archive on ${other.kind.name}`, async () => {
    await expectNoMiss(await store.url(), await other.url());
  });
});
