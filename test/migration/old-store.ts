/** Fresh copies of the stores that earlier releases wrote, and what they answered for them. */
import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { type Catalog, type OpenOptions, openCatalog, type Product } from '../../src/index.ts';
import type { StoreKind } from '../support/store-kinds.ts';
import type { TestStore } from '../support/stores.ts';
import type { Answers } from './answers.ts';
import { ARCHIVE_PLACE, answersPath, dumpPath, loadDump, type OldFormat } from './dumps.ts';

export function oldAnswers<T>(format: OldFormat): T {
  const lines = readFileSync(answersPath(format), 'utf8').trimEnd().split('\n');
  return Object.fromEntries(lines.map((line) => JSON.parse(line))) as T;
}

export const OLD_ANSWERS = oldAnswers<Answers>(1);

/** Format 1's export, with other values for some products. */
export function oldExportBut(changed: Record<string, Partial<Product>> = {}): Product[] {
  return OLD_ANSWERS.export.map((product) => ({ ...product, ...changed[product.sku] }));
}

export interface OldStore {
  url: string;
  /** The other store, which holds one of the two archived products. */
  archive: string;
}

export async function loadOldStore(
  kind: StoreKind,
  { url, archive }: OldStore,
  format: OldFormat = 1,
): Promise<OldStore> {
  const dumpOf = (role: 'catalog' | 'archive') => readFileSync(dumpPath(format, kind, role), 'utf8');
  // Only a file's place is remembered whole. A server's needs a credential, so tests pass that.
  await loadDump(kind, url, dumpOf('catalog').replaceAll(ARCHIVE_PLACE, kind.software ? 'a server' : archive));
  await loadDump(kind, archive, dumpOf('archive'));
  return { url, archive };
}

export async function oldStore(store: TestStore, format: OldFormat = 1): Promise<OldStore> {
  return loadOldStore(store.kind, { url: await store.url(), archive: await store.url() }, format);
}

export async function openOld({ url, archive }: OldStore, options: OpenOptions = {}): Promise<Catalog> {
  const catalog = await openCatalog(url, { archive, ...options });
  onTestFinished(() => catalog.close());
  return catalog;
}

export async function migrated(store: TestStore, format: OldFormat = 1): Promise<Catalog> {
  return openOld(await oldStore(store, format));
}
