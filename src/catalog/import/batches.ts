import type { ItemStore } from '../../stores/store.ts';
import { Batch } from './batch.ts';
import { ChainLedger } from './chain-ledger.ts';
import type { PlacedChunk } from './key-order.ts';
import type { MergeContext } from './row-edit.ts';

/** The longer a batch, the closer together the keys of each put, and the more memory it takes. */
const MOST_PUTS = 3;

/** Cuts rows into batches. Each comes with the share of the feed that it completes. */
export async function* batchesOf(
  chunks: AsyncIterable<PlacedChunk>,
  context: MergeContext,
  { pace, usesChainCopies }: Pick<ItemStore, 'pace' | 'usesChainCopies'>,
): AsyncIterable<[Batch, fraction: number]> {
  const chains = new ChainLedger();
  // The first batches are short, so that the store has work at once.
  let puts = 1 / 2;
  function newBatch(): Batch {
    puts = Math.min(2 * puts, MOST_PUTS);
    return new Batch(context, puts * pace.writes, chains, usesChainCopies);
  }

  let batch = newBatch();
  let done = 0;
  for await (const { rows, fraction } of chunks) {
    done = fraction;
    for (const { row, position } of rows) {
      batch.add(row, position);
      if (!batch.isFull) continue;
      yield [batch, done];
      batch = newBatch();
    }
  }
  for (const entry of chains.remainders()) {
    batch.addEntry(entry);
    if (!batch.isFull) continue;
    yield [batch, done];
    batch = newBatch();
  }
  yield [batch, done];
}
