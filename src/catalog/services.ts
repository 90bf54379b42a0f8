import type { Store } from '../stores/store.ts';
import { Archive, type Connections } from './archive/archive.ts';
import { FeedLog } from './feed-log.ts';
import { ItemWriter } from './item-writer.ts';
import { Sources } from './sources.ts';

/** The parts of a catalog that its operations share. */
export interface Services {
  readonly store: Store;
  readonly connections: Connections;
  readonly archive: Archive;
  readonly writer: ItemWriter;
  readonly feeds: FeedLog;
  readonly sources: Sources;
}

export function servicesOf(store: Store, connections: Connections): Services {
  const archive = new Archive(store, connections);
  const writer = new ItemWriter(store, archive);
  return { store, connections, archive, writer, feeds: new FeedLog(store), sources: new Sources(store) };
}
