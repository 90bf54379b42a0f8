import { isListed, productOf } from '../../model/item.ts';
import type { Product } from '../../model/product.ts';
import type { Day } from '../../model/row.ts';
import type { Services } from '../services.ts';
import type { ExportOptions } from '../types.ts';
import { walk } from './walk.ts';

export async function* exportProducts(
  { store, archive }: Services,
  day: Day,
  options: ExportOptions,
): AsyncIterable<Product> {
  for await (const visits of walk(store, day, options.signal)) {
    const archived = await archive.complete(options.archived ? visits.map(({ item }) => item) : []);
    for (const { item, node, chains } of visits) {
      const product = isListed(item) ? item : archived.get(item.key);
      if (product) yield Object.assign(productOf(product), chains.answers(node));
    }
  }
}
