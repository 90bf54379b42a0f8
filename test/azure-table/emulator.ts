import type { TableClient } from '@azure/data-tables';
import { connectionOf } from '../../src/stores/azure-table/connection.ts';
import { forEachStore, type TestStore } from '../support/stores.ts';

export function onTableStorage(defineTests: (store: TestStore) => void): void {
  forEachStore(defineTests, ({ id }) => id === 'azure');
}

/** The index table, past Partline. */
export function indexOf(url: string): TableClient {
  return connectionOf(url).clientFor('index');
}
