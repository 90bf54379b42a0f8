import assert from 'node:assert/strict';
import type { Dice } from '../support/dice.ts';
import { Mirror } from '../support/mirror.ts';
import { castOf } from './cast.ts';
import { DAY_MS } from './clock.ts';
import { randomDirector } from './directors.ts';
import { textOf } from './feeds/feed-file.ts';
import { type Nights, randomNights } from './feeds/nights.ts';
import { catalogOn, isOpen, startingAgainIfTold } from './jobs.ts';
import { QuickDice } from './quick-dice.ts';
import { expectOnlyNeededPages } from './storage-verdict.ts';
import { expectSound } from './verdict.ts';
import { World } from './world.ts';

/** One whole run on an empty store, and its verdict. Returns its schedule. */
export function simulate(seed: number, url: string): Promise<string[]> {
  const dice = new QuickDice(seed);
  const nights = randomNights(dice);
  return World.using(url, -seed, async (world) => {
    try {
      const mirror = new Mirror(1 + (seed % 4));
      await play(world, nights, mirror, dice);
      await finishReimports(world);
      await expectInStep(world, mirror);
      // Expiry must change no answer, so half of the verdicts come after it.
      const expiresFirst = dice.chance(50);
      if (expiresFirst) await expireAll(world);
      await expectSound(await catalogOn(world.store), nights, world.testimony);
      if (!expiresFirst) await expireAll(world);
      await expectOnlyNeededPages(world.store);
      return world.schedule;
    } catch (error) {
      const rerun = `SIMULATION_SEED=${seed} npx vitest run test/simulation/seeds.test.ts`;
      (error as Error).message += `\nSeed ${seed} failed. To run it alone, and see its feeds and schedule: ${rerun}`;
      throw error;
    } finally {
      if (process.env.SIMULATION_SEED === String(seed)) console.log(transcriptOf(nights, world.schedule));
    }
  });
}

/** Two rounds with faults, and one without. Each takes up what the one before it left. */
async function play(world: World, nights: Nights, mirror: Mirror, dice: Dice): Promise<void> {
  const cast = castOf(nights, mirror, dice);
  const latecomers = dice.chance(40) ? cast.filter(() => dice.chance(30)) : [];
  const first = cast.filter((job) => !latecomers.includes(job));
  const interrupted = await world.round(first, randomDirector(dice, { withFaults: true }));
  await expectInStep(world, mirror);
  // No process is alive now. After 2 days its leftovers may be removed, and after 15 imports expire feeds themselves.
  const days = dice.pick([0, 0, 2, 15]);
  world.clock.advance(days * DAY_MS);
  world.schedule.push(`${days} days pass`);
  world.testimony.mayHaveExpired ||= days > 14;
  const rest = await world.round([...interrupted, ...latecomers], randomDirector(dice, { withFaults: true }));
  await expectInStep(world, mirror);
  await world.round(rest, randomDirector(dice, { withFaults: false }));
}

async function expectInStep({ store }: World, mirror: Mirror): Promise<void> {
  if (await store.exists()) await startingAgainIfTold(mirror, async () => mirror.expectInStep(await catalogOn(store)));
}

/** A shard that comes after an undo begins a new feed, whose other shards have long gone. Nothing else may be open. */
async function finishReimports({ store, testimony }: World): Promise<void> {
  const catalog = await catalogOn(store);
  const history = (await catalog.feeds()).filter(({ state }) => state !== 'failed');
  for (const { feed, files, state } of history.filter(isOpen)) {
    const isReimport = history.some((earlier) => earlier.feed < feed && earlier.files[0] === files[0]);
    assert(isReimport && state === 'unfinished', `Feed ${feed} is left ${state}.`);
    assert(!testimony.finished.has(feed), `Feed ${feed} is unfinished, though a process was told otherwise.`);
    await catalog.finish(feed);
  }
}

async function expireAll({ store, clock }: World): Promise<void> {
  clock.advance(2 * DAY_MS);
  await (await catalogOn(store)).settings({ keep: '0d' });
}

function transcriptOf({ feeds }: Nights, schedule: string[]): string {
  const files = feeds.map((feed) => {
    const { name, source, asOf, full, warehouse } = feed;
    const flags = `${full ? ' --full' : ''}${warehouse ? ` --warehouse ${warehouse}` : ''}`;
    return `${name} --source ${source} --as-of ${asOf.slice(0, 10)}${flags}\n${textOf(feed)}`;
  });
  return [...files, ...schedule].join('\n');
}
