// One source's feeds race and are killed, and none is forced. Some are cut short, and some have their prices in cents.
// Each must be held exactly if it would harm what the feeds that were let in before it give, written yet or not.
import assert from 'node:assert/strict';
import { SIZES } from '../../../src/catalog/sizes.ts';
import type { FeedSummary } from '../../../src/index.ts';
import { day } from '../../support/dated-feed.ts';
import type { Dice } from '../../support/dice.ts';
import { describeFile, type FeedFile, isImportOf } from '../feeds/feed-file.ts';
import { harmBetween } from '../harm.ts';
import { catalogOn, historyIn, importer, type Job, meddler, reviewer } from '../jobs.ts';
import { runAndRetry, runCalmly } from '../retrying.ts';
import { expectSound } from '../verdict.ts';
import type { World } from '../world.ts';

/** So few that any two are more than the fifth which the guard lets pass. */
const SKUS = ['A', 'B', 'C', 'D', 'E'];

export async function guard(world: World, dice: Dice): Promise<void> {
  SIZES.guardedProducts = dice.between(1, 2);
  world.testimony.mayBeHeld = true;
  const feeds = dice.several(2, 4, (index) => randomFeed(dice, index + 1));
  world.schedule.push(...feeds.map(describeFile));

  const gap = dice.pick([0, 20, 60, 200]);
  const arrivals = dice.chance(25) ? dice.shuffled(feeds) : feeds;
  const jobs = arrivals.map((feed, index) => ({ ...untilRegistered(feed), startsAt: index * gap }));
  // An import is judged only three times, so no more than two others may race with it.
  for (const racing of [jobs.slice(0, -3), jobs.slice(-3)]) await runAndRetry(world, racing, dice);
  expectRightFeedsHeld(await historyIn(world.store), feeds);

  await runAndRetry(world, [reviewer([0], () => dice.chance(50))], dice);
  await runCalmly(world, [meddler()], dice);
  await expectSound(await catalogOn(world.store), { feeds, skus: SKUS }, world.testimony);
}

function randomFeed(dice: Dice, number: number): FeedFile {
  const [listed, factor] = [dice.pick([1, 2, 3, 4, 5, 5, 5]), dice.chance(25) ? 100 : 1];
  const records = dice
    .shuffled(SKUS)
    .slice(0, listed)
    .map((sku) => ({ sku, price: dice.pick([7, 7, 9]) * factor }));
  return { name: `${number}.jsonl`, source: 'acme', asOf: day(number), full: dice.chance(80), records };
}

/** It is not run again once it has a number. So each feed is judged once, and the numbers give the order of that. */
function untilRegistered(feed: FeedFile): Job {
  const job = importer(feed, 'repeat', { force: false });
  return { ...job, sequel: (history) => (history.some((line) => isImportOf(line, feed)) ? null : job) };
}

function expectRightFeedsHeld(history: readonly FeedSummary[], feeds: readonly FeedFile[]): void {
  const letIn: FeedFile[] = [];
  for (const line of history) {
    const feed = feeds.find((one) => isImportOf(line, one)) as FeedFile;
    const { dropped, repriced } = harmBetween(letIn, [...letIn, feed]);
    const isHeld = line.state === 'held' || line.state === 'superseded';
    assert(
      isHeld === Math.max(dropped, repriced) > SIZES.guardedProducts,
      `The guard ${isHeld ? 'held' : 'let in'} feed ${line.feed}, which drops ${dropped} products and moves ${repriced} prices.`,
    );
    if (!isHeld) letIn.push(feed);
  }
}
