// A source is expected every day, and in some of its feeds every row is rejected.
// Such a feed must be a concern until a sound one of its kind follows or it is undone, and must not count as news.

import assert from 'node:assert/strict';
import type { Dice } from '../../support/dice.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../clock.ts';
import { describeFile, type FeedFile } from '../feeds/feed-file.ts';
import { catalogOn, importer, undoer } from '../jobs.ts';
import { runAndRetry } from '../retrying.ts';
import { expectSound } from '../verdict.ts';
import type { World } from '../world.ts';

const SKUS = ['A', 'B'];

export async function rejections(world: World, dice: Dice): Promise<void> {
  const catalog = await catalogOn(world.store);
  const expectedSince = world.clock.now;
  await catalog.setSource('acme', { expectEvery: '1d' });
  const feeds: FeedFile[] = [];
  const standing: FeedFile[] = [];
  for (let commands = dice.between(2, 4); commands > 0; commands--) {
    // No sum of these is close to a day.
    world.wait(dice.pick([1, 15, 30]) * HOUR_MS + MINUTE_MS);
    if (standing.length > 0 && dice.chance(25)) {
      await runAndRetry(
        world,
        standing.splice(dice.between(0, standing.length - 1), 1).map((feed) => undoer(feed)),
        dice,
      );
    } else {
      const feed = randomFeed(dice, feeds.length + 1, world.clock.now);
      world.schedule.push(describeFile(feed));
      await runAndRetry(world, [importer(feed)], dice);
      for (const list of [feeds, standing]) list.push(feed);
    }
    const kinds = new Set((await catalog.status()).concerns.map(({ kind }) => kind));
    const lastOfEachKind = [true, false].flatMap((full) => standing.findLast((feed) => feed.full === full) ?? []);
    const lastNews = standing.findLast(hasSoundRow)?.asOf;
    const isOverdue = world.clock.now - (lastNews ? Date.parse(lastNews) : expectedSince) > DAY_MS;
    const expectConcern = (kind: 'overdue' | 'rejected', isDue: boolean) =>
      assert(kinds.has(kind) === isDue, `\`status\` ${isDue ? 'lacks' : 'has'} a concern of the kind \`${kind}\`.`);
    expectConcern('overdue', isOverdue);
    expectConcern('rejected', !lastOfEachKind.every(hasSoundRow));
  }
  await expectSound(catalog, { feeds, skus: SKUS }, world.testimony);
}

function randomFeed(dice: Dice, number: number, now: number): FeedFile {
  const rejected = dice.pick([0, 1, 2, 2]);
  const records = SKUS.map((sku, at) => ({ sku, price: at < rejected ? 'abc' : 6 + number }));
  return { name: `${number}.jsonl`, source: 'acme', asOf: new Date(now).toISOString(), full: dice.chance(70), records };
}

const hasSoundRow = ({ records }: FeedFile) => records.some(({ price }) => price !== 'abc');
