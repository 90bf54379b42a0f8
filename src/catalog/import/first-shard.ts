/** Of shards that start together, only the first stages the feed. The others write their shares from what it keeps. */
import { setTimeout as sleep } from 'node:timers/promises';
import { throwIfAborted } from '../../model/errors.ts';
import type { RecordStore } from '../../stores/store.ts';
import type { FeedRecord } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { findSameFeed } from '../journal/register.ts';
import { loadReport, type ReadSummary } from '../tasks/stored-report.ts';
import type { FeedDescription, OpenedFeed } from './describe-feed.ts';

/** About a tenth of the speed at which CSV is staged. Nothing tells whether the first shard has been started at all. */
const BYTES_AWAITED_A_SECOND = 1_000_000;
const LOOK_EVERY_MS = 100;

/** The feed, once another shard has let it in; `null` where this importer is to stage it. */
export async function awaitFirstShard(
  store: RecordStore,
  readJournal: () => Promise<JournalView>,
  { feed, shard, options }: OpenedFeed,
  description: FeedDescription,
): Promise<{ record: FeedRecord; findings: ReadSummary } | null> {
  // What a BMEcat file is known by depends on its rows.
  if (shard.index === 0 || options.dryRun || feed.header.full !== undefined) return null;
  const deadline = performance.now() + (1000 * feed.size) / BYTES_AWAITED_A_SECOND;
  for (;;) {
    const record = await findSameFeed(await readJournal(), description);
    if (record) {
      const { intake, report } = record;
      if (!report || intake?.shares.length !== shard.count || intake.finishedAt) return null;
      const { findings } = await loadReport(store, report);
      // A held feed is let in under the count of whoever forces it.
      return findings.soundRows.length === shard.count ? { record, findings } : null;
    }
    if (performance.now() + LOOK_EVERY_MS > deadline) return null;
    await sleep(LOOK_EVERY_MS);
    throwIfAborted(options.signal);
  }
}
