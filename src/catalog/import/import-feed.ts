/** One path for full feeds and deltas: write the rows, look at the watermarks again, finish. */
import { isDeepStrictEqual } from 'node:util';
import type { Feed } from '../../feeds/feed.ts';
import type { Coverage, Watermarks } from '../../model/delisting.ts';
import { throwIfAborted } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import { stampOf } from '../../model/stamps.ts';
import type { Store } from '../../stores/store.ts';
import type { FeedDescription, FeedEntry } from '../feed-log.ts';
import { ItemWriter } from '../item-writer.ts';
import type { Services } from '../services.ts';
import type { ImportOptions, ImportReport } from '../types.ts';
import { Batch } from './batch.ts';
import { FeedBatches } from './batches.ts';
import { type Ending, finishFeed } from './finish-feed.ts';
import { RowTally } from './row-tally.ts';
import { sweep } from './sweep.ts';

export async function importFeed(
  services: Services,
  feed: Feed,
  description: FeedDescription,
  options: ImportOptions,
): Promise<ImportReport> {
  const { entry, run } = await services.feeds.begin(description);
  const source = keyOf(entry.source);
  const marks = await services.sources.watermarks(source);
  const tally = new RowTally(options.onRejected);
  const covers = await services.store.inBulk((bulk) => writeRows(bulk, feed, { entry, marks, tally }, options));

  let ending: Ending = { delisted: 0, guard: null };
  if (run !== 'repeated') {
    options.onProgress?.({ phase: 'delisting', rows: tally.rows, fraction: 1 });
    // A full feed that finished meanwhile may have swept before these rows landed. It raises and then scans; this
    // run writes and then reads; so at least one of the two sees the other.
    const marksNow = await services.sources.watermarks(source);
    if (!isDeepStrictEqual(marks, marksNow)) await sweep(services, { source, marks: marksNow, signal: options.signal });
    await services.feeds.amend(entry, () => ({ covers, shards: { '1/1': tally.rowCounts } }));
    ending = await finishFeed(services, entry, covers, options);
  }
  const { rows, created, updated, unchanged, rejected, ...findings } = tally.report();
  return {
    ...{ rows, created, updated, unchanged, rejected, delisted: ending.delisted, held: ending.guard !== null },
    ...{ guard: ending.guard, feed: entry.feed, source: entry.source, asOf: new Date(entry.time).toISOString() },
    ...{ full: entry.full, run, files: feed.files, ...findings },
  };
}

interface Run {
  entry: FeedEntry;
  marks: Watermarks;
  tally: RowTally;
}

async function writeRows(
  store: Store,
  feed: Feed,
  { entry, marks, tally }: Run,
  { signal, onProgress }: ImportOptions,
): Promise<Coverage> {
  const writer = new ItemWriter(store);
  const origin = { source: keyOf(entry.source), feed: stampOf(entry), full: entry.full };
  const batches = new FeedBatches(feed, () => new Batch({ origin, marks }, store.usesChainCopies));
  for await (const batch of batches) {
    throwIfAborted(signal);
    if (entry.state === 'finished') {
      tally.add(batch);
    } else {
      await writer.write([...batch.edits.values()], signal);
      tally.addWritten(batch);
    }
    onProgress?.({ phase: 'rows', rows: tally.rows, fraction: batches.fraction });
  }
  throwIfAborted(signal);
  return batches.covers;
}
