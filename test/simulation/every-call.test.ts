// @module-tag slow
// Fails or kills an import or an undo at its Nth store call, for every N; then recovers and gives the verdict.
import { describe, expect, test, vi } from 'vitest';
import { delta, full } from '../support/dated-feed.ts';
import { forEachStore } from '../support/stores.ts';
import { kindSetter, ranker, remover } from './deciding-jobs.ts';
import { failingAt } from './directors.ts';
import { type FeedFile, importFile, named } from './feeds/feed-file.ts';
import { catalogOn, expirer, importer, type Job, type Recovery, undoer } from './jobs.ts';
import { QuickDice } from './quick-dice.ts';
import type { Fate } from './scheduler.ts';
import { expectSound } from './verdict.ts';
import { World } from './world.ts';

vi.mock('../../src/feeds/input/local-file.ts', () => import('./files-in-memory.ts'));

const SKUS = ['A', 'B', 'C', 'D'];
const PUMP = { sku: 'A', name: 'Pump', quantity: 4, successor: 'B' };
const VALVE = { sku: 'B', name: 'Valve', quantity: 1, successor: '' };
const HOSE = { sku: 'C', name: 'Hose', quantity: 2, successor: '' };
const CHANGED = [
  { sku: 'A', name: 'Water pump', quantity: 0, successor: 'C' },
  { sku: 'D', name: 'Hose kit', quantity: 9, successor: '' },
];
const [FIRST, NIGHT, DELTA, NEXT_NIGHT, OTHER, RIVAL] = named([
  full(1, [PUMP, VALVE, HOSE]),
  full(2, [VALVE, ...CHANGED]),
  delta(3, CHANGED),
  full(4, [VALVE, { ...PUMP, name: 'Water pump' }]),
  delta(1, [{ sku: 'D', price: 7 }], 'bolt'),
  delta(
    1,
    [
      { sku: 'B', name: 'Tap' },
      { sku: 'C', name: 'Pipe' },
    ],
    'bolt',
  ),
]) as [FeedFile, FeedFile, FeedFile, FeedFile, FeedFile, FeedFile];

interface Story {
  what: string;
  before: FeedFile[];
  victim(recovery: Recovery): Job;
  /** They are imported while the victim lies as it fell, before anybody recovers it. */
  meanwhile?: FeedFile[];
  brings?: FeedFile;
}

const STORIES: Story[] = [
  { what: 'a delta', before: [FIRST], victim: (how) => importer(DELTA, how), brings: DELTA },
  { what: 'a next night', before: [FIRST], victim: (how) => importer(NIGHT, how), brings: NIGHT },
  { what: 'another reading', before: [FIRST, NIGHT], victim: (how) => importer({ ...NIGHT, full: false }, how) },
  { what: 'the undo of a delta', before: [FIRST, DELTA], victim: (how) => undoer(DELTA, how) },
  {
    what: 'the undo of a night, with imports after it',
    before: [FIRST, NIGHT],
    victim: (how) => undoer(NIGHT, how),
    meanwhile: [NEXT_NIGHT, OTHER],
  },
  { what: 'an expiry', before: [FIRST, NIGHT, DELTA], victim: () => expirer(0), meanwhile: [NEXT_NIGHT] },
  { what: 'a change of rank', before: [FIRST, RIVAL], victim: () => ranker('bolt', [-1]) },
  { what: 'a change of kind', before: [FIRST, RIVAL], victim: () => kindSetter('acme', ['supplier']) },
  {
    what: 'a removal, with an import after it',
    before: [FIRST, RIVAL],
    victim: () => remover('acme'),
    meanwhile: [OTHER],
  },
];

/** A call that is killed before it lands leaves the store as the one before it does, killed after. */
const FATES: Fate[] = ['fails', 'lands, then fails', 'lands, reported lost', 'lands, then crashes'];

type Mishap = [at: number, fate: Fate];

/** Returns the calls of the victim. */
function runFailingAt(url: string, story: Story, at: number, fate: Fate): Promise<string[]> {
  const { before, victim, meanwhile = [], brings = [] } = story;
  return World.using(url, 1, async (world) => {
    const catalog = await catalogOn(world.store);
    for (const feed of before) await importFile(catalog, feed);
    const recovery = await world.round([victim(at % 2 ? 'finish' : 'repeat')], failingAt(at, fate));
    const calls = [...world.schedule];
    try {
      for (const feed of meanwhile) await importFile(catalog, feed);
      await world.round(recovery, failingAt(-1, fate));
      await expectSound(catalog, { feeds: [...before, ...meanwhile].concat(brings), skus: SKUS }, world.testimony);
    } catch (error) {
      (error as Error).message += `\nAfter call ${at}, ${calls[at]}`;
      throw error;
    }
    return calls;
  });
}

/** Whether a read has landed makes no difference, and only a compare-and-swap can be reported as lost. */
function canMeet(call: string, fate: Fate): boolean {
  if (fate === 'lands, reported lost') return /: (put|putRecord|advanceSequence) /.test(call);
  return fate === 'fails' || !/: (get|list|exists|format|wake)/.test(call);
}

/** Runs the story once for each of the mishaps that `choose` picks from all that it can meet. */
async function expectSurvival(story: Story, url: () => Promise<string>, choose = (all: Mishap[]) => all) {
  const calls = await runFailingAt(':memory:', story, -1, 'done');
  const all = calls.flatMap((call, at) =>
    FATES.filter((fate) => canMeet(call, fate)).map((fate): Mishap => [at, fate]),
  );
  expect(calls.filter((call) => call.includes(': putRecord ')).length).toBeGreaterThan(2);
  for (const [at, fate] of choose(all)) {
    const failed = await runFailingAt(await url(), story, at, fate);
    expect(failed[at]).toBe(calls[at]?.replace(/done$/, fate));
  }
}

const NAME = '$what ends at the replay, whichever call fails or kills it';

describe('in memory', () => {
  test.for(STORIES)(NAME, (story) => expectSurvival(story, async () => ':memory:'));
});

// Memory has had every call; each real store gets a sample.
forEachStore((store) => {
  const sample = (all: Mishap[]) => new QuickDice(all.length).shuffled(all).slice(0, store.scaled(4));
  test.for(STORIES)(NAME, (story) => expectSurvival(story, store.url, sample));
});
