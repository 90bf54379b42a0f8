import type { Store } from '../stores/store.ts';
import { FeedLog } from './feed-log.ts';
import { ItemWriter } from './item-writer.ts';
import { Sources } from './sources.ts';

export type OpenStore = (url: string) => Promise<Store>;

/** The parts of a catalog that its operations share. */
export interface Services {
  readonly store: Store;
  /** Opens another store, which the caller closes. */
  readonly openStore: OpenStore;
  readonly writer: ItemWriter;
  readonly feeds: FeedLog;
  readonly sources: Sources;
}

export function servicesOf(store: Store, openStore: OpenStore): Services {
  return { store, openStore, writer: new ItemWriter(store), feeds: new FeedLog(store), sources: new Sources(store) };
}
