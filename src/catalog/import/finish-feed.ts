import { type Coverage, raise } from '../../model/delisting.ts';
import { PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import { stampOf } from '../../model/stamps.ts';
import { type FeedEntry, summaryOf } from '../feed-log.ts';
import type { ImportServices } from '../services.ts';
import type { FeedSummary, ImportOptions, ImportReport } from '../types.ts';
import { startMeter } from '../usage.ts';
import type { Samples } from './samples.ts';
import { guard, sweep } from './sweep.ts';

export type Ending = Pick<ImportReport, 'delisted' | 'guard' | 'waitingFor'>;

export const NO_ENDING: Ending = { delisted: 0, guard: null, waitingFor: [] };

/** What importing a held feed again with `force` would do, without needing its files. */
export async function releaseFeed(services: ImportServices, feed: number, signal?: AbortSignal): Promise<FeedSummary> {
  const entry = Number.isSafeInteger(feed) ? await services.feeds.get(feed) : null;
  if (!entry) throw new PartlineError('NOT_FOUND', `There is no feed ${feed}.`);
  if (entry.state === 'finished') return summaryOf(entry);
  if (entry.state !== 'held' || !entry.covers) {
    throw new PartlineError('INVALID_OPTION', `Feed ${feed} is not held but lacks rows; import its files again.`);
  }
  await finishFeed(services, entry, entry.covers, { force: true, signal });
  return summaryOf((await services.feeds.get(feed)) ?? entry);
}

/**
 * Finishes a feed whose rows are all in. A full one raises its source's watermarks and then sweeps. If the process
 * dies between the two the feed is still unfinished, and the next run sweeps again.
 */
export async function finishFeed(
  services: ImportServices,
  entry: FeedEntry,
  covers: Coverage,
  { force, signal }: Pick<ImportOptions, 'force' | 'signal'>,
  samples?: Samples,
): Promise<Ending> {
  const { store, sources, feeds } = services;
  const used = startMeter(store);
  let delisted = 0;
  if (entry.full && (covers.lists || covers.stock)) {
    const source = keyOf(entry.source);
    const stamp = stampOf(entry);
    const marks = raise(await sources.watermarks(source), stamp, covers);
    const objection = force ? null : await guard(store, { source, marks, signal });
    if (objection) {
      await feeds.amend(entry, () => ({ state: 'held' }));
      return { ...NO_ENDING, guard: objection };
    }
    delisted = await sweep(services, { source, marks: await sources.raise(source, stamp, covers), signal, samples });
    await store.recover();
  }
  const finishedAt = new Date().toISOString();
  await feeds.amend(entry, () => ({ state: 'finished', finishedAt, delisted, sweepRequests: used()?.requests ?? 0 }));
  return { ...NO_ENDING, delisted };
}
