import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, onTestFinished } from 'vitest';
import { type Catalog, openCatalog } from '../../src/index.ts';

interface Namespace {
  url: string;
  remove(): Promise<void>;
}

interface StoreKind {
  name: string;
  /** The share of a heavy test's runs that this store can afford, from 0 to 1. */
  effort: number;
  create(): Promise<Namespace>;
}

/** What a test gets from one kind of store. All of it is cleaned up when the test ends. */
export interface TestStore {
  /** The URL of a fresh, empty namespace. */
  url(): Promise<string>;
  /** A catalog on a fresh namespace, or one more on `url`. */
  open(url?: string): Promise<Catalog>;
  /** A count of runs or rows, cut down to what the store can afford. */
  scaled(count: number): number;
}

const sqlite: StoreKind = {
  name: 'SQLite',
  effort: 1,
  async create() {
    const folder = await mkdtemp(join(tmpdir(), 'partline-test-'));
    return { url: join(folder, 'catalog.db'), remove: () => rm(folder, { recursive: true, force: true }) };
  },
};

const KINDS = [sqlite];

export function forEachStore(defineTests: (store: TestStore) => void): void {
  for (const kind of KINDS) describe(`on ${kind.name}`, () => defineTests(testStore(kind)));
}

// Vitest runs `onTestFinished` hooks last first, so a catalog is closed before its namespace goes.
function testStore(kind: StoreKind): TestStore {
  async function url(): Promise<string> {
    const namespace = await kind.create();
    onTestFinished(() => namespace.remove());
    return namespace.url;
  }

  async function open(existing?: string): Promise<Catalog> {
    const catalog = await openCatalog(existing ?? (await url()));
    onTestFinished(() => catalog.close());
    return catalog;
  }

  return { url, open, scaled: (count) => Math.ceil(count * kind.effort) };
}
