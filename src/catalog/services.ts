import type { Store } from '../stores/store.ts';
import { FeedLog } from './feed-log.ts';
import { ItemWriter } from './item-writer.ts';
import { Sources } from './sources.ts';

/** The parts of a catalog that its operations share. */
export interface Services {
  readonly store: Store;
  readonly writer: ItemWriter;
  readonly feeds: FeedLog;
  readonly sources: Sources;
}

export function servicesOf(store: Store): Services {
  return { store, writer: new ItemWriter(store), feeds: new FeedLog(store), sources: new Sources(store) };
}
