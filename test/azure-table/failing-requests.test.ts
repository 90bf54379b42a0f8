// Fails one request of an import or an archive run: each write, and the first read of each kind.
import { expect, test } from 'vitest';
import type { Catalog } from '../../src/index.ts';
import { expectSound } from '../simulation/verdict.ts';
import { day, delta, importFeed, importFeeds } from '../support/dated-feed.ts';
import { SLOW } from '../support/slow.ts';
import { onTableStorage } from './emulator.ts';
import { DONE, type Fate, type Request, startProxy } from './proxy.ts';

const BEFORE = delta(1, [
  { sku: 'A', name: 'Pump', category: 'Cooling', stock: { Berlin: 4 }, successor: 'B' },
  { sku: 'B', name: 'Valve', category: 'Cooling', status: 'discontinued' },
]);
const MOVING = delta(2, [
  { sku: 'A', category: 'Brakes', stock: { Berlin: 0, Lyon: 2 }, successor: 'C' },
  { sku: 'C', name: 'Hose' },
]);
const RUNS = [
  { name: 'an import', feeds: [BEFORE, MOVING], archived: false, run: (on: Catalog) => importFeed(on, MOVING) },
  { name: 'an archive run', feeds: [BEFORE], archived: true, run: (on: Catalog) => on.archive({ before: day(2) }) },
];

/** No retry follows a 403, so from there on the process is as good as dead. */
const DEAD: Fate = { lands: false, reply: 403 };
const FATES: (Fate & { fate: string })[] = [
  { fate: 'is turned away once', lands: false, reply: 503 },
  { fate: 'lands and loses its reply', lands: true, reply: 'reset' },
  { fate: 'is never sent, as the process dies', ...DEAD },
  { fate: 'lands as the process dies', ...DEAD, lands: true },
];

/** Gives the requests of one run names that the next run has too. */
function namer(): (request: Request) => string {
  let writes = 0;
  return ({ isWrite, table, filter }) => (isWrite ? `write ${++writes}` : `${filter ? 'query' : 'read'} of ${table}`);
}

onTableStorage((store) => {
  for (const { name, feeds, archived, run } of RUNS) {
    async function runFailing(target: string | null, fate: Fate, recovery: 'repair' | 'writer') {
      const url = await store.url();
      const catalog = await importFeeds(await store.open(url), [BEFORE]);
      const proxy = await startProxy(url);
      const victim = await store.open(proxy.url);
      const [nameOf, names, dies] = [namer(), new Set<string>(), fate.reply === DEAD.reply];
      proxy.fateOf = (request) => {
        if (target && names.has(target)) return dies ? DEAD : DONE;
        const name = nameOf(request);
        names.add(name);
        return name === target ? fate : DONE;
      };

      if (dies) {
        // An archive run first queries the index when its own work is done, to look for prices whose day has come.
        if (archived && target === 'query of index') await run(victim);
        else await expect(run(victim)).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
        await proxy.drained();
        // The outbox alone has to do it: the audit that follows may find nothing left to mend.
        if (recovery === 'repair') expect(await catalog.check({ repair: true })).toMatchObject({ damage: [] });
        await run(catalog);
      } else {
        await run(victim);
      }
      if (target) expect(names).toContain(target);
      await expectSound(catalog, { feeds, skus: ['A', 'B', 'C'] });
      expect((await catalog.resolve('B')).product?.archived).toBe(archived);
      return [...names];
    }

    let targets: string[] | undefined;
    const options = { ...SLOW, timeout: 600_000 };
    test.for(FATES)(`${name} loses nothing and leaves no stale row if a request $fate`, options, async (fate) => {
      targets ??= await runFailing(null, DONE, 'writer');
      expect(targets).toContain('write 5');
      for (const [at, target] of targets.entries()) {
        await runFailing(target, fate, Math.floor(at / FATES.length) % 2 ? 'repair' : 'writer').catch((error) => {
          error.message += `\nAt ${target} of ${targets?.length} requests`;
          throw error;
        });
      }
    });
  }

  test('a reservation that landed and lost its reply never gives out an id twice', async () => {
    const url = await store.url();
    const rival = await store.open(url);
    const drawn = [await rival.ids.sequence('orders', { block: 1, prefetch: false }).next()];
    const draw = async (catalog: Catalog) => {
      drawn.push(...(await catalog.ids.sequence('orders', { block: 1, prefetch: false }).take(2)));
    };
    // In the second case the rival's own reservation makes the retry look just like one that had landed.
    for (const lands of [true, false]) {
      let writes = 0;
      const proxy = await startProxy(url, async ({ isWrite }) => {
        if (!isWrite || ++writes > 1) return DONE;
        if (!lands) await draw(rival);
        return { lands, reply: 'reset' };
      });
      await draw(await store.open(proxy.url));
      await draw(rival);
      expect(writes).toBe(3);
    }
    expect(new Set(drawn).size).toBe(11);
  });
});
