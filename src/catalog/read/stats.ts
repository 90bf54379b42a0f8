import { keyOf } from '../../model/keys.ts';
import type { Services } from '../services.ts';
import type { Stats } from '../types.ts';

export async function stats({ store, feeds }: Services): Promise<Stats> {
  const { states, links, categories, types, warehouses } = await store.tally();
  const history = await feeds.all();
  return {
    products: states.active + states.discontinued,
    ...states,
    links,
    categories: categories.length,
    types: types.length,
    warehouses: warehouses.length,
    sources: new Set(history.map(({ source }) => keyOf(source))).size,
    feeds: history.length,
  };
}
