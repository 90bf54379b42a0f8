import type { Item } from '../../model/items/item.ts';
import { bucketOf, compareKeys, unpunctuated } from '../../model/keys.ts';
import { areTwins, sourcesOf } from '../../model/numbers/relations.ts';
import type { Problem } from '../../model/schemas/index.ts';
import type { Store } from '../../stores/store.ts';
import { NumberIndex } from './number-index.ts';

const MARKS = 2 ** 24;

/** Finds, in a walk in key order, the products of different sources whose numbers differ only in punctuation. */
export class Twins {
  readonly #store: Store;
  /** A mark for each number so far, by its hash. Only a number whose mark is set is looked up. */
  readonly #seen = new Uint8Array(MARKS);

  constructor(store: Store) {
    this.#store = store;
  }

  /** A pair is reported at its later key, and no longer once a link joins it. */
  async problemsIn(items: readonly Item[]): Promise<Map<Item, Problem>> {
    const suspects = items.filter((item) => item.view.isProduct && this.#mark(item));
    const index = new NumberIndex(this.#store);
    await index.load(suspects.map(({ key }) => key));
    const keysBefore = (item: Item): string[] =>
      index
        .holdersOf(item.key)
        .flatMap(({ role, key }) => (role === 'sku' && compareKeys(key, item.key) < 0 ? key : []));
    const earlier = new Map((await this.#store.get(suspects.flatMap(keysBefore))).map((item) => [item.key, item]));

    const problems = new Map<Item, Problem>();
    for (const item of suspects) {
      const others = keysBefore(item).flatMap((key) => earlier.get(key) ?? []);
      const twins = others.filter((other) => areTwins(item, other) && !areJoined(item, other));
      if (twins.length > 0) problems.set(item, problemOf(item, twins));
    }
    return problems;
  }

  /** True where the mark was set before. */
  #mark({ key }: Item): boolean {
    const at = bucketOf(unpunctuated(key), MARKS);
    const wasSet = this.#seen[at] === 1;
    this.#seen[at] = 1;
    return wasSet;
  }
}

/** One links to the other, or both to a third spelling. */
function areJoined(a: Item, b: Item): boolean {
  const ends = ({ key, view }: Item): string[] => [key, ...view.links.map((link) => link.key)];
  return ends(a).some((key) => ends(b).includes(key));
}

function problemOf(item: Item, twins: readonly Item[]): Problem {
  const named = [item, ...twins].map((one) => `${one.view.sku} (${sourcesOf(one).join(', ')})`);
  return {
    kind: 'punctuation',
    sku: item.view.sku as string,
    related: twins.map(({ view }) => view.sku as string),
    message: `${named.join(' and ')} differ only in punctuation. If they are one part, join them with a two-way link`,
  };
}
