import type { Item } from '../../model/items/item.ts';
import type { Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Facets, ListedProduct } from '../../model/schemas/index.ts';
import type { Tag, TagRange } from '../../model/search/tags.ts';
import { jitteredPause } from '../contention.ts';
import type {
  ArchivedCopy,
  Finding,
  ListFilters,
  ListQuery,
  Meter,
  Pace,
  RecordKind,
  RecordRange,
  ScanFilter,
  Store,
  StoredRecord,
  Totals,
  Write,
} from '../store.ts';
import { getCopies, putCopies } from './archive.ts';
import { audit } from './audit.ts';
import { connectionOf } from './connection.ts';
import { followLinks } from './follow.ts';
import { getItems, scanItems } from './items.ts';
import { closingIdleConnections } from './keep-alive.ts';
import { listProducts } from './list.ts';
import { Outbox } from './outbox.ts';
import * as records from './records.ts';
import { ANSWER_MS, Service } from './service.ts';
import { AzureTable, type AzureTables } from './table.ts';
import { findTags } from './tags.ts';
import { countOffers, facets, measure, totals, warehouses } from './totals.ts';

interface Endpoint extends Pick<Store, 'location' | 'address'> {
  meter: Meter;
  tables: AzureTables;
}

/** The store on Azure Table Storage, which keeps its own indexes. */
export class AzureTableStore implements Store {
  readonly location: string;
  readonly address: string | null;
  readonly meter: Meter;
  readonly usesChainCopies = true;
  readonly pace: Pace = { writes: 1000, atOnce: 2 };
  readonly #tables: AzureTables;
  /** In a bulk write, index rows wait here until there are enough to fill their batches. */
  readonly #outbox: Outbox | null;

  static at(url: string, answerMs = ANSWER_MS): AzureTableStore {
    const { location, hasCredential, clientFor } = connectionOf(url);
    const service = new Service(location, answerMs);
    // By the time a request is given up, the connections that were idle when it began are closed.
    const pooled = closingIdleConnections(answerMs / 2);
    const table = (name: string): AzureTable => new AzureTable(pooled(clientFor(name)), service);
    const tables = {
      items: table('items'),
      index: table('index'),
      records: table('records'),
      archive: table('archive'),
    };
    const meter: Meter = { usage: () => ({ ...service.usage }), size: () => measure(tables) };
    return new AzureTableStore({ location, address: hasCredential ? null : url, meter, tables }, null);
  }

  private constructor({ location, address, meter, tables }: Endpoint, outbox: Outbox | null) {
    this.location = location;
    this.address = address;
    this.meter = meter;
    this.#tables = tables;
    this.#outbox = outbox;
  }

  format(): Promise<number | null> {
    return records.readFormat(this.#tables.records, this.location);
  }

  async exists(): Promise<boolean> {
    return (await this.format()) !== null;
  }

  create(): Promise<void> {
    return records.createTables(this.#tables, this.location);
  }

  upgrade(): Promise<void> {
    return records.upgradeFormat(this.#tables.records, this.location);
  }

  async inBulk<T>(work: (bulk: Store) => Promise<T>): Promise<T> {
    const { location, address, meter } = this;
    const outbox = new Outbox(this.#tables);
    try {
      return await work(new AzureTableStore({ location, address, meter, tables: this.#tables }, outbox));
    } finally {
      await outbox.flush();
    }
  }

  async get(keys: readonly Key[]): Promise<Item[]> {
    return [...(await getItems(this.#tables.items, keys)).values()];
  }

  put(writes: readonly Write[]): Promise<Key[]> {
    return this.#outbox ? this.#outbox.put(writes) : this.inBulk((bulk) => bulk.put(writes));
  }

  follow(keys: readonly Key[], direction: 'forward' | 'both'): Promise<Item[]> {
    return followLinks(this.#tables, keys, direction === 'both');
  }

  lookUp(keys: readonly Key[], ranges: readonly TagRange[]): Promise<[Item[], Tag[][]]> {
    return Promise.all([this.follow(keys, 'both'), this.findTags(ranges, LIMITS.sharingParts)]);
  }

  scan(filter: ScanFilter = {}): AsyncIterable<Item[]> {
    return scanItems(this.#tables.items, filter);
  }

  list(query: ListQuery): Promise<ListedProduct[]> {
    return listProducts(this.#tables, query);
  }

  findTags(ranges: readonly TagRange[], limit?: number): Promise<Tag[][]> {
    return Promise.all(ranges.map((range) => findTags(this.#tables.index, range, limit)));
  }

  facets(filters: ListFilters): Promise<Facets> {
    return facets(this.#tables, filters);
  }

  totals(): Promise<Totals> {
    return totals(this.#tables);
  }

  warehouses(): Promise<string[]> {
    return warehouses(this.#tables);
  }

  countOffers(): Promise<Map<Key, number>> {
    return countOffers(this.#tables);
  }

  recover(): Promise<void> {
    return new Outbox(this.#tables).recover();
  }

  audit(repair: boolean, onRead: (items: number) => void = () => {}): AsyncIterable<Finding[]> {
    return audit(this.#tables, repair, onRead);
  }

  getCopies(keys: readonly string[]): Promise<ArchivedCopy[]> {
    return getCopies(this.#tables.archive, keys);
  }

  putCopies(copies: readonly ArchivedCopy[]): Promise<void> {
    return putCopies(this.#tables.archive, copies);
  }

  getRecord(kind: RecordKind, name: string): Promise<StoredRecord | null> {
    return records.getRecord(this.#tables.records, kind, name);
  }

  putRecord(kind: RecordKind, record: StoredRecord): Promise<boolean> {
    return records.putRecord(this.#tables.records, kind, record);
  }

  listRecords(kind: RecordKind, range: RecordRange = {}): Promise<StoredRecord[]> {
    return records.listRecords(this.#tables.records, kind, range);
  }

  listRecordNames(kind: RecordKind): Promise<string[]> {
    return records.listRecordNames(this.#tables.records, kind);
  }

  deleteRecords(kind: RecordKind, names: readonly string[]): Promise<void> {
    return records.deleteRecords(this.#tables.records, kind, names);
  }

  getSequence(name: string): Promise<number | null> {
    return records.getSequence(this.#tables.records, name);
  }

  advanceSequence(name: string, from: number | null, to: number): Promise<boolean> {
    return records.advanceSequence(this.#tables.records, name, from, to);
  }

  listSequences(): Promise<{ name: string; next: number }[]> {
    return records.listSequences(this.#tables.records);
  }

  backOff(attempt: number): Promise<void> {
    return jitteredPause(attempt);
  }

  /** There is nothing to close: idle connections close by themselves, and keep no process alive. */
  async close(): Promise<void> {}
}
