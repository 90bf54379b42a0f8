// A person imports one source's files with and without a prefix or a warehouse, saves options, undoes and tries again.
// Commands come one at a time, but may be interrupted. After each, the catalog must agree with a model of the rules.
import assert from 'node:assert/strict';
import { SIZES } from '../../../src/catalog/sizes.ts';
import type { Catalog, FeedSummary, ImportReport } from '../../../src/index.ts';
import { day } from '../../support/dated-feed.ts';
import type { Dice } from '../../support/dice.ts';
import { removeSource } from '../deciding-jobs.ts';
import { describeFile, type FeedFile, importFile } from '../feeds/feed-file.ts';
import { harmBetween } from '../harm.ts';
import { caller, catalogOn, historyIn, isOpen, type Job, meddler } from '../jobs.ts';
import { runAndRetry, runCalmly } from '../retrying.ts';
import { expectNoDamage, expectProducts } from '../verdict.ts';
import type { World } from '../world.ts';
import { type Options, type Reading, ReadingsModel } from './readings-model.ts';

const OPTIONS: readonly Options[] = [
  {},
  {},
  {},
  { prefix: 'X-' },
  { prefix: 'X-' },
  { prefix: 'Y-' },
  { warehouse: 'Oslo' },
];
const STATES_OF = {
  in: ['finished', 'unfinished'],
  held: ['held'],
  undone: ['undone'],
  replaced: ['undone'],
  gone: ['undone', 'superseded'],
};

export async function readings(world: World, dice: Dice): Promise<void> {
  SIZES.guardedProducts = dice.pick([1, 1, 10]);
  const files = dice.several(1, 2, (index) => randomFile(dice, index + 1));
  world.schedule.push(...files.map(describeFile));
  const person = new Person(world, dice);
  for (let commands = dice.between(4, 7); commands > 0; commands--) {
    await person.giveCommand(files);
    await person.expectAsModelled();
  }
  await runCalmly(world, [meddler()], dice);
  await person.expectAsModelled();
  await expectNoDamage(await catalogOn(world.store));
}

/** All have one header, so that options which are saved with one are for the others too. */
function randomFile(dice: Dice, number: number): FeedFile {
  const records = ['A', 'B', 'C'].slice(dice.between(0, 1)).map((sku) => ({ sku, price: 6 + number, quantity: 4 }));
  return { name: `${number}.jsonl`, source: 'acme', asOf: day(number), full: dice.chance(60), records };
}

class Person {
  readonly #model = new ReadingsModel();
  readonly #world: World;
  readonly #dice: Dice;
  /** After the last command. Its lines match the model's readings by their places. */
  #history: FeedSummary[] = [];

  constructor(world: World, dice: Dice) {
    this.#world = world;
    this.#dice = dice;
  }

  giveCommand(files: readonly FeedFile[]): Promise<void> {
    const dice = this.#dice;
    const live = this.#model.all.filter(({ state }) => state === 'in' || state === 'held');
    if (live.length === 0 || dice.chance(55)) return this.#import(dice.pick(files));
    if (dice.chance(8)) return this.#removeSource();
    const reading = dice.chance(70) ? (live.at(-1) as Reading) : dice.pick(live);
    return reading.state === 'held' && dice.chance(50) ? this.#letIn(reading) : this.#undo(reading);
  }

  async expectAsModelled(): Promise<void> {
    const [model, catalog] = [this.#model, await catalogOn(this.#world.store)];
    this.#history = await historyIn(this.#world.store);
    assert(
      this.#history.length === model.all.length,
      `There are ${this.#history.length} feeds, not ${model.all.length}.`,
    );
    const isWriting = this.#history.some(isOpen);
    for (const reading of model.all) {
      const { feed, state } = this.#lineOf(reading);
      if (state === 'superseded' && reading.state === 'held') reading.state = 'gone';
      // A reading is undone only when the one that replaces it is written.
      const fits = STATES_OF[reading.state].includes(state === 'undoing' && isWriting ? 'undone' : state);
      assert(fits, `Feed ${feed} is ${state}, but by the rules it is ${reading.state}.`);
    }
    const saved = (await catalog.sources())[0]?.savedOptions[0]?.options ?? {};
    const [actual, expected] = [saved, model.saver?.options ?? {}].map(({ prefix, warehouse }) =>
      JSON.stringify({ prefix, warehouse }),
    );
    assert(actual === expected, `The saved options are ${actual}, not ${expected}.`);
    if (!isWriting) await expectProducts(catalog, model.feeds());
  }

  async #import(file: FeedFile): Promise<void> {
    const [dice, model] = [this.#dice, this.#model];
    const given = dice.pick(OPTIONS);
    const flags = { save: dice.chance(30), force: dice.chance(35), ignoreSaved: dice.chance(15) };
    const options = { ...(!flags.ignoreSaved && model.saver?.options), ...given };
    const known = model.find(file, options);

    let report: ImportReport | undefined;
    const job = caller(`import ${file.name} ${JSON.stringify({ ...given, ...flags })}`, async (catalog) => {
      report = await importFile(catalog, file, { ...given, ...flags });
    });
    const isLeft = (history: FeedSummary[]) => history[model.all.length]?.state === 'unfinished' && dice.chance(60);
    await runAndRetry(this.#world, [{ ...job, sequel: (history) => (isLeft(history) ? null : job) }], dice);

    if (known?.state === 'undone' && !flags.force) {
      return assert(
        report?.run === 'undone',
        `Feed ${this.#lineOf(known).feed} was undone, and its file came in again.`,
      );
    }
    assert(report?.run !== 'undone', `${file.name} was kept out, though nobody has undone that reading of it.`);
    const reading = known?.state === 'in' || known?.state === 'held' ? known : model.add(file, options);
    if (flags.save) model.save(reading);
    if (report?.held) return assert(!flags.force, 'The guard held a feed that was forced.');
    if (reading.state === 'in') return;
    const { dropped } = harmBetween(model.feeds(), model.feeds(reading));
    assert(
      flags.force || dropped <= SIZES.guardedProducts,
      `The guard let in a reading that takes ${dropped} products away.`,
    );
    model.letIn(reading);
  }

  async #letIn(reading: Reading): Promise<void> {
    const { feed } = this.#lineOf(reading);
    await this.#run(caller(`finish ${feed}`, (catalog) => catalog.finish(feed)));
    this.#model.letIn(reading);
  }

  async #undo(reading: Reading): Promise<void> {
    const { feed } = this.#lineOf(reading);
    const back = this.#model.undo(reading, (earlier) => this.#lineOf(earlier).finishedAt !== null);
    const expected = back ? this.#lineOf(back).feed : null;
    const undo = async (catalog: Catalog) => {
      const { restored = null } = await catalog.undo(feed);
      assert(restored === expected, `The undo of feed ${feed} brought back ${restored}, not ${expected}.`);
    };
    await this.#run(caller(`undo ${feed}`, undo));
  }

  async #removeSource(): Promise<void> {
    await this.#run(caller('remove acme', (catalog, testimony) => removeSource(catalog, 'acme', testimony)));
    this.#model.removeSource();
  }

  #run(job: Job): Promise<void> {
    return runAndRetry(this.#world, [job], this.#dice);
  }

  #lineOf(reading: Reading): FeedSummary {
    return this.#history[this.#model.all.indexOf(reading)] as FeedSummary;
  }
}
