import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, inject, onTestFinished } from 'vitest';
import { type Catalog, openCatalog } from '../../src/index.ts';
import { openStore } from '../../src/open-store.ts';
import type { Store } from '../../src/stores/store.ts';
import type { Namespace } from './servers/software.ts';
import { isQuickOnEveryStore, slowIf } from './slow.ts';
import { chosenKinds, type StoreKind } from './store-kinds.ts';

/** What a test gets from one kind of store. All of it is cleaned up when the test ends. */
export interface TestStore {
  kind: StoreKind;
  /** The URL of a fresh, empty namespace. */
  url(): Promise<string>;
  /** A catalog on a fresh namespace, or one more on `url`. */
  open(url?: string): Promise<Catalog>;
  /** The same for the store beneath a catalog. Nothing is created in it. */
  openRaw(url?: string): Promise<Store>;
  /** A count of runs or rows, cut down to what the store can afford. */
  scaled(count: number): number;
}

const serverUrlOf = (kind: StoreKind) => inject('serverUrls')[kind.id];
const isAvailable = (kind: StoreKind) => !kind.software || serverUrlOf(kind) !== undefined;

/**
 * Defines the tests once for each store, or for each that `applies`. `npm test` runs them on the first of those stores,
 * which is usually SQLite. On the others they are slow, except in the files that `slow.ts` lists.
 */
export function forEachStore(defineTests: (store: TestStore) => void, applies = (_: StoreKind): unknown => true): void {
  const kinds = chosenKinds().filter(applies);
  if (kinds.length === 0) describe.skip('on none of the chosen stores', () => {});
  for (const kind of kinds) {
    const options = slowIf(kind !== kinds[0] && !isQuickOnEveryStore());
    describe.runIf(isAvailable(kind))(`on ${kind.name}`, options, () => defineTests(testStore(kind)));
  }
}

/** For a test that needs several kinds at once. */
export function availableStores(): TestStore[] {
  return chosenKinds().filter(isAvailable).map(testStore);
}

async function createNamespace(kind: StoreKind): Promise<Namespace> {
  const name = `partline_test_${randomBytes(6).toString('hex')}`;
  if (kind.software) return kind.software.createNamespace(serverUrlOf(kind), name);
  const folder = await mkdtemp(join(tmpdir(), 'partline-test-'));
  return { url: join(folder, 'catalog.db'), remove: () => rm(folder, { recursive: true, force: true }) };
}

// Vitest runs `onTestFinished` hooks last first, so a catalog is closed before its namespace goes.
function testStore(kind: StoreKind): TestStore {
  async function url(): Promise<string> {
    const namespace = await createNamespace(kind);
    onTestFinished(() => namespace.remove());
    return namespace.url;
  }

  function closing<T extends Catalog | Store>(opened: T): T {
    onTestFinished(() => opened.close());
    return opened;
  }

  return {
    kind,
    url,
    open: async (existing) => closing(await openCatalog(existing ?? (await url()))),
    openRaw: async (existing) => closing(await openStore(existing ?? (await url()))),
    scaled: (count) => Math.ceil(count * kind.effort),
  };
}
