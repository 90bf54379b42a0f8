import type { Catalog } from '../../src/index.ts';
import type { PlainRecord } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';

/** Records for P0, P1 and so on, all with the same fields. */
export function parts(count: number, fields: PlainRecord = {}, prefix = 'P'): PlainRecord[] {
  return Array.from({ length: count }, (_, n) => ({ sku: `${prefix}${n}`, ...fields }));
}

export const exported = (catalog: Catalog) => collect(catalog.export({ archived: true }));

export const productOf = async (catalog: Catalog, sku: string) => (await catalog.resolve(sku)).product;

export const statesOf = async (catalog: Catalog) => (await catalog.feeds()).map(({ state }) => state);

/** How many products have each price. */
export async function priceCounts(catalog: Catalog): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  for (const { price } of await exported(catalog)) counts[String(price)] = (counts[String(price)] ?? 0) + 1;
  return counts;
}
