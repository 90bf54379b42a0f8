// Each test goes through every store, with several processes for each.
// @module-tag slow
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { root, Workspace } from '../support/cli.ts';
import { asReplayed } from '../support/snapshot.ts';
import { availableStores, type TestStore } from '../support/stores.ts';
import { Families } from './families.ts';
import { Site } from './site.ts';

const realParts = join(root, '../shared/data/ldraw-parts.tsv');

/** From each kind of store to the next and back to the first, so that each is read and written. */
async function copyRound(stores: TestStore[], origin: Site, verify: (copy: Site) => Promise<void>): Promise<Site> {
  const [first, ...others] = stores;
  let from = origin;
  for (const store of [...others, first]) {
    const to = new Site(await store.url());
    await from.json('copy', '--to', to.url);
    await verify(to);
    from = to;
  }
  return from;
}

test('a copy keeps ids, feeds, sequences and the dates by which later imports are judged', async () => {
  const headings = [false, true, true, true].map((full) => ({ source: 'acme', full }));
  const families = new Families(60, headings);
  const [older, ...feeds] = families.feeds;
  const origin = new Site(await availableStores()[0].url());
  for (const feed of feeds.slice(0, 2)) await origin.json(...origin.importing(feed));
  const drawn = await origin.start('ids', 'next', 'orders').ended;
  const contents = (site: Site) => Promise.all([site.json('export'), site.json('feeds')]);
  const original = await contents(origin);

  const last = await copyRound(availableStores(), origin, async (copy) =>
    expect(await contents(copy)).toEqual(original),
  );

  const drawnNext = await last.start('ids', 'next', 'orders').ended;
  expect(drawn.status).toBe(0);
  expect(Number(drawnNext.stdout)).toBeGreaterThan(Number(drawn.stdout));
  await last.json(...last.importing(older));
  await last.expectProducts(families.replayed(3));
  await last.json(...last.importing(feeds[2]));
  await last.expectProducts(families.replayed());
});

async function expectSameEverywhere(stores: TestStore[], file: string, products: number) {
  const sites: Site[] = [];
  for (const store of stores) sites.push(new Site(await store.url()));
  await Promise.all(sites.map((site) => site.json('import', file)));

  const [origin, ...others] = sites;
  const original = await origin.json('export');
  expect(original).toHaveLength(products);
  for (const site of others) await site.expectProducts(original.map(asReplayed));
  await copyRound(stores, origin, async (copy) => expect(await copy.json('export')).toEqual(original));
}

describe('a real parts list is the same on every store, and a copy keeps it, ids included', () => {
  beforeEach(({ skip }) => skip(!existsSync(realParts), 'the LDraw parts list is not part of this repository'));
  const affordsAll = ({ kind }: TestStore) => kind.query || process.env.PARTLINE_TEST_WHOLE_LIST;

  test('all of it', { timeout: 900_000 }, async ({ skip }) => {
    const stores = availableStores().filter(affordsAll);
    skip(stores.length === 0, 'the emulator is too slow for it, unless PARTLINE_TEST_WHOLE_LIST is set');
    await expectSameEverywhere(stores, realParts, 18_218);
  });

  test('every 100th row', async () => {
    const here = new Workspace();
    onTestFinished(() => here.remove());
    const lines = readFileSync(realParts, 'utf8')
      .split('\n')
      .filter((line, n) => line && n % 100 === 0);
    const file = here.path(here.write('parts.tsv', lines));
    await expectSameEverywhere(availableStores(), file, lines.length - 1);
  });
});
