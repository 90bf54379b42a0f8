// The kinds of work that run side by side. Another kind needs a function here and a line in a scenario.
import assert from 'node:assert/strict';
import { Catalog } from '../../src/catalog/catalog.ts';
import { BlockAllocator } from '../../src/ids/block-allocator.ts';
import type { FeedState, FeedSummary, ImportOptions } from '../../src/index.ts';
import type { SequenceOptions, SourceKind } from '../../src/model/schemas/index.ts';
import { openStore } from '../../src/open-store.ts';
import type { Store } from '../../src/stores/store.ts';
import { day } from '../support/dated-feed.ts';
import type { Mirror } from '../support/mirror.ts';
import { type FeedFile, importFile, isImportOf } from './feeds/feed-file.ts';
import type { Testimony } from './testimony.ts';

export interface Job {
  name: string;
  /** The tick at which it starts; at once unless given. */
  startsAt?: number;
  /** By how much the clock of its host is ahead. */
  clockError?: number;
  run(surroundings: Surroundings): Promise<void>;
  /** What somebody who saw it interrupted would run next, given the history. The same job, unless it has this. */
  sequel?(history: FeedSummary[]): Job | null;
}

export interface Surroundings {
  store: Store;
  testimony: Testimony;
  /** Lets other processes go on. */
  sleep(ticks: number): Promise<void>;
}

/** After an interruption: do the same again, or call `finish` where the feed or its undo is registered. */
export type Recovery = 'repeat' | 'finish';

export const catalogOn = (store: Store) => Catalog.open(store, { openStore });

const OPEN_STATES: readonly FeedState[] = ['unfinished', 'undoing'];
export const isOpen = ({ state }: FeedSummary) => OPEN_STATES.includes(state);

export const codeOf = (error: unknown) => (error as { code?: string }).code;
const isClosed = (error: unknown) => codeOf(error) === 'FEED_CLOSED';

export function importer(
  feed: FeedFile,
  recovery: Recovery = 'repeat',
  options: ImportOptions & { kind?: SourceKind } = {},
): Job {
  const { shard, kind } = options;
  const job: Job = {
    name: `import ${feed.name}${feed.full ? ' --full' : ''}${shard ? ` --shard ${shard}` : ''}${kind ? ` --kind ${kind}` : ''}`,
    async run({ store, testimony }) {
      const catalog = await catalogOn(store);
      // The call is never marked as done, since an import that is held or stays out may leave the kind as it was.
      if (kind) testimony.settings.push(testimony.newSetting(feed.source, { kind }));
      try {
        const report = await importFile(catalog, feed, options);
        if (report.held && shard) testimony.heldShards.add(report.feed);
        if (!report.held && report.waitingFor.length === 0 && report.run !== 'undone')
          testimony.finished.add(report.feed);
      } catch (error) {
        await requireUndone(error, catalog, (summary) => isImportOf(summary, feed));
      }
    },
    sequel(history) {
      const latest = history.findLast((summary) => isImportOf(summary, feed));
      // Nobody runs a finished feed again, so what a slow twin left half done gets no repair.
      if (latest?.state === 'finished') return null;
      // Another import of an undated file would be a feed of its own, so one that is held is left to the reviewer.
      if (latest?.state === 'held' && feed.isUndated) return null;
      return latest?.state === 'unfinished' && recovery === 'finish' ? finisher(latest.feed) : job;
    },
  };
  return job;
}

/** Only an undo, or another reading of its file, may close a feed under the process that writes it. */
async function requireUndone(error: unknown, catalog: Catalog, isMeant: (summary: FeedSummary) => boolean) {
  if (!isClosed(error)) throw error;
  if (!(await catalog.feeds()).some((summary) => isMeant(summary) && summary.state.startsWith('undo'))) throw error;
}

export function finisher(feed: number): Job {
  const job: Job = {
    name: `finish ${feed}`,
    async run({ store, testimony }) {
      const catalog = await catalogOn(store);
      try {
        if ((await catalog.finish(feed)).state === 'finished') testimony.finished.add(feed);
      } catch (error) {
        await requireUndone(error, catalog, (summary) => summary.feed === feed);
      }
    },
    sequel: (history) => (history.some((summary) => summary.feed === feed && isOpen(summary)) ? job : null),
  };
  return job;
}

/** Finishes whatever it finds open, though its importer or undoer may be alive and at work. */
export function meddler(): Job {
  return {
    name: 'finish what is open',
    async run(surroundings) {
      for (const { feed } of (await historyIn(surroundings.store)).filter(isOpen)) {
        await finisher(feed).run(surroundings);
      }
    },
    sequel: () => null,
  };
}

/** Looks for held feeds after each of the waits. It lets those in that it likes, and discards the others. */
export function reviewer(waits: readonly number[], likes: (feed: number) => boolean): Job {
  const reviewed = new Set<number>();
  const wasInterrupted = (summary: FeedSummary) => reviewed.has(summary.feed) && isOpen(summary);
  return occasional('review held feeds', waits, async (catalog, testimony) => {
    for (const { feed, state } of (await catalog.feeds()).filter(
      (one) => one.state === 'held' || wasInterrupted(one),
    )) {
      reviewed.add(feed);
      if (state !== 'held' || likes(feed)) await letIn(catalog, feed);
      else await undo(catalog, feed, testimony);
    }
  });
}

async function letIn(catalog: Catalog, feed: number): Promise<void> {
  await catalog.finish(feed).catch(async (error) => {
    if (!isClosed(error) || (await catalog.feed(feed)).state === 'held') throw error;
  });
}

export async function undo(catalog: Catalog, feed: number, testimony: Testimony): Promise<void> {
  const call: Testimony['undos'][number] = { feed, told: 'unknown' };
  testimony.undos.push(call);
  try {
    assert.equal((await catalog.undo(feed)).state, 'undone');
    call.told = 'undone';
  } catch (error) {
    if (!isClosed(error)) throw error;
    assert(testimony.mayHaveExpired, `The undo of feed ${feed} was refused within the keep time.`);
    call.told = 'refused';
  }
}

/** Undoes the feed, finished or not. It looks for it a few times, and then gives up. */
export function undoer(feed: FeedFile, recovery: Recovery = 'repeat'): Job {
  let number: number | undefined;
  const job: Job = {
    name: `undo ${feed.name}`,
    async run({ store, testimony, sleep }) {
      for (let look = 0; number === undefined; look++) {
        if (look === 4) return;
        if (look > 0) await sleep(40 * 2 ** look);
        number = (await historyIn(store)).findLast((summary) => isImportOf(summary, feed))?.feed;
      }
      await undo(await catalogOn(store), number, testimony);
    },
    sequel(history) {
      const state = history.find((summary) => summary.feed === number)?.state;
      if (state === 'undone') return null;
      return state === 'undoing' && recovery === 'finish' ? finisher(number as number) : job;
    },
  };
  return job;
}

/** Expires every feed that can be, and lets later ones expire for so many ticks. */
export function expirer(ticks: number): Job {
  return {
    name: 'expire',
    async run({ store, testimony, sleep }) {
      const catalog = await catalogOn(store);
      testimony.mayHaveExpired = true;
      await catalog.settings({ keep: '0d' });
      await sleep(ticks);
      await catalog.settings({ keep: '14d' });
    },
  };
}

/** A fixed block size keeps the clock out of the schedule. */
export function idDrawer(counts: readonly number[], options: SequenceOptions): Job {
  return {
    name: `ids in blocks of ${options.block}`,
    async run({ store, testimony, sleep }) {
      await store.create();
      const ids = new BlockAllocator(store, 'orders', options);
      for (const count of counts) {
        testimony.drawnIds.push(...(count === 1 ? [await ids.next()] : await ids.take(count)));
        await sleep(0);
      }
    },
  };
}

export function archiver(waits: readonly number[], beforeDay: number): Job {
  return occasional('archive', waits, (catalog) => catalog.archive({ before: day(beforeDay) }));
}

/** Unless something is undone, a product that it has once seen must stay, wherever the archivers have got to. */
export function reader(waits: readonly number[], skus: readonly string[]): Job {
  const seen = new Set<number>();
  return occasional('read', waits, async (catalog) => {
    for (const [at, { product, matchedBy }] of (await catalog.resolveMany(skus)).entries()) {
      if (product && matchedBy === 'sku') seen.add(at);
      else if (seen.has(at)) {
        const isAnyUndone = (await catalog.feeds()).some(({ state }) => state.startsWith('undo'));
        assert(isAnyUndone, `The product ${skus[at]} has vanished.`);
      }
    }
  });
}

/** Writers that are at work, or were killed, are no damage. A repair that finds none must change nothing. */
export function checker(waits: readonly number[], repair: boolean): Job {
  return occasional(repair ? 'check --repair' : 'check', waits, async (catalog) => {
    const { damage } = await catalog.check({ repair });
    assert(damage.length === 0, `The check beside writers finds ${JSON.stringify(damage)}.`);
  });
}

/** One call of the catalog. */
export function caller(name: string, call: (catalog: Catalog, testimony: Testimony) => Promise<unknown>): Job {
  return { name, run: async ({ store, testimony }) => void (await call(await catalogOn(store), testimony)) };
}

/** Takes a page after each wait, so that writers get between its pages too. */
export function follower(mirror: Mirror, waits: readonly number[]): Job {
  return occasional('follow', waits, (catalog) => startingAgainIfTold(mirror, () => mirror.takePage(catalog)));
}

export async function startingAgainIfTold(mirror: Mirror, follow: () => Promise<unknown>): Promise<void> {
  await follow().catch((error) => {
    if (codeOf(error) !== 'CURSOR_EXPIRED') throw error;
    mirror.startAgain();
    return follow();
  });
}

/** Runs `step` after each of the waits, once there is a catalog. */
function occasional(
  name: string,
  waits: readonly number[],
  step: (catalog: Catalog, testimony: Testimony) => Promise<unknown>,
): Job {
  return {
    name,
    async run({ store, testimony, sleep }) {
      for (const wait of waits) {
        await sleep(wait);
        if (await store.exists()) await step(await catalogOn(store), testimony);
      }
    },
  };
}

export async function historyIn(store: Store): Promise<FeedSummary[]> {
  const history = (await store.exists()) ? await (await catalogOn(store)).feeds() : [];
  return history.filter(({ state }) => state !== 'failed');
}
