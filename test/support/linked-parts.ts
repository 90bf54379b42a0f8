import { expect, onTestFinished } from 'vitest';
import { type Catalog, openCatalog } from '../../src/index.ts';
import type { PlainRecord } from './dated-feed.ts';

export const stocked = (stock: Record<string, number>): PlainRecord[] =>
  Object.entries(stock).map(([sku, quantity]) => ({ sku, quantity }));

export const link = (predecessor: string | string[], successor: string | string[], terms = {}): PlainRecord => ({
  predecessor,
  successor,
  ...terms,
});

export const kit = (predecessor: string, successor: string, link_quantity = 1): PlainRecord =>
  link(predecessor, successor, { link_kind: 'and', link_quantity });

/** In memory, for rules that no store has a part in. */
export async function catalogOf(records: PlainRecord[]): Promise<Catalog> {
  const catalog = await openCatalog(':memory:');
  onTestFinished(() => catalog.close());
  expect((await catalog.importRecords(records)).rejections).toEqual([]);
  return catalog;
}
