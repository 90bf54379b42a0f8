/** Times several kinds of lookup against each other, in turns, so that a slow moment of the machine hits all of them. */
import { pathToFileURL } from 'node:url';
import { type Catalog, openCatalog } from 'partline';
import { job } from '../job.ts';
import { median } from '../statistics.ts';

export interface Lookup {
  call: 'resolve' | 'search';
  /** Asked one after the other, and then again from the first. */
  texts: string[];
  url: string;
  /** The library of an older release, which has written that store. */
  release?: string | undefined;
}

export interface Timing {
  secondsEach: number;
  /** For each text that was reached: a resolution's `sku` and `current`, or the SKUs of the matches. */
  answers: string[][];
}

const TURN_MS = 400;
const MOST_ROUNDS = 6;
const BUDGET_MS = 20_000;

async function ask(catalog: Catalog, call: Lookup['call'], text: string): Promise<string[]> {
  if (call === 'search') return (await catalog.search(text)).map(({ sku }) => sku);
  const { sku, current } = await catalog.resolve(text);
  return [sku, ...current];
}

async function timeInTurns(catalogs: ReadonlyMap<string, Catalog>, lookups: Lookup[]): Promise<Timing[]> {
  const players = lookups.map((lookup) => ({ ...lookup, asked: 0, turns: [] as number[], answers: [] as string[][] }));
  const deadline = performance.now() + BUDGET_MS;
  for (let round = 0, roundMs = 0; round < MOST_ROUNDS && performance.now() + roundMs < deadline; round++) {
    const roundStart = performance.now();
    for (const player of players) {
      const [start, askedBefore] = [performance.now(), player.asked];
      do {
        const at = player.asked++ % player.texts.length;
        player.answers[at] = await ask(catalogs.get(player.url) as Catalog, player.call, player.texts[at] as string);
      } while (performance.now() - start < TURN_MS);
      player.turns.push((performance.now() - start) / 1000 / (player.asked - askedBefore));
    }
    roundMs = performance.now() - roundStart;
  }
  // The first round is the warm-up, unless it left no time for another.
  return players.map(({ turns, answers }) => ({ secondsEach: median(turns.slice(turns.length > 1 ? 1 : 0)), answers }));
}

export const timeLookups = job(import.meta.url, 'finding', async ({ lookups }: { lookups: Lookup[] }, timed) => {
  const catalogs = new Map<string, Catalog>();
  for (const { url, release } of lookups) {
    const open: typeof openCatalog = release ? (await import(pathToFileURL(release).href)).openCatalog : openCatalog;
    catalogs.set(url, catalogs.get(url) ?? (await open(url)));
  }
  const timings = await timed(() => timeInTurns(catalogs, lookups));
  for (const catalog of catalogs.values()) await catalog.close();
  return timings;
});
