import { TABLES } from '../../src/stores/sql/tables.ts';
import type { TestStore } from '../support/stores.ts';

/** All the rows or entities of a store, and their characters. Table storage gives bytes instead. */
export async function storedSize(store: TestStore, url: string): Promise<{ rows: number; length: number }> {
  if (!store.kind.query) {
    const { entities, bytes } = await (await store.openRaw(url)).meter.size();
    return { rows: entities, length: bytes };
  }
  const tables = await Promise.all(TABLES.map(({ name }) => store.kind.query(url, `SELECT * FROM ${name}`)));
  return { rows: tables.flat().length, length: tables.flat(2).join('').length };
}
