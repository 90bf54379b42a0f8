/** A dry run is the real import, on a store that reads through to the catalog and writes to a scratch file. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Item } from '../../model/item.ts';
import type { Key } from '../../model/keys.ts';
import type { ScanFilter, Store, StoredRecord, Write } from '../../stores/store.ts';
import { type ImportServices, type ImportStore, importServicesOf, type Services } from '../services.ts';

/** `exists` is false where the catalog has yet to be created. */
export async function rehearse<T>(
  services: Services,
  exists: boolean,
  work: (services: ImportServices) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'partline-dry-run-'));
  const scratch = await services.connections.openStore(join(folder, 'scratch.db'));
  try {
    await scratch.create();
    const small = { records: new Map<string, StoredRecord>(), sequences: new Map<string, number>() };
    return await work(importServicesOf(exists ? overlay(services.store, scratch, small) : scratch, services.archive));
  } finally {
    await scratch.close();
    await rm(folder, { recursive: true, force: true });
  }
}

interface SmallWrites {
  records: Map<string, StoredRecord>;
  sequences: Map<string, number>;
}

/** It has one writer, so no write ever loses. */
function overlay(real: Store, scratch: Store, small: SmallWrites): ImportStore {
  const { records, sequences } = small;
  const written = async (keys: readonly Key[]): Promise<Map<Key, Item>> =>
    new Map((await scratch.get(keys)).map((item) => [item.key, item]));
  return {
    pace: { ...real.pace, blindInserts: false },
    usesChainCopies: real.usesChainCopies,
    inBulk: (work) => scratch.inBulk((bulk) => work(overlay(real, bulk, small))),
    async get(keys: readonly Key[]): Promise<Item[]> {
      const own = await written(keys);
      return [...own.values(), ...(await real.get(keys.filter((key) => !own.has(key))))];
    },
    async put(writes: readonly Write[]): Promise<Key[]> {
      const own = await written(writes.map(({ item }) => item.key));
      return scratch.put(writes.map((write) => (own.has(write.item.key) ? write : { ...write, previous: null })));
    },
    // Not in key order, which a sweep does not need.
    async *scan(filter?: ScanFilter): AsyncIterable<Item[]> {
      yield* scratch.scan(filter);
      for await (const page of real.scan(filter)) {
        const own = await written(page.map(({ key }) => key));
        yield page.filter(({ key }) => !own.has(key));
      }
    },
    recover: () => scratch.recover(),
    backOff: (attempt) => scratch.backOff(attempt),
    getRecord: async (kind, name) => records.get(kind + name) ?? real.getRecord(kind, name),
    putRecord: async (kind, record) => Boolean(records.set(kind + record.name, record)),
    listRecords: (kind) => real.listRecords(kind),
    getSequence: async (name) => sequences.get(name) ?? real.getSequence(name),
    advanceSequence: async (name, _from, to) => Boolean(sequences.set(name, to)),
    listSequences: () => real.listSequences(),
  };
}
