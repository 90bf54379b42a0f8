import { type Item, isListed, productWith } from '../../model/items/item.ts';
import type { Key } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Chains } from '../../model/links/chains.ts';
import type { Node } from '../../model/links/link-graph.ts';
import type { Day } from '../../model/rows/row.ts';
import type { ExportOptions, Product } from '../../model/schemas/index.ts';
import type { Services } from '../services.ts';
import { type Visit, walk } from './walk.ts';

export async function* exportProducts(services: Services, day: Day, options: ExportOptions): AsyncIterable<Product> {
  for await (const page of walkExport(services, day, options)) {
    for (const [{ node, chains }, product] of page) if (product) yield exportedProduct(product, node, chains);
  }
}

export function exportedProduct(item: Item, node: Node, chains: Chains): Product {
  return productWith(item, chains.day, chains.answers(node, LIMITS.exportedAnswers), chains.statedLinks(node));
}

/** Walks every item in pages. Each comes with the product that an export shows for it, if it shows one. */
export async function* walkExport(
  services: Services,
  day: Day,
  options: ExportOptions,
): AsyncIterable<[Visit, Item | undefined][]> {
  for await (const visits of walk(services.store, day, options.signal)) {
    const items = visits.map(({ item }) => item);
    const products = await exportedAmong(services, items, options);
    yield visits.map((visit) => [visit, products.get(visit.item.key)]);
  }
}

/** Picks the items that an export shows as products. Archived ones get their descriptions back from the archive. */
export async function exportedAmong(
  { archive }: Services,
  items: readonly Item[],
  options: ExportOptions,
): Promise<Map<Key, Item>> {
  const products = await archive.complete(options.archived ? items : []);
  for (const item of items) if (isListed(item)) products.set(item.key, item);
  return products;
}
