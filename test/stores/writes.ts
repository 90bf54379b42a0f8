// Items made by hand, so that the contract is tested without the catalog's rules.
import { expect } from 'vitest';
import type { Facts, Value } from '../../src/model/items/facts.ts';
import { absentItem, type Item, withFacts } from '../../src/model/items/item.ts';
import { encodeFacts } from '../../src/model/items/item-codec.ts';
import { byKey, keyOf, nameKeyOf } from '../../src/model/keys.ts';
import type { ListQuery, Store, Write } from '../../src/stores/store.ts';
import { collect } from '../support/snapshot.ts';
import type { TestStore } from '../support/stores.ts';

export interface Sketch {
  sku: string;
  /** It is no product, whatever else is said of it. */
  mentioned?: boolean;
  name?: string;
  category?: string;
  type?: string;
  status?: string;
  stock?: Record<string, number>;
  to?: string[];
  /** The first day on which its links count. */
  from?: string;
  /** It is the stub of an archived product. */
  archived?: boolean;
}

let lastId = 2 ** 40;

function factsOf({ sku, mentioned, stock = {}, to = [], from, archived, ...fields }: Sketch): Facts {
  const feed = 'a';
  const values: Record<string, Value> = { ...fields, ...(!mentioned && { sku }) };
  for (const [warehouse, quantity] of Object.entries(stock)) values[`#${keyOf(warehouse)}`] = [warehouse, quantity];
  const terms = from === undefined ? undefined : { from };
  const links = to.map((successor) => ({ feed, to: successor, terms }));
  const statements = Object.keys(values).length === 0 ? [] : [{ feed, values }];
  return {
    contributions: [{ source: 'acme', statements, links, spelling: undefined, rebuiltAt: 0 }],
    ...(archived && { archived: { shelf: 'here', revision: 1 } }),
  };
}

export function writeOf(sketch: Sketch, previous: Item | null = null): Write {
  const revised = withFacts(previous ?? absentItem(keyOf(sketch.sku)), factsOf(sketch));
  const id = sketch.mentioned ? null : (previous?.id ?? ++lastId);
  return { item: { ...revised, id, revision: revised.revision + 1 }, text: encodeFacts(revised.facts), previous };
}

/** The same facts, as if the product had been undone and made again in between. */
export function underNewId(previous: Item): Write {
  const item = { ...previous, id: ++lastId, revision: previous.revision + 7 };
  return { item, text: encodeFacts(item.facts), previous };
}

export const inKeyOrder = (writes: Write[]) => writes.toSorted((a, b) => byKey(a.item, b.item));
export const keysOf = (items: Item[]) => items.map(({ key }) => key);
export const scanAll = async (store: Store, filter = {}) => (await collect(store.scan(filter))).flat();

/** The SKUs of a list, read a page at a time. */
export async function allPages(store: Store, query: ListQuery): Promise<string[]> {
  const page = await store.list(query);
  expect(page.length).toBeLessThanOrEqual(query.limit);
  const last = page[query.limit - 1];
  const after = last && { key: keyOf(last.sku), nameKey: nameKeyOf(last.name) };
  return [...page.map(({ sku }) => sku), ...(after ? await allPages(store, { ...query, after }) : [])];
}

/** Writes the sketches over whatever is stored, and gives the items in key order. */
export async function putAll(store: Store, sketches: Sketch[]): Promise<Item[]> {
  const stored = new Map((await store.get(sketches.map(({ sku }) => keyOf(sku)))).map((item) => [item.key, item]));
  const writes = inKeyOrder(sketches.map((sketch) => writeOf(sketch, stored.get(keyOf(sketch.sku)))));
  const losers = await store.put(writes);
  if (losers.length > 0) throw new Error(`Writes that had no rival lost: ${losers.slice(0, 10).join(', ')}`);
  return writes.map(({ item }) => item);
}

export async function storeWith(kind: TestStore, sketches: Sketch[] = []): Promise<Store> {
  const store = await kind.openRaw();
  await store.create();
  if (sketches.length > 0) await putAll(store, sketches);
  return store;
}

/** Stores on one new namespace, each with connections of its own. */
export async function rivals(kind: TestStore, count: number): Promise<Store[]> {
  const url = await kind.url();
  const stores = await Promise.all(Array.from({ length: count }, () => kind.openRaw(url)));
  await stores[0].create();
  return stores;
}
