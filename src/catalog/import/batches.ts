import type { Feed } from '../../feeds/feed.ts';
import type { Coverage } from '../../model/delisting.ts';
import { type Columns, listsProducts } from '../../model/row.ts';
import type { Batch } from './batch.ts';
import { owns, type Shard } from './shard.ts';

/** Cuts a shard's share of a feed into batches, and gives each row its position. */
export class FeedBatches {
  /** Complete once every row has been read. */
  readonly covers: Coverage = { lists: false, stock: false };
  fraction = 0;
  readonly #feed: Feed;
  readonly #time: number;
  readonly #shard: Shard;
  readonly #newBatch: () => Batch;

  constructor(feed: Feed, time: number, shard: Shard, newBatch: () => Batch) {
    this.#shard = shard;
    this.#feed = feed;
    this.#time = time;
    this.#newBatch = newBatch;
    for (const columns of feed.columns) this.#cover(columns);
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Batch> {
    let batch = this.#newBatch();
    let position = 0;
    try {
      for await (const { rows, fraction } of this.#feed.read(this.#time)) {
        this.fraction = fraction;
        for (const row of rows) {
          // The line number where that rises; it does not in a second file, or among records on one line.
          position = Math.max(position + 1, row.line);
          this.#cover(row.columns);
          if (owns(this.#shard, row, position)) batch.add(row, position);
          if (!batch.isFull) continue;
          const full = batch;
          batch = this.#newBatch();
          yield full;
        }
      }
    } catch (error) {
      // The sound rows before a break still go in.
      yield batch;
      throw error;
    }
    yield batch;
  }

  #cover(columns: Columns): void {
    this.covers.lists ||= listsProducts(columns);
    this.covers.stock ||= columns.stock;
  }
}
