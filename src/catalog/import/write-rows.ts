import type { Coverage } from '../../model/delisting.ts';
import { throwIfAborted } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import { stampOf } from '../../model/stamps.ts';
import { ItemWriter } from '../item-writer.ts';
import type { ImportServices, ImportStore } from '../services.ts';
import type { ImportOptions } from '../types.ts';
import { batchesOf } from './batches.ts';
import { insertingBlindly } from './blind-inserts.ts';
import type { Run } from './import-feed.ts';
import { inKeyOrder } from './key-order.ts';
import { Pipeline } from './pipeline.ts';
import { ShardRows } from './shard-rows.ts';

/** A large feed reserves ids ahead of its need, and so leaves a gap. */
const LARGE_FEED_BYTES = 1_000_000;
const LARGE_ID_BLOCK = 20_000;

/** Writes a shard's share of the feed, and tallies what became of each row. */
export function writeRows({ store, archive }: ImportServices, run: Run, options: ImportOptions): Promise<Coverage> {
  const idBlock = run.feed.size < LARGE_FEED_BYTES ? 1 : LARGE_ID_BLOCK;
  const writeTo = (target: ImportStore): Promise<Coverage> => {
    const writer = new ItemWriter(target.pace.blindInserts ? insertingBlindly(target) : target, archive, idBlock);
    return pump(target, new Pipeline(writer, target.pace, options.signal), run, options);
  };
  return run.feed.size < store.pace.bulkFrom ? writeTo(store) : store.inBulk(writeTo);
}

/** Reads each batch while the one before it is being written. */
async function pump(
  store: ImportStore,
  pipeline: Pipeline,
  { feed, shard, entry, marks, tally, rejects }: Run,
  { signal, onProgress }: ImportOptions,
): Promise<Coverage> {
  const origin = { source: keyOf(entry.source), feed: stampOf(entry), full: entry.full };
  const isRepeated = entry.state === 'finished';
  const rows = new ShardRows(feed, entry.time, shard);
  const chunks =
    isRepeated || feed.size < store.pace.sortFrom
      ? rows
      : inKeyOrder(rows, rejects !== null, (read, fraction) =>
          onProgress?.({ phase: 'sorting', rows: read, fraction }),
        );
  let settleEarlier = async (): Promise<void> => {};
  try {
    for await (const [batch, fraction] of batchesOf(chunks, { origin, marks }, store)) {
      throwIfAborted(signal);
      const written = pipeline.send(isRepeated ? [] : batch.edits.values());
      await settleEarlier();
      settleEarlier = async () => {
        await written();
        if (isRepeated) tally.add(batch);
        else tally.addWritten(batch);
        await rejects?.flush();
        onProgress?.({ phase: 'rows', rows: tally.rows, fraction });
      };
    }
    await settleEarlier();
  } finally {
    await pipeline.idle();
  }
  if (rows.breakage) throw rows.breakage.error;
  throwIfAborted(signal);
  return rows.covers;
}
