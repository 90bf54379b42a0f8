// A task is killed or cancelled at any call, and nobody runs it again. `status` must first take a killed one for running,
// and know within minutes that it is dead; then any writer must finish it. A cancelled one must wait for a person.
import assert from 'node:assert/strict';
import type { Catalog } from '../../../src/index.ts';
import { day, delta, full } from '../../support/dated-feed.ts';
import type { Dice } from '../../support/dice.ts';
import { MINUTE_MS } from '../clock.ts';
import { makeEdit, ranker, remover } from '../deciding-jobs.ts';
import { failingAt } from '../directors.ts';
import { type FeedFile, importFile, named } from '../feeds/feed-file.ts';
import { caller, catalogOn, codeOf, historyIn, importer, isOpen, type Job, undo, undoer } from '../jobs.ts';
import { IMPORT_CALLS } from '../retrying.ts';
import type { Director } from '../scheduler.ts';
import type { Testimony } from '../testimony.ts';
import { expectSound } from '../verdict.ts';
import type { World } from '../world.ts';

const SKUS = ['A', 'B', 'C'];
const pricedAt = (price: number) => SKUS.map((sku) => ({ sku, price }));
const [OTHER, FIRST, NEXT, LATER] = named([
  delta(1, [{ sku: 'A', price: 5 }], 'bolt'),
  full(2, pricedAt(7)),
  full(3, pricedAt(9)),
  delta(4, [{ sku: 'B', name: 'Valve' }], 'crank'),
]) as [FeedFile, FeedFile, FeedFile, FeedFile];

/** None of them needs a feed of acme to be finished for its own work. `OTHER` is feed 1. */
const WRITERS: Record<string, (catalog: Catalog, testimony: Testimony) => Promise<unknown>> = {
  import: (catalog) => importFile(catalog, LATER),
  undo: (catalog, testimony) => undo(catalog, 1, testimony),
  finish: (catalog) => catalog.finish(1),
  correct: (catalog, testimony) => makeEdit(catalog, { sku: 'A', field: 'name', value: 'Pump' }, testimony),
  setSource: (catalog) => catalog.setSource('bolt', { expectEvery: 'never' }),
  archive: (catalog) => catalog.archive({ before: day(1) }),
  finishInterrupted: (catalog) => catalog.finishInterrupted(),
};

export async function interruptions(world: World, dice: Dice): Promise<void> {
  const catalog = await catalogOn(world.store);
  for (const feed of [OTHER, FIRST]) await importFile(catalog, feed);
  const [isCancelled, at] = [dice.chance(25), dice.between(5, IMPORT_CALLS - 10)];
  if (isCancelled) await world.round(...importCancelledAt(at));
  else {
    const victim = dice.pick([importer(NEXT), importer(NEXT), undoer(FIRST), ranker('bolt', [1]), remover('acme')]);
    await world.round([victim], failingAt(at, 'lands, then crashes'));
  }

  const isLeftOpen = await hasOpenTask(catalog);
  if (isLeftOpen && !isCancelled && dice.chance(50)) {
    world.wait(MINUTE_MS);
    const { ok, running } = await catalog.status();
    assert(ok && running.length === 1, '`status` does not take a task of a minute ago for running.');
  }
  world.wait(3 * MINUTE_MS);
  const { ok, running = [] } = await catalog.status();
  assert(ok === !isLeftOpen && running.length === 0, '`status` does not know that a task is dead.');

  const [name, write] = dice.pick(Object.entries(WRITERS));
  world.schedule.push(name);
  await write(catalog, world.testimony);
  if (isLeftOpen && isCancelled) {
    assert(await hasOpenTask(catalog), `An import that a person cancelled was finished by \`${name}\`.`);
    await importFile(catalog, NEXT);
  }
  assert(!(await hasOpenTask(catalog)), `A dead task is still unfinished after \`${name}\`.`);
  const came = (await historyIn(world.store)).map(({ files }) => files[0]);
  const feeds = [OTHER, FIRST, NEXT, LATER].filter((feed) => came.includes(feed.name));
  await expectSound(catalog, { feeds, skus: SKUS }, world.testimony);
}

function importCancelledAt(at: number): [Job[], Director] {
  const controller = new AbortController();
  const job = caller(`import ${NEXT.name}, to be cancelled`, (catalog) =>
    importFile(catalog, NEXT, { signal: controller.signal }).catch((error) => {
      if (codeOf(error) !== 'ABORTED') throw error;
    }),
  );
  const inOrder = failingAt(-1, 'done');
  let calls = 0;
  const director: Director = (parked, now) => {
    if (calls++ === at) controller.abort();
    return inOrder(parked, now);
  };
  return [[job], director];
}

async function hasOpenTask(catalog: Catalog): Promise<boolean> {
  return (await catalog.feeds()).some(isOpen) || (await catalog.sources()).some(({ unfinished }) => unfinished);
}
