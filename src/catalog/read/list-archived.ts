import { throwIfAborted } from '../../model/errors.ts';
import { productOf } from '../../model/items/item.ts';
import type { ListedProduct } from '../../model/schemas/index.ts';
import { inListOrder, isInList } from '../../stores/list-query.ts';
import type { ListQuery } from '../../stores/store.ts';
import type { Services } from '../services.ts';

/** The archive has no indexes. This walks the stubs in key order, and for name order it has to walk them all. */
export async function listArchived(
  { store, archive }: Services,
  query: ListQuery,
  signal: AbortSignal | undefined,
): Promise<ListedProduct[]> {
  const isByKey = query.sort === 'sku';
  let first: ListedProduct[] = [];
  for await (const stubs of store.scan({ archived: true, after: isByKey ? query.after?.key : undefined })) {
    throwIfAborted(signal);
    const products = [...(await archive.complete(stubs)).values()].map((item) => productOf(item, query.day));
    first = inListOrder(first.concat(products.filter((product) => isInList(product, query))), query.sort).slice(
      0,
      query.limit,
    );
    if (isByKey && first.length === query.limit) break;
  }
  return first;
}
