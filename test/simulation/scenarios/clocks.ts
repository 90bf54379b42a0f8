// Two sources send dated and undated feeds for a few days, and one host's clock is a year ahead or 30 days behind.
// That clock, or a feed that is dated ahead, must expire nothing, refuse nothing and move no other feed's date.
import assert from 'node:assert/strict';
import type { Catalog, FeedSummary } from '../../../src/index.ts';
import type { Dice } from '../../support/dice.ts';
import { Mirror } from '../../support/mirror.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../clock.ts';
import { describeFile, type FeedFile, importFile, isImportOf } from '../feeds/feed-file.ts';
import { caller, catalogOn, codeOf, historyIn, importer, type Job, meddler } from '../jobs.ts';
import { runAndRetry, runCalmly } from '../retrying.ts';
import { expectNoDamage, expectProducts } from '../verdict.ts';
import type { World } from '../world.ts';

const SOURCES = ['acme', 'bolt'];

export async function clocks(world: World, dice: Dice): Promise<void> {
  const clockError = dice.pick([365, 365, -30, -30, 0]) * DAY_MS;
  const catalog = await catalogOn(world.store);
  const days = new Days(world, dice, catalog);
  // A catalog believes no time until two writers have agreed on it.
  await catalog.setSource('acme', { expectEvery: '1d' });
  await days.importWithSoundClock();
  const firstPages = await world.store.listRecordNames('page');
  for (let turns = dice.between(1, 2); turns > 0; turns--) {
    world.wait(dice.pick([0, 1, 13, 24]) * HOUR_MS);
    await days.raceWith(clockError);
    // A wrong clock that nobody contradicts for 12 hours is believed, so a sound one comes sooner.
    world.wait(dice.pick([0, 1]) * HOUR_MS);
    await days.importWithSoundClock();
    await days.expectNoHarm();
  }
  await (dice.chance(50) ? days.expectUndoToWork() : days.expectExpiryToGoOn(firstPages));
}

class Days {
  readonly #world: World;
  readonly #dice: Dice;
  readonly #catalog: Catalog;
  readonly #mirror = new Mirror();
  /** With the true time at which each came, and whether its host's clock was wrong. */
  readonly #files = new Map<FeedFile, { came: number; clockError: number }>();

  constructor(world: World, dice: Dice, catalog: Catalog) {
    this.#world = world;
    this.#dice = dice;
    this.#catalog = catalog;
  }

  async importWithSoundClock(): Promise<void> {
    await importFile(this.#catalog, this.#newFile(0));
    this.#world.clock.advance(MINUTE_MS);
    if (!this.#mirror.cursor) await this.#mirror.catchUp(this.#catalog);
  }

  /** The host with the wrong clock imports, or sets a rank and takes it back, maybe beside a sound importer. */
  async raceWith(clockError: number): Promise<void> {
    const dice = this.#dice;
    const importerAt = (error: number) => onHost(error, importer(this.#newFile(error), 'finish'));
    const ranking = caller('rank acme 1,0', async (catalog) => {
      for (const rank of [1, 0]) await catalog.setSource('acme', { rank });
    });
    const jobs = [
      dice.chance(85) ? importerAt(clockError) : onHost(clockError, ranking),
      ...dice.several(0, 1, () => ({ ...importerAt(0), startsAt: dice.between(0, 40) })),
    ];
    await runAndRetry(this.#world, jobs, dice);
    await runCalmly(this.#world, [meddler()], dice);
    this.#world.clock.advance(MINUTE_MS);
  }

  async expectNoHarm(): Promise<void> {
    const standing = await this.#standing();
    for (const [file, line] of standing) {
      assert(line.undoUntil !== null, `Feed ${line.feed} has expired within the keep time.`);
      if (file.isUndated) this.#expectRightDate(file, line, [...standing.values()]);
    }
    await this.#mirror.expectInStep(this.#catalog).catch((error) => {
      assert(codeOf(error) !== 'CURSOR_EXPIRED', 'A cursor has expired within the keep time.');
      throw error;
    });
    await expectProducts(this.#catalog, asDated(standing));
  }

  async expectUndoToWork(): Promise<void> {
    const standing = await this.#standing();
    const [file, { feed }] = this.#dice.pick([...standing]);
    await this.#catalog.undo(feed);
    standing.delete(file);
    await expectProducts(this.#catalog, asDated(standing));
    await expectNoDamage(this.#catalog);
  }

  /** A true leap in time is believed once a second import, half a day later, bears it out. */
  async expectExpiryToGoOn(firstPages: readonly string[]): Promise<void> {
    for (const wait of [40 * DAY_MS, 13 * HOUR_MS]) {
      this.#world.wait(wait);
      await this.importWithSoundClock();
    }
    const pages = await this.#world.store.listRecordNames('page');
    assert(!firstPages.every((page) => pages.includes(page)), 'The first feed is still kept after 40 days.');
    await expectProducts(this.#catalog, asDated(await this.#standing()));
  }

  /** An undated feed is dated when it came, or just after a feed of its own source that is dated up to a day ahead. */
  #expectRightDate(file: FeedFile, line: FeedSummary, lines: readonly FeedSummary[]): void {
    const { came, clockError } = this.#files.get(file) as { came: number; clockError: number };
    const cameAt = (other: FeedSummary) => [...this.#files].find(([one]) => isImportOf(other, one))?.[1].came as number;
    const own = lines.filter((other) => other !== line && other.source === line.source);
    const newestOf = (some: FeedSummary[]) => Math.max(...some.map(({ asOf }) => Date.parse(asOf)));
    // In place of a wrong clock the catalog has only the time of the last import before it.
    const lastImport = Math.max(...[...this.#files.values()].map((one) => one.came).filter((time) => time < came));
    const earliest = clockError ? lastImport : Math.max(came, newestOf(own.filter((other) => cameAt(other) < came)));
    const latest = Math.max(came, newestOf(own.filter((other) => cameAt(other) <= came))) + MINUTE_MS;
    const hoursOff = Math.round((Date.parse(line.asOf) - came) / HOUR_MS);
    assert(
      earliest <= Date.parse(line.asOf) && Date.parse(line.asOf) <= latest,
      `The undated feed ${line.feed}, from a ${clockError ? 'wrong' : 'sound'} clock, is dated ${hoursOff} hours after it came.`,
    );
  }

  /** Each file must stand once, though maybe under a new number and date. In the order of those numbers. */
  async #standing(): Promise<Map<FeedFile, FeedSummary>> {
    const lines = (await historyIn(this.#world.store)).filter(({ state }) => state === 'finished');
    const files = [...this.#files.keys()];
    const standing = new Map(lines.map((line) => [files.find((file) => isImportOf(line, file)) as FeedFile, line]));
    const areAllIn = standing.size === files.length && lines.length === files.length;
    assert(areAllIn, `${lines.length} feeds stand, from ${standing.size} of the ${files.length} files.`);
    return standing;
  }

  #newFile(clockError: number): FeedFile {
    const [dice, came, number] = [this.#dice, this.#world.clock.now, this.#files.size + 1];
    const file = {
      name: `${number}.jsonl`,
      source: dice.pick(SOURCES),
      // A host refuses a date that is more than a day ahead of its own clock.
      asOf: new Date(came + Math.min(clockError, 0) + (dice.chance(35) ? 23 * HOUR_MS : 0)).toISOString(),
      isUndated: dice.chance(60),
      full: dice.chance(60),
      records: ['A', 'B'].slice(dice.between(0, 1)).map((sku) => ({ sku, price: 10 + number })),
    };
    this.#files.set(file, { came, clockError });
    this.#world.schedule.push(describeFile(file));
    return file;
  }
}

/** Whatever takes up the job after an interruption runs on the same host. */
function onHost(clockError: number, job: Job): Job {
  const sequel = (history: FeedSummary[]) => {
    const next = job.sequel ? job.sequel(history) : job;
    return next && onHost(clockError, next);
  };
  return { ...job, name: `${job.name} (clock ${clockError / DAY_MS} days ahead)`, clockError, sequel };
}

function asDated(standing: Map<FeedFile, FeedSummary>): FeedFile[] {
  return [...standing].map(([file, { asOf }]) => ({ ...file, asOf }));
}
