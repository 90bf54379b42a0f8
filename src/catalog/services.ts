import type { RecordStore, Store } from '../stores/store.ts';
import { Archive, type Connections } from './archive/archive.ts';
import { ItemWriter } from './item-writer.ts';
import { Headers } from './journal/headers.ts';
import { Journal } from './journal/journal.ts';

/** The parts of a catalog that its operations share. */
export interface Services {
  readonly store: Store;
  /** The real store, where `store` is a counter's wrapper. The search index is cached by store, so both share one cache. */
  readonly records: RecordStore;
  readonly archive: Archive;
  readonly writer: ItemWriter;
  readonly journal: Journal;
  readonly headers: Headers;
  readonly connections: Connections;
}

export function servicesOf(store: Store, connections: Connections): Services {
  return {
    store,
    records: store,
    archive: new Archive(store, connections),
    writer: new ItemWriter(store),
    journal: new Journal(store),
    headers: new Headers(store),
    connections,
  };
}

/** For a dry run against a store that is yet to be created. It can only be read, and has nothing. */
export function withNothingStored(services: Services): Services {
  const nothing: Partial<Store> = {
    pace: services.store.pace,
    get: async () => [],
    findTags: async () => [],
    getRecord: async () => null,
    listRecords: async () => [],
    listRecordNames: async () => [],
  };
  return { ...services, store: nothing as Store, records: nothing as Store, journal: new Journal(nothing as Store) };
}
