import type { ItemStore, RecordStore, SequenceStore, Store } from '../stores/store.ts';
import { Archive, type Connections } from './archive/archive.ts';
import { FeedLog } from './feed-log.ts';
import { ItemWriter } from './item-writer.ts';
import { Sources } from './sources.ts';

/** As much of a store as an import uses. A dry run stands in for it. */
export interface ImportStore
  extends Pick<ItemStore, 'pace' | 'usesChainCopies' | 'get' | 'put' | 'scan' | 'recover'>,
    Pick<Store, 'meter'>,
    RecordStore,
    SequenceStore {
  inBulk<T>(work: (bulk: ImportStore) => Promise<T>): Promise<T>;
}

export interface ImportServices {
  readonly store: ImportStore;
  readonly archive: Archive;
  readonly writer: ItemWriter;
  readonly feeds: FeedLog;
  readonly sources: Sources;
}

/** The parts of a catalog that its operations share. */
export interface Services extends ImportServices {
  readonly store: Store;
  readonly connections: Connections;
}

export function importServicesOf(store: ImportStore, archive: Archive): ImportServices {
  return {
    store,
    archive,
    writer: new ItemWriter(store, archive),
    feeds: new FeedLog(store),
    sources: new Sources(store),
  };
}

export function servicesOf(store: Store, connections: Connections): Services {
  return { ...importServicesOf(store, new Archive(store, connections)), store, connections };
}
