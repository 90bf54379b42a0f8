import assert from 'node:assert/strict';
import { LIMITS, openCatalog } from 'partline';
import { expectedAnswers } from '../feeds/expected.ts';
import type { Feed } from '../feeds/feed.ts';
import { BIG_CATEGORY, describe, skuOf } from '../feeds/part.ts';
import { chainOf, ordinaryRange } from '../feeds/range.ts';
import { countInDatabase, readPoints } from '../jobs/bare.ts';
import { drawIds, listPage, resolveEach } from '../jobs/lookups.ts';
import { measureFloor, measureImport } from '../measure.ts';
import { atLeast, atMost, counted, type Figure, figure, ratio } from '../report/figure.ts';
import type { Rig } from '../rig.ts';
import { SQL_STORES, type Suite } from '../suite.ts';

const PRODUCTS = 200_000;
const PAGE = 50;
/** "The same", with room for the noise between two timings. */
const SAME = atMost(1.2);

export const suite: Suite = {
  title: 'Lookups and ids',
  stores: SQL_STORES,

  async measure(rig) {
    const feed = rig.feed({ range: ordinaryRange(rig.scaled(PRODUCTS)) });
    const lookups = await rig.inEmptyStore(async (url) => {
      await measureImport(url, feed);
      const resolves = await rig.inEmptyStore((floorUrl) => measureResolves(rig, url, floorUrl, feed));
      return [...resolves, ...(await measurePages(rig, url, feed))];
    });
    return [...lookups, ...(await measureIds(rig))];
  },
};

async function measureResolves(rig: Rig, url: string, floorUrl: string, feed: Feed): Promise<Figure[]> {
  await measureFloor(floorUrl, feed);
  const oldest = feed.parts.filter((part) => {
    const chain = chainOf(feed.range, part);
    return chain.length === 4 && chain[0] === part && chain.every(feed.range.isListed);
  });
  const half = Math.floor(oldest.length / 2);
  const parts = oldest.slice(half);
  const asked = { warmUp: oldest.slice(0, half).map(skuOf), skus: parts.map(skuOf) };
  const names = parts.map((part) => describe(part).name);
  const answers = parts.map((part) => expectedAnswers(feed, part).current);

  const { read, resolve } = await rig.medians(async () => {
    const reads = await readPoints({ url: floorUrl, ...asked });
    assert.deepEqual(reads.result, names);
    const resolves = await resolveEach({ url, ...asked });
    assert.deepEqual(resolves.result, answers);
    return { read: reads.seconds / parts.length, resolve: resolves.seconds / parts.length };
  });
  return [
    figure(`Point read among ${counted(feed.parts.length)} products`, read * 1e6, 'µs'),
    figure('`resolve`, chain of 4', resolve * 1e6, 'µs'),
    ratio('against a point read', resolve / read, atMost(rig.store === 'sqlite' ? 20 : 5)),
  ];
}

async function measurePages(rig: Rig, url: string, feed: Feed): Promise<Figure[]> {
  const members = feed.parts.filter((part) => describe(part).category === BIG_CATEGORY);
  const skus = members.map(skuOf).sort();
  const times = rig.scaled(500);
  async function pageSeconds(after: string | undefined, expected: string[]): Promise<number> {
    const { result, seconds } = await listPage({ url, category: BIG_CATEGORY, limit: PAGE, after, times });
    assert.deepEqual(result, expected);
    return seconds / times;
  }

  const cursor = await cursorAfter(url, skus.length - PAGE);
  const { first, last } = await rig.medians(async () => ({
    first: await pageSeconds(undefined, skus.slice(0, PAGE)),
    last: await pageSeconds(cursor, skus.slice(-PAGE)),
  }));
  return [
    figure(`First ${PAGE} of a category of ${counted(skus.length)}`, first * 1e6, 'µs'),
    figure(`Its last ${PAGE}`, last * 1e6, 'µs'),
    ratio('against the first', last / first, SAME),
  ];
}

async function cursorAfter(url: string, products: number): Promise<string | undefined> {
  const catalog = await openCatalog(url);
  let after: string | undefined;
  for (let left = products; left > 0; left -= LIMITS.pageSize) {
    const page = await catalog.list({ category: BIG_CATEGORY, limit: Math.min(left, LIMITS.pageSize), after });
    after = page.cursor ?? undefined;
  }
  await catalog.close();
  return after;
}

async function measureIds(rig: Rig): Promise<Figure[]> {
  const [few, many] = [rig.scaled(1000), rig.scaled(1_000_000)];
  const { single, blocks } = await rig.medians(async () => ({
    single: few / (await rig.inEmptyStore((url) => countInDatabase({ url, count: few }))).seconds,
    blocks: many / (await rig.inEmptyStore((url) => drawIds({ url, count: many }))).seconds,
  }));
  return [
    figure('One round trip an id', single, 'ids/s'),
    figure('`sequence.next()`', blocks, 'ids/s'),
    ratio('against one round trip an id', blocks / single, atLeast(100)),
  ];
}
