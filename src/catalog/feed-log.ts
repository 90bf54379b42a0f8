import { createHash } from 'node:crypto';
import { BlockAllocator } from '../ids/block-allocator.ts';
import type { Coverage } from '../model/delisting.ts';
import { keyOf } from '../model/keys.ts';
import type { FeedOrder } from '../model/stamps.ts';
import type { RecordStore, SequenceStore } from '../stores/store.ts';
import { Records } from './records.ts';
import type { FeedSummary, ImportReport } from './types.ts';

export type ShardCounts = [created: number, updated: number, unchanged: number, rejected: number, requests: number];

export interface FeedEntry extends FeedOrder {
  source: string;
  state: FeedSummary['state'];
  files: string[];
  startedAt: string;
  finishedAt: string | null;
  /** Known once some run has read every row. */
  covers: Coverage | null;
  /** The counts of each shard whose rows are all in, under `i/n`. */
  shards: Record<string, ShardCounts>;
  delisted: number;
  /** What finishing it took, on a store that counts them. */
  sweepRequests: number;
}

export interface FeedDescription {
  source: string;
  /** `null` where neither the caller nor the file gives one. */
  time: number | null;
  full: boolean;
  counter: number | null;
  digest: string;
  files: string[];
}

const FILE_NAMES_KEPT = 20;
const FILE_NAME_LENGTH = 200;

/** The history of feeds. It recognises one that was begun before, so that every run of it has the same stamp. */
export class FeedLog {
  readonly #feeds: Records<FeedEntry>;
  /** From a feed's identity to the first state of its newest entry. */
  readonly #runs: Records<FeedEntry>;
  readonly #numbers: BlockAllocator;

  constructor(store: RecordStore & SequenceStore) {
    this.#feeds = new Records(store, 'feed');
    this.#runs = new Records(store, 'run');
    this.#numbers = new BlockAllocator(store, 'partline.feeds', { block: 1, prefetch: false });
  }

  async begin(feed: FeedDescription): Promise<{ entry: FeedEntry; run: ImportReport['run'] }> {
    let created: FeedEntry | undefined;
    // Claiming the identity is the one atomic step. Whoever comes next writes the entry, should this process die.
    const claimed = await this.#runs.update(identityOf(feed), async (held) => {
      if (held && (feed.time !== null || (await this.get(held.feed))?.state !== 'finished')) return held;
      created ??= newEntry(feed, await this.#numbers.next());
      return created;
    });
    const entry = await this.#feeds.update(recordName(claimed.feed), (held) => held ?? claimed);
    if (entry.state === 'finished') return { entry, run: 'repeated' };
    return { entry, run: entry.feed === created?.feed ? 'first' : 'continued' };
  }

  /** A finished feed's entry is final. */
  amend(entry: FeedEntry, change: (held: FeedEntry) => Partial<FeedEntry>): Promise<FeedEntry> {
    return this.#feeds.update(recordName(entry.feed), (stored) => {
      const held = stored ?? entry;
      return held.state === 'finished' ? held : { ...held, ...change(held) };
    });
  }

  get(feed: number): Promise<FeedEntry | null> {
    return this.#feeds.get(recordName(feed));
  }

  /** In the order in which they began. */
  all(): Promise<FeedEntry[]> {
    return this.#feeds.all();
  }
}

function identityOf({ source, time, full, digest }: FeedDescription): string {
  return createHash('sha256')
    .update(JSON.stringify([keyOf(source), time, full, digest]))
    .digest('hex');
}

function recordName(feed: number): string {
  return String(feed).padStart(16, '0');
}

function newEntry({ source, time, full, counter, files }: FeedDescription, feed: number): FeedEntry {
  const now = new Date();
  return {
    feed,
    source,
    time: time ?? now.getTime(),
    full,
    counter,
    state: 'unfinished',
    files: files.slice(0, FILE_NAMES_KEPT).map((name) => name.slice(-FILE_NAME_LENGTH)),
    startedAt: now.toISOString(),
    finishedAt: null,
    covers: null,
    shards: {},
    delisted: 0,
    sweepRequests: 0,
  };
}

export function summaryOf(entry: FeedEntry): FeedSummary {
  const { feed, source, full, state, files, startedAt, finishedAt, delisted } = entry;
  const sum = (column: number): number =>
    Object.values(entry.shards).reduce((total, row) => total + (row[column] ?? 0), 0);
  const [created, updated, unchanged, rejected] = [sum(0), sum(1), sum(2), sum(3)];
  const counts = { rows: created + updated + unchanged + rejected, created, updated, unchanged, rejected, delisted };
  return {
    feed,
    source,
    asOf: new Date(entry.time).toISOString(),
    full,
    state,
    files,
    startedAt,
    finishedAt,
    ...counts,
    requests: sum(4) + entry.sweepRequests,
  };
}
