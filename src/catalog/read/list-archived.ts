/** The archive has no indexes, so its lists and facets walk the stubs in key order. */
import { throwIfAborted } from '../../model/errors.ts';
import { productOf } from '../../model/items/item.ts';
import type { Key } from '../../model/keys.ts';
import type { Day } from '../../model/rows/row.ts';
import type { Facets, ListedProduct } from '../../model/schemas/index.ts';
import { FacetCounts } from '../../stores/facet-counts.ts';
import { inListOrder, isInList } from '../../stores/list-query.ts';
import type { ListFilters, ListQuery } from '../../stores/store.ts';
import type { Services } from '../services.ts';

/** A list by SKU ends with its page, but one by name has to read every stub. */
export async function listArchived(
  services: Services,
  query: ListQuery,
  signal: AbortSignal | undefined,
): Promise<ListedProduct[]> {
  const isByKey = query.sort === 'sku';
  let first: ListedProduct[] = [];
  for await (const products of archived(services, query.day, signal, isByKey ? query.after?.key : undefined)) {
    first = inListOrder(first.concat(products.filter((product) => isInList(product, query))), query.sort).slice(
      0,
      query.limit,
    );
    if (isByKey && first.length === query.limit) break;
  }
  return first;
}

export async function facetsOfArchived(
  services: Services,
  query: ListFilters & { day: Day },
  signal: AbortSignal | undefined,
): Promise<Facets> {
  const counts = new FacetCounts(query);
  for await (const products of archived(services, query.day, signal)) for (const one of products) counts.add(one);
  return counts.facets();
}

async function* archived(
  { store, archive }: Services,
  day: Day,
  signal: AbortSignal | undefined,
  after?: Key,
): AsyncIterable<ListedProduct[]> {
  for await (const stubs of store.scan({ archived: true, after })) {
    throwIfAborted(signal);
    yield [...(await archive.complete(stubs)).values()].map((item) => productOf(item, day));
  }
}
