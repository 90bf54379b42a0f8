import { type Item, isListed, productWith } from '../../model/item.ts';
import type { Key } from '../../model/keys.ts';
import type { Product } from '../../model/product.ts';
import type { Day } from '../../model/row.ts';
import type { Services } from '../services.ts';
import type { ExportOptions } from '../types.ts';
import { walk } from './walk.ts';

export async function* exportProducts(services: Services, day: Day, options: ExportOptions): AsyncIterable<Product> {
  for await (const visits of walk(services.store, day, options.signal)) {
    const products = await exportedAmong(
      services,
      visits.map(({ item }) => item),
      options,
    );
    for (const { item, node, chains } of visits) {
      const product = products.get(item.key);
      if (product) yield productWith(product, chains.answers(node));
    }
  }
}

/** The items that an export shows as products, archived ones with their descriptions. */
export async function exportedAmong(
  { archive }: Services,
  items: readonly Item[],
  options: ExportOptions,
): Promise<Map<Key, Item>> {
  const products = await archive.complete(options.archived ? items : []);
  for (const item of items) if (isListed(item)) products.set(item.key, item);
  return products;
}
