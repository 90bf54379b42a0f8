/**
 * Two kinds of BMEcat feed depend on another: a translation on the catalog in the first language, and an update on the
 * catalog that names its groups. One that came before its catalog is restated when that comes, so order does not matter.
 */
import { throwIfAborted } from '../../model/errors.ts';
import type { FeedRecord } from '../journal/feed-record.ts';
import { isKept } from '../journal/feed-state.ts';
import { identityOf } from '../journal/register.ts';
import { restate } from '../journal/restate.ts';
import { openEntries } from '../runs/format-2-runs.ts';
import { type RunRef, requireFresh, storeRun } from '../runs/pages.ts';
import { Scratch } from '../runs/scratch.ts';
import type { Services } from '../services.ts';
import { bmecatFeedsOf, rereadingOf, rereadRun } from './rereading.ts';

/**
 * Opens a task for each feed of the source that is now to be read in another way. Those tasks *follow* the given feed,
 * which counts as unfinished until they are done. The feeds are listed anew here, so of two that race the later sees both.
 */
export function restateBmecatFeeds(
  { store, journal }: Services,
  cause: FeedRecord,
  task: number,
  signal: AbortSignal | undefined,
): Promise<void> {
  return journal.reading(async (view) => {
    const follows = view.state.open.find((open) => open.task === task)?.follows ?? cause.feed;
    const feeds = await bmecatFeedsOf(view, cause.source);
    // Undated feeds are left as they were read, since they count in the order in which they came.
    for (const record of feeds.filter((one) => one.content && isKept(view, one, view.surelyNow()))) {
      throwIfAborted(signal);
      const rereading = await rereadingOf(store, record, record.time, feeds);
      if (!rereading) continue;
      const entries = await Scratch.using(async (scratch) => {
        const reread = await rereadRun(await openEntries(store, record.entries as RunRef), rereading, scratch);
        return storeRun(store, reread, view.now());
      });
      const { digest, ...changes } = rereading.changes;
      const identity = identityOf({ ...record, ...changes, digest });
      await journal.commit((view) => {
        requireFresh([entries]);
        return restate(view, record.feed, { ...changes, identity, entries }, follows);
      });
    }
  });
}
