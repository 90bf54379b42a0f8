import { expect, test } from 'vitest';
import { SLOW } from '../support/slow.ts';
import { forEachStore } from '../support/stores.ts';
import { Families } from './families.ts';
import { Site } from './site.ts';

const FULL = { source: 'acme', full: true };

forEachStore((store) => {
  async function expectReplayOfEight(count: number) {
    const headings = Array.from({ length: 8 }, (_, n) => ({ source: n % 3 ? 'acme' : 'bolt', full: n % 2 === 0 }));
    const families = new Families(count, headings);
    const site = new Site(await store.url());
    // Every other one backwards, so that they meet head-on.
    const feeds = families.feeds.map((feed, n) => (n % 4 < 2 ? feed : { ...feed, records: feed.records.toReversed() }));
    await Promise.all(feeds.map((feed) => site.importing(feed)).map((args) => site.json(...args)));
    await site.expectProducts(families.replayed());
  }

  test('eight contradicting feeds, started at once on an empty store, give the replay', () => expectReplayOfEight(24));

  test('so do eight large ones', SLOW, () => expectReplayOfEight(60 + store.scaled(540)));

  test(
    'four shards of a feed with adjacent chain members give the replay, and finish it only when all are done',
    SLOW,
    async () => {
      const families = new Families(60 + store.scaled(540), [FULL, FULL]);
      const site = new Site(await store.url());
      const [first, second] = families.feeds.map((feed) => site.importing(feed));
      const shards = async (args: string[], numbers: number[]) =>
        (await Promise.all(numbers.map((n) => site.json(...args, '--shard', `${n}/4`)))).flat();

      const reports = await shards(first, [1, 2, 3, 4]);
      expect(Math.max(...reports.map(({ created }) => created))).toBeLessThan(families.feeds[0].records.length / 2);
      await site.expectProducts(families.replayed(1));

      // A shard that runs twice does not stand in for the one that is missing.
      await shards(second, [1, 2, 4, 4]);
      const catalog = await store.open(site.url);
      const { discontinued } = await catalog.stats();
      expect(await catalog.feeds()).toContainEqual(expect.objectContaining({ state: 'unfinished' }));

      await shards(second, [3]);
      expect((await catalog.stats()).discontinued).toBeGreaterThan(discontinued);
      await site.expectProducts(families.replayed());
      const whole = { state: 'finished', rows: families.feeds[0].records.length };
      expect(await catalog.feeds()).toMatchObject([whole, whole]);
    },
  );
});
