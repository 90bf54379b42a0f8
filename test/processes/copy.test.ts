import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../support/cli.ts';
import { availableStores } from '../support/stores.ts';
import { Families } from './families.ts';
import { Site } from './site.ts';

const realParts = join(root, '../shared/data/ldraw-parts.tsv');

/** From each kind of store to the next and back to the first, so that each is read and written. */
async function copyRound(origin: Site, verify: (copy: Site) => Promise<void>): Promise<Site> {
  const [first, ...others] = availableStores();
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
  const families = new Families(150, headings);
  const [older, ...feeds] = families.feeds;
  const origin = new Site(await availableStores()[0].url());
  for (const feed of feeds.slice(0, 2)) await origin.json(...origin.importing(feed));
  const drawn = await origin.start('ids', 'next', 'orders').ended;
  const contents = (site: Site) => Promise.all([site.json('export'), site.json('feeds')]);
  const original = await contents(origin);

  const last = await copyRound(origin, async (copy) => expect(await contents(copy)).toEqual(original));

  const drawnNext = await last.start('ids', 'next', 'orders').ended;
  expect(drawn.status).toBe(0);
  expect(Number(drawnNext.stdout)).toBeGreaterThan(Number(drawn.stdout));
  await last.json(...last.importing(older));
  await last.expectProducts(families.replayed(3));
  await last.json(...last.importing(feeds[2]));
  await last.expectProducts(families.replayed());
});

test('a real parts list is the same on every store, and a copy keeps it, ids included', async ({ skip }) => {
  skip(!existsSync(realParts), 'the LDraw parts list is not part of this repository');
  const sites: Site[] = [];
  for (const store of availableStores()) sites.push(new Site(await store.url()));
  await Promise.all(sites.map((site) => site.json('import', realParts)));

  const [origin, ...others] = sites;
  const original = await origin.json('export');
  expect(original).toHaveLength(18_218);
  for (const site of others) await site.expectProducts(original.map(({ id, ...product }) => product));
  await copyRound(origin, async (copy) => expect(await copy.json('export')).toEqual(original));
});
