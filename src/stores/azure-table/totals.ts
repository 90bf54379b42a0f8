import { type Item, isListed, stateOf } from '../../model/items/item.ts';
import { offersOf } from '../../model/items/offers.ts';
import { byKey, compareKeys, type Key, keyOf } from '../../model/keys.ts';
import type { Facet } from '../../model/schemas/index.ts';
import type { Totals } from '../store.ts';
import { bytesOf } from './entity.ts';
import { itemEntities, itemOf } from './items.ts';
import type { AzureTables } from './table.ts';

/** The service counts nothing, so this reads every item. */
export async function totals({ items }: AzureTables): Promise<Totals> {
  const states = { active: 0, discontinued: 0, archived: 0, mentioned: 0 };
  const facets = { categories: new Facets(), types: new Facets(), warehouses: new Facets() };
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
      if (!isListed(item)) continue;
      facets.categories.count(view.category, item);
      facets.types.count(view.type, item);
      for (const { name, value } of view.stock) if (value > 0) facets.warehouses.count(name, item);
    }
  }
  for (const key of linked) if (!products.has(key)) states.mentioned++;
  return {
    states,
    links,
    categories: facets.categories.all(),
    types: facets.types.all(),
    warehouses: facets.warehouses.all(),
  };
}

export async function warehouses({ items }: AzureTables): Promise<string[]> {
  const facets = new Facets();
  for await (const page of itemEntities(items)) {
    for (const item of page.map(itemOf)) for (const { name } of item.view.stock) facets.count(name, item);
  }
  return facets.all().map(({ name }) => name);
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

class Facets {
  readonly #facets = new Map<Key, Facet & { key: Key; firstSku: Key }>();

  count(name: string | null, item: Item): void {
    if (name === null) return;
    const key = keyOf(name);
    const facet = this.#facets.get(key) ?? { key, name, products: 0, firstSku: item.key };
    if (compareKeys(item.key, facet.firstSku) < 0) Object.assign(facet, { name, firstSku: item.key });
    facet.products++;
    this.#facets.set(key, facet);
  }

  all(): Facet[] {
    return [...this.#facets.values()].sort(byKey).map(({ name, products }) => ({ name, products }));
  }
}
