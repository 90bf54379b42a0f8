/** Puts documents into the search index, ahead of the writes of their items. */
import { without } from '../../model/lists.ts';
import { type Document, documentsOf, haveSameDocuments } from '../../model/search/documents.ts';
import type { RecordStore, Write } from '../../stores/store.ts';
import { invert, isEnoughForSegment } from './blocks.ts';
import { storeBlocks, storeDocuments } from './segments.ts';

interface Addition {
  documents: Document[];
  stale: number;
  /** The small segments that hold it. */
  names: string[];
}

export class Indexer {
  protected readonly store: RecordStore;

  constructor(store: RecordStore) {
    this.store = store;
  }

  /** Most writes change a price or a count, and store nothing here. */
  async add(writes: readonly Write[], step: number): Promise<Addition> {
    const documents: Document[] = [];
    let stale = 0;
    for (const { previous, item } of writes) {
      if (previous && haveSameDocuments(previous, item)) continue;
      const [old, now] = [previous && documentsOf(previous), documentsOf(item)];
      for (const document of old ? without(old, now) : now) documents.push(document);
      if (old) stale += without(now, old).length;
    }
    const names = documents.length + stale > 0 ? await storeDocuments(this.store, documents, { stale, step }) : [];
    return { documents, stale, names };
  }
}

/** For the many writes of one step. It replaces its small segments by large ones, without reading them back. */
export class BulkIndexer extends Indexer {
  readonly #now: () => number;
  readonly #held: Omit<Addition, 'documents'>[] = [];
  readonly #documents: Document[] = [];
  #step = 0;
  /** A large segment is made while the writing goes on. */
  #making: Promise<void> = Promise.resolve();

  /** `now` is the journal's time. */
  private constructor(store: RecordStore, now: () => number) {
    super(store);
    this.#now = now;
  }

  static async using(store: RecordStore, now: () => number, work: (indexer: Indexer) => Promise<void>): Promise<void> {
    const indexer = new BulkIndexer(store, now);
    try {
      await work(indexer);
      await indexer.#replaceHeld();
    } finally {
      await indexer.#making;
    }
  }

  override async add(writes: readonly Write[], step: number): Promise<Addition> {
    if (isEnoughForSegment(this.#documents)) await this.#replaceHeld();
    const addition = await super.add(writes, step);
    const { documents, stale, names } = addition;
    if (names.length > 0) this.#held.push({ stale, names });
    for (const document of documents) this.#documents.push(document);
    this.#step = step;
    return addition;
  }

  /** Waits only for the segment before, which bounds the memory. */
  #replaceHeld(): Promise<void> {
    const [held, documents, earlier] = [this.#held.splice(0), this.#documents.splice(0), this.#making];
    if (held.length < 2) return earlier;
    const facts = { size: documents.length, stale: held.reduce((sum, { stale }) => sum + stale, 0), step: this.#step };
    const names = held.flatMap((one) => one.names);
    this.#making = earlier.then(async () => {
      await storeBlocks(this.store, invert(documents), facts, this.#now);
      await this.store.deleteRecords('segment', names);
    });
    // If it fails, that is thrown when it is next waited for.
    this.#making.catch(() => {});
    return earlier;
  }
}
