import { expect, test, vi } from 'vitest';
import { HOUR, setClock } from '../catalog/clock.ts';
import { isChange, Killed, openWatched } from '../catalog/watched-store.ts';
import { SLOW } from '../support/slow.ts';
import { forEachStore } from '../support/stores.ts';
import { day, list, site, twoPrices } from './site.ts';

const disk = vi.hoisted(() => ({ beforeChange: (_path: string) => {} }));

// The files are real. This only lets a test stop the process before any change to them.
vi.mock('node:fs/promises', async (original) => {
  const real = await original<object>();
  const watched = ['mkdir', 'writeFile', 'rename', 'rm', 'rmdir'].map((name) => [
    name,
    async (path: string, ...rest: unknown[]) => {
      disk.beforeChange(path);
      return real[name](path, ...rest);
    },
  ]);
  return { ...real, ...Object.fromEntries(watched) };
});

async function filled(url?: string) {
  const here = await site(url);
  here.put('acme/1.csv', `${list(3)}X1,Seal,dear\n`, day(1));
  here.put('acme/2.json', '[{"sku":"P1', day(2));
  for (const n of [3, 4]) here.put(`acme/${n}.csv`, twoPrices(3, 10 + n), day(n));
  return here;
}

/** A loser's folder may hold a second copy of the rejected rows. */
const deliveries = (files: string[]) => files.filter((file) => !file.includes('rejected'));
const SORTED = ['acme/done/1.csv', 'acme/failed/2.json', 'acme/waiting/3.csv', 'acme/waiting/4.csv'];

/** Does the work as a process that dies before its change with this number. False where it has ended first. */
async function diesAt(step: number, { url, dir }, work) {
  let steps = 0;
  const count = (isCounted: boolean) => {
    if (steps > step || (isCounted && ++steps > step)) throw new Killed();
  };
  const catalog = await openWatched(url, { before: (method) => count(isChange(method)) });
  disk.beforeChange = (path) => path.startsWith(dir) && count(true);
  await work(catalog.inbox(dir)).catch((error: unknown) => expect(error).toBeInstanceOf(Killed));
  disk.beforeChange = () => {};
  await catalog.close();
  return steps > step;
}

test('a run that is killed at any step loses and doubles nothing', SLOW, async () => {
  let step = 0;
  for (let hasDied = true; hasDied; step++) {
    const here = await filled();
    hasDied = await diesAt(step, here, (inbox) => inbox.run({ settle: 0 }));
    await here.run();
    expect([step, deliveries(here.files()), await here.feeds(), await here.concerns(), await here.price()]).toEqual([
      step,
      SORTED,
      ['finished', 'failed', 'held'],
      ['held acme'],
      '20.1',
    ]);
  }
  expect(step).toBeGreaterThan(30);
});

test('an answer that is killed at any step is either in, or can be given again', SLOW, async () => {
  let step = 0;
  for (let hasDied = true; hasDied; step++) {
    const here = await site();
    for (const n of [3, 4]) here.put(`acme/${n}.csv`, twoPrices(3, 10 + n), day(n));
    await here.run();
    const [{ file }] = await here.inbox.waiting();
    const answer = (inbox) => inbox.answer(file, { map: { price: 'Net 2' } });
    hasDied = await diesAt(step, here, answer);
    setClock(Date.now() + HOUR);
    await here.run();
    if ((await here.inbox.waiting()).length > 0) await answer(here.inbox);
    expect([step, here.files(), await here.feeds(), await here.price()]).toEqual([
      step,
      ['acme/done/3.csv', 'acme/done/4.csv'],
      ['superseded', 'finished', 'finished'],
      '21.14',
    ]);
  }
  expect(step).toBeGreaterThan(20);
});

forEachStore((store) => {
  test('three runs at once take each file once', async () => {
    const here = await filled(await store.url());
    const catalogs = [here.catalog, await store.open(here.url), await store.open(here.url)];
    const runs = await Promise.all(catalogs.map((catalog) => catalog.inbox(here.dir).run({ settle: 0 })));
    const moved = runs.flat().filter(({ outcome }) => outcome !== 'waiting');
    expect(moved.map(({ name, outcome }) => `${name} ${outcome}`).sort()).toEqual(['1.csv done', '2.json failed']);
    expect(here.files()).toEqual([...SORTED, 'acme/done/rejected-1.csv'].sort());
    expect(await here.feeds()).toEqual(['finished', 'failed', 'held']);
  });
});
