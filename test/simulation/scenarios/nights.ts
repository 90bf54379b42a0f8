// Every kind of process at once, on nightly feeds that fight over a few SKUs. The verdict is the whole replay.
import assert from 'node:assert/strict';
import { SIZES } from '../../../src/catalog/sizes.ts';
import type { Dice } from '../../support/dice.ts';
import { Mirror } from '../../support/mirror.ts';
import { DAY_MS } from '../clock.ts';
import { randomDirector } from '../directors.ts';
import { describeFile } from '../feeds/feed-file.ts';
import { type Nights, randomNights, randomOffers } from '../feeds/nights.ts';
import { withRejectedRows, withUndatedFeeds } from '../feeds/variations.ts';
import { catalogOn, historyIn, isOpen, type Job, reviewer, startingAgainIfTold } from '../jobs.ts';
import { expectRemembered, witnessToday } from '../past-verdict.ts';
import { expectOnlyNeededPages } from '../storage-verdict.ts';
import { expectSound } from '../verdict.ts';
import type { World } from '../world.ts';
import { jobsOfNights } from './nights-jobs.ts';

export function nights(world: World, dice: Dice): Promise<void> {
  return run(world, randomNights(dice), dice);
}

/** Half of the seeds begin just before a midnight at which prices turn, so that it passes under the running processes. */
export function offers(world: World, dice: Dice): Promise<void> {
  if (dice.chance(50)) world.wait(DAY_MS - dice.between(1, 400));
  return run(world, randomOffers(dice), dice);
}

async function run(world: World, plain: Nights, dice: Dice): Promise<void> {
  const rejecting = dice.chance(plain.isDuel ? 50 : 15) ? withRejectedRows(plain.feeds, dice) : plain.feeds;
  const feeds = dice.chance(15) ? withUndatedFeeds(rejecting, dice) : rejecting;
  world.schedule.push(...feeds.map(describeFile));
  const force = dice.chance(80);
  if (!force) SIZES.guardedProducts = 0;
  world.testimony.mayBeHeld = !force;

  const mirror = new Mirror(dice.between(1, 4));
  await play(world, jobsOfNights({ ...plain, feeds }, mirror, dice, force), mirror, dice);
  await finishLoneShards(world);
  if (!force) await world.round([reviewer([0], () => dice.chance(60))], randomDirector(dice, { withFaults: false }));
  await expectInStep(world, mirror);
  // Prices turn with no write, and the follower must see that too.
  for (const days of dice.several(0, 2, () => dice.pick([1, 2]))) {
    world.wait(days * DAY_MS);
    await expectInStep(world, mirror);
  }
  // Expiry must change no answer, so half of the verdicts come after it.
  const expiresFirst = dice.chance(50);
  if (expiresFirst) await expireAll(world);
  const catalog = await catalogOn(world.store);
  await expectSound(catalog, { feeds, skus: plain.skus }, world.testimony);
  const witnessed = await witnessToday(catalog, plain.skus);
  if (expiresFirst) world.wait(DAY_MS);
  else await expireAll(world);
  await expectRemembered(catalog, witnessed);
  await expectOnlyNeededPages(world.store);
}

/** Two rounds with faults, and one without. Each takes up what the one before it left. */
async function play(world: World, jobs: Job[], mirror: Mirror, dice: Dice): Promise<void> {
  const latecomers = dice.chance(40) ? jobs.filter(() => dice.chance(30)) : [];
  const first = jobs.filter((job) => !latecomers.includes(job));
  const interrupted = await world.round(first, randomDirector(dice, { withFaults: true }));
  await expectInStep(world, mirror);
  // No process is alive now. After 3 days its leftovers may be removed, and after 15 imports expire feeds themselves.
  const days = dice.pick([0, 0, 3, 15]);
  world.wait(days * DAY_MS);
  world.testimony.mayHaveExpired ||= days > 14;
  const rest = await world.round([...interrupted, ...latecomers], randomDirector(dice, { withFaults: true }));
  await expectInStep(world, mirror);
  await world.round(rest, randomDirector(dice, { withFaults: false }));
}

async function expectInStep({ store }: World, mirror: Mirror): Promise<void> {
  if (await store.exists()) await startingAgainIfTold(mirror, async () => mirror.expectInStep(await catalogOn(store)));
}

/**
 * A shard that comes after an undo begins a new feed, and one that the guard finds harmless lets in a feed that it held
 * for another shard. In both cases the other shards have long gone. Nothing else may be open.
 */
async function finishLoneShards({ store, testimony }: World): Promise<void> {
  const catalog = await catalogOn(store);
  const history = await historyIn(store);
  for (const { feed, files, state } of history.filter(isOpen)) {
    const isReimport = history.some((earlier) => earlier.feed < feed && earlier.files[0] === files[0]);
    assert((isReimport || testimony.heldShards.has(feed)) && state === 'unfinished', `Feed ${feed} is left ${state}.`);
    assert(!testimony.finished.has(feed), `Feed ${feed} is unfinished, though a process was told otherwise.`);
    await catalog.finish(feed);
  }
}

/** A feed that was held is kept for 14 days, however short the keep time. */
async function expireAll({ store, clock, testimony }: World): Promise<void> {
  clock.advance((testimony.mayBeHeld ? 15 : 3) * DAY_MS);
  await (await catalogOn(store)).settings({ keep: '0d' });
}
