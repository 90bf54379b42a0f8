import { LAST_DAY } from '../../model/days.ts';
import { isListed, productOf, stateOf } from '../../model/items/item.ts';
import { offersOf } from '../../model/items/offers.ts';
import type { Key } from '../../model/keys.ts';
import type { Facets } from '../../model/schemas/index.ts';
import { FacetCounts, NameCounts } from '../facet-counts.ts';
import type { ListFilters, Totals } from '../store.ts';
import { bytesOf } from './entity.ts';
import { itemEntities, itemOf } from './items.ts';
import type { AzureTables } from './table.ts';

/** The service counts nothing, so this reads every item. */
export async function totals({ items }: AzureTables): Promise<Totals> {
  const states = { active: 0, discontinued: 0, archived: 0, mentioned: 0 };
  const counts = new FacetCounts({});
  const [products, linked] = [new Set<Key>(), new Set<Key>()];
  let links = 0;
  for await (const page of itemEntities(items)) {
    for (const item of page.map(itemOf)) {
      const { view } = item;
      links += view.links.length;
      for (const { key } of view.links) linked.add(key).add(item.key);
      if (!view.isProduct) continue;
      products.add(item.key);
      states[stateOf(item)]++;
      if (isListed(item)) counts.add(productOf(item, LAST_DAY));
    }
  }
  for (const key of linked) if (!products.has(key)) states.mentioned++;
  return { states, links, ...counts.facets() };
}

export async function facets({ items }: AzureTables, filters: ListFilters): Promise<Facets> {
  const counts = new FacetCounts(filters);
  for await (const page of itemEntities(items)) {
    for (const item of page.map(itemOf).filter(isListed)) counts.add(productOf(item, LAST_DAY));
  }
  return counts.facets();
}

export async function warehouses({ items }: AzureTables): Promise<string[]> {
  const counts = new NameCounts();
  for await (const page of itemEntities(items)) {
    for (const item of page.map(itemOf)) for (const { name } of item.view.stock) counts.add(name, item.key);
  }
  return counts.all().map(({ name }) => name);
}

export async function countOffers({ items }: AzureTables): Promise<Map<Key, number>> {
  const counts = new Map<Key, number>();
  for await (const page of itemEntities(items)) {
    for (const item of page.map(itemOf).filter(isListed)) {
      for (const { source } of offersOf(item)) counts.set(source, (counts.get(source) ?? 0) + 1);
    }
  }
  return counts;
}

export async function measure(tables: AzureTables): Promise<{ entities: number; bytes: number }> {
  const size = { entities: 0, bytes: 0 };
  for (const table of [tables.items, tables.index, tables.records, tables.archive]) {
    for await (const page of table.pages(null)) {
      size.entities += page.length;
      for (const entity of page) size.bytes += bytesOf(entity);
    }
  }
  return size;
}
