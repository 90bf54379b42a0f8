/** Catalogs on a real store, whose calls a test can count or cut off. */
import { expect, onTestFinished } from 'vitest';
import { Catalog } from '../../src/catalog/catalog.ts';
import { openStore } from '../../src/open-store.ts';
import type { Pace, Store } from '../../src/stores/store.ts';

export interface Watch {
  /** The URL of the other store. */
  archive?: string;
  /** The call waits for it. If it throws, the store never sees the call. */
  before?(method: string, args: unknown[]): unknown;
  /** Told of each result, and of each page of a scan. */
  after?(method: string, result: unknown, args: unknown[]): void;
  pace?: Partial<Pace>;
}

export const isChange = (method: string) => /^(put|advance|delete|upgrade|recover)/.test(method);

function watched(store: Store, watch: Watch): Store {
  async function* pagesOf(method: string, args: unknown[]) {
    await watch.before?.(method, args);
    for await (const page of store[method](...args)) {
      watch.after?.(method, page, args);
      yield page;
    }
  }

  async function call(method: string, args: unknown[]) {
    await watch.before?.(method, args);
    const result = await store[method](...args);
    watch.after?.(method, result, args);
    return result;
  }

  return new Proxy(store, {
    get(_, name: string) {
      if (name === 'pace') return { ...store.pace, ...watch.pace };
      if (name === 'inBulk') return (work) => store.inBulk((bulk) => work(watched(bulk, watch)));
      if (name === 'close') return () => store.close();
      if (typeof store[name] !== 'function') return store[name];
      return (...args: unknown[]) => (name === 'scan' || name === 'audit' ? pagesOf : call)(name, args);
    },
  });
}

export async function openWatched(url: string, watch: Watch): Promise<Catalog> {
  const connections = { openStore, archiveUrl: watch.archive };
  const catalog = await Catalog.open(watched(await openStore(url), watch), connections);
  onTestFinished(() => catalog.close());
  return catalog;
}

export interface Traffic {
  itemsRead: number;
  itemsWritten: number;
  /** Calls that change anything: items, records, sequences or archived copies. */
  changes: number;
}

/** `during` gives what some work asked of the store. */
export async function openCounted(url: string, pace?: Partial<Pace>) {
  let traffic: Traffic = { itemsRead: 0, itemsWritten: 0, changes: 0 };
  function after(method: string, result, [writes]) {
    if (['get', 'scan', 'follow'].includes(method)) traffic.itemsRead += result.length;
    if (method === 'lookUp') traffic.itemsRead += result[0].length;
    if (method === 'put') traffic.itemsWritten += writes.length - result.length;
    if (isChange(method)) traffic.changes++;
  }
  async function during<T>(work: () => Promise<T>): Promise<Traffic & { result: T }> {
    traffic = { itemsRead: 0, itemsWritten: 0, changes: 0 };
    const result = await work();
    return { ...traffic, result };
  }
  return { catalog: await openWatched(url, { after, pace }), during };
}

export class Killed extends Error {}

/** Does the work as a process that dies once it has written so many items. Nothing more of it reaches the store. */
export async function killAfterItems(url: string, items: number, work: (catalog: Catalog) => Promise<unknown>) {
  let written = 0;
  let isDead = false;
  const catalog = await openWatched(url, {
    pace: { writes: 2, atOnce: 1 },
    before(method) {
      isDead ||= method === 'put' && written >= items;
      if (isDead) throw new Killed();
    },
    after(method, losers: unknown[], [writes]: unknown[][]) {
      if (method === 'put') written += writes.length - losers.length;
    },
  });
  await expect(work(catalog)).rejects.toBeInstanceOf(Killed);
}
