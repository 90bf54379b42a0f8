/** Fresh copies of the stores that the release with format 1 wrote, and what it answered for them. */
import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { type Catalog, type OpenOptions, openCatalog, type Product } from '../../src/index.ts';
import type { StoreKind } from '../support/store-kinds.ts';
import type { TestStore } from '../support/stores.ts';
import type { Answers } from './answers.ts';
import { ARCHIVE_PLACE, dumpPath, loadDump } from './dumps.ts';

const answerLines = readFileSync(new URL('fixtures/answers.jsonl', import.meta.url), 'utf8');
export const OLD_ANSWERS = Object.fromEntries(
  answerLines
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line)),
) as Answers;

/** Format 1's export, with other values for some products. */
export function oldExportBut(changed: Record<string, Partial<Product>> = {}): Product[] {
  return OLD_ANSWERS.export.map((product) => ({ ...product, ...changed[product.sku] }));
}

export interface OldStore {
  url: string;
  /** The other store, which holds one of the two archived products. */
  archive: string;
}

export async function loadOldStore(kind: StoreKind, { url, archive }: OldStore): Promise<OldStore> {
  const dumpOf = (role: 'catalog' | 'archive') => readFileSync(dumpPath(kind, role), 'utf8');
  // Only a file's place is remembered whole. A server's needs a credential, so tests pass that.
  await loadDump(kind, url, dumpOf('catalog').replaceAll(ARCHIVE_PLACE, kind.software ? 'a server' : archive));
  await loadDump(kind, archive, dumpOf('archive'));
  return { url, archive };
}

export async function oldStore(store: TestStore): Promise<OldStore> {
  return loadOldStore(store.kind, { url: await store.url(), archive: await store.url() });
}

export async function openOld({ url, archive }: OldStore, options: OpenOptions = {}): Promise<Catalog> {
  const catalog = await openCatalog(url, { archive, ...options });
  onTestFinished(() => catalog.close());
  return catalog;
}

export async function migrated(store: TestStore): Promise<Catalog> {
  return openOld(await oldStore(store));
}
