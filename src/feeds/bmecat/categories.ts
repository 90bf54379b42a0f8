import { keyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { PackedMap } from '../../model/packed-map.ts';
import { type Element, keyword, text } from './element.ts';

export const GROUP_MAP = 'PRODUCT_TO_CATALOGGROUP_MAP';
export const GROUP_ELEMENTS = ['CATALOG_STRUCTURE', GROUP_MAP];

interface Group {
  id: string;
  name?: string;
}

/** Which catalog group each product is in. The map follows the products, so it takes a pass of its own. */
export class Categories {
  /** Set once all of a full catalog is read: only then does a product outside the map have no category. */
  isComplete = false;
  readonly #language: string | undefined;
  readonly #groupNumbers = new PackedMap();
  readonly #groups: Group[] = [];
  readonly #products = new PackedMap();

  constructor(language: string | undefined) {
    this.#language = language;
  }

  add(element: Element): void {
    const isGroup = element.name === 'CATALOG_STRUCTURE';
    const id = text(element, isGroup ? 'GROUP_ID' : 'CATALOG_GROUP_ID');
    if (id === undefined || id.length > LIMITS.labelLength || keyword(element, 'mode') === 'delete') return;
    const number = this.#groupNumbers.get(id) ?? this.#groups.length;
    this.#groupNumbers.add(id, number);
    // Texts are copied, since a slice would keep its whole chunk of XML in memory.
    const group = this.#groups[number] ?? { id: structuredClone(id) };
    this.#groups[number] = group;

    const value = isGroup ? text(element, 'GROUP_NAME', this.#language) : text(element, 'PROD_ID');
    if (value === undefined) return;
    if (isGroup) group.name = structuredClone(value.slice(0, LIMITS.labelLength + 1));
    else if (value.length <= LIMITS.skuLength) this.#products.add(keyOf(value), number);
  }

  /** The product's first group. Only a full catalog takes the id for a name, since an update leaves names to it. */
  of(sku: string): Group | undefined {
    const group = this.#groups[this.#products.get(keyOf(sku)) ?? -1];
    return group && this.isComplete ? { name: group.id, ...group } : group;
  }

  names(): [id: string, name: string][] {
    return this.#groups.map(({ id, name = id }) => [id, name]);
  }
}
