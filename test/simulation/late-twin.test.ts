// A schedule that is hard to reach by chance: nobody runs a finished feed again, so a slow second run of it gets no repair.
import { expect, test } from 'vitest';
import { Catalog } from '../../src/catalog/catalog.ts';
import { openStore } from '../../src/open-store.ts';
import { delta, full } from '../support/dated-feed.ts';
import { Dice } from '../support/dice.ts';
import { importer } from './jobs.ts';
import type { Director, ParkedCall } from './scheduler.ts';
import { World } from './simulation.ts';
import { expectSound } from './verdict.ts';

/** The first process stops before it reads its item, lets the others finish in turn, and dies once it has written. */
const firstOneLate: Director = (parked) => {
  const isWaiting = ({ process, call }: ParkedCall) => process.name.startsWith('#1 ') && call.label.startsWith('get ');
  const next = parked.find((call) => !isWaiting(call)) ?? (parked[0] as ParkedCall);
  const isLateWrite = next.process.name.startsWith('#1 ') && next.call.label.startsWith('put ');
  return { next, fate: isLateWrite ? 'lands, then crashes' : 'done' };
};

test('a slow second run of a finished feed does not bring back stock that a newer full feed withdrew', async ({
  onTestFinished,
}) => {
  const older = delta(1, [{ sku: 'A', name: 'Pump', quantity: 4 }]);
  const newer = full(2, [{ sku: 'B', name: 'Valve', quantity: 1 }]);
  const store = await openStore(':memory:');
  onTestFinished(() => store.close());

  const jobs = [importer(older), importer(older), importer(newer)];
  expect(await new World(store, new Dice(1)).round(jobs, firstOneLate)).toEqual([]);
  await expectSound(await Catalog.open(store, { openStore }), { feeds: [older, newer], skus: ['A', 'B'] });
});
