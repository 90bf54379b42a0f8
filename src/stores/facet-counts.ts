/** Counts facets where no database does. */
import { byKey, compareKeys, type Key, keyOf } from '../model/keys.ts';
import type { Facet, Facets, ListedProduct } from '../model/schemas/index.ts';
import { passes } from './list-query.ts';
import type { ListFilters } from './store.ts';

export class FacetCounts {
  readonly #filters: ListFilters;
  readonly #names = { category: new NameCounts(), type: new NameCounts(), warehouse: new NameCounts() };

  constructor(filters: ListFilters) {
    this.#filters = filters;
  }

  add(product: ListedProduct): void {
    const count = (filter: 'category' | 'type' | 'warehouse', names: (string | null)[]): void => {
      if (!passes(product, { ...this.#filters, [filter]: undefined })) return;
      for (const name of names) if (name !== null) this.#names[filter].add(name, keyOf(product.sku));
    };
    const stocked = Object.entries(product.stock).flatMap(([name, quantity]) => (quantity > 0 ? name : []));
    count('category', [product.category]);
    count('type', [product.type]);
    count('warehouse', stocked);
  }

  facets(): Facets {
    const { category, type, warehouse } = this.#names;
    return { categories: category.all(), types: type.all(), warehouses: warehouse.all() };
  }
}

/** Counts the products of each name, which is spelled as the first of them in key order spells it. */
export class NameCounts {
  readonly #facets = new Map<Key, Facet & { key: Key; firstSku: Key }>();

  add(name: string, sku: Key): void {
    const key = keyOf(name);
    const facet = this.#facets.get(key) ?? { key, name, products: 0, firstSku: sku };
    if (compareKeys(sku, facet.firstSku) < 0) Object.assign(facet, { name, firstSku: sku });
    facet.products++;
    this.#facets.set(key, facet);
  }

  all(): Facet[] {
    return [...this.#facets.values()].sort(byKey).map(({ name, products }) => ({ name, products }));
  }
}
