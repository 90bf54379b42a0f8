import type { Feed } from '../../feeds/feed.ts';
import type { Coverage } from '../../model/delisting.ts';
import { type Columns, listsProducts } from '../../model/row.ts';
import type { PlacedChunk, PlacedRow } from './key-order.ts';
import { owns, type Shard } from './shard.ts';

/** A shard's share of a feed, with each row's position in the whole. */
export class ShardRows {
  /** Complete once every row has been read. */
  readonly covers: Coverage = { lists: false, stock: false };
  /** Why the rows ended early. The sound ones before a break still go in. */
  breakage: { error: unknown } | null = null;
  readonly #feed: Feed;
  readonly #time: number;
  readonly #shard: Shard;

  constructor(feed: Feed, time: number, shard: Shard) {
    this.#feed = feed;
    this.#time = time;
    this.#shard = shard;
    for (const columns of feed.columns) this.#cover(columns);
  }

  async *[Symbol.asyncIterator](): AsyncIterator<PlacedChunk> {
    let position = 0;
    try {
      for await (const { rows, fraction } of this.#feed.read(this.#time)) {
        const owned: PlacedRow[] = [];
        for (const row of rows) {
          // The line number where that rises; it does not in a second file, or among records on one line.
          position = Math.max(position + 1, row.line);
          this.#cover(row.columns);
          if (owns(this.#shard, row, position)) owned.push({ row, position });
        }
        yield { rows: owned, fraction };
      }
    } catch (error) {
      this.breakage = { error };
    }
  }

  #cover(columns: Columns): void {
    this.covers.lists ||= listsProducts(columns);
    this.covers.stock ||= columns.stock;
  }
}
