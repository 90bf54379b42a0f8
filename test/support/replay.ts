// The catalog that a set of feeds must give, worked out the slow and plain way. It shares no code with the library,
// so the two can only agree by both following the rules.
import type { Product, Resolution } from '../../src/index.ts';
import type { DatedFeed } from './dated-feed.ts';
import { ReplayGraph } from './replay-graph.ts';
import { ReplayLedger } from './replay-ledger.ts';
import type { ReplayedLink } from './replay-links.ts';
import { byKey, keyOf } from './replay-record.ts';

export const TODAY = new Date().toISOString().slice(0, 10);

/** With only the links that count today, by key. */
export type ReplayedProduct = Omit<Product, 'id' | 'links'> & { links: Omit<ReplayedLink, 'old'>[] };
export type ReplayedResolution = Omit<Resolution, 'product' | 'via' | 'kit' | 'suggestions'> & {
  product: ReplayedProduct | null;
};

/** The rules give a spelling to products only, so any other SKU appears as its key. */
export interface Replay {
  products: ReplayedProduct[];
  resolve(sku: string): ReplayedResolution;
  linksOn(sku: string, day: string): ReplayedProduct['links'];
  /** For each field that a source speaks of, shown or not: the feed that last said so. */
  provenance(sku: string): { field: string; feed: DatedFeed }[];
  droppedBy(sku: string): string[];
}

/** Give the feeds in the order of their import: it settles a tie between two of one source, time and kind. */
export function replay(feeds: readonly DatedFeed[]): Replay {
  const ledger = new ReplayLedger();
  for (const feed of feeds.toSorted(oldestFirst)) ledger.apply(feed);

  const links = ledger.links.on(TODAY);
  const graph = new ReplayGraph(
    [...ledger.products.keys(), ...ledger.links.named()],
    links.map(({ old, successor }) => [old, successor]),
  );
  const isProduct = (key: string) => ledger.products.has(key);
  const isActive = (key: string) => isProduct(key) && fieldsOf(ledger, key).status === 'active';
  const spell = (key: string) => ledger.products.get(key) ?? key;

  const linksOn = (sku: string, day: string) => ledger.links.outOf(keyOf(sku), day).map(({ old, ...link }) => link);

  const answers = (key: string) => ({
    successors: graph.successors(key, isProduct).map(spell),
    current: graph.current(key, isActive).map(spell),
    latest: graph.latest(key).map(spell),
  });
  const productOf = (key: string): ReplayedProduct => ({
    sku: spell(key),
    ...fieldsOf(ledger, key),
    ...answers(key),
    links: linksOn(key, TODAY),
  });

  function resolve(sku: string): ReplayedResolution {
    const key = keyOf(sku);
    const product = isProduct(key) ? productOf(key) : null;
    return {
      sku: spell(key),
      state: product?.status ?? (graph.keys.includes(key) ? 'mentioned' : 'unknown'),
      product,
      predecessors: graph.predecessors(key, isProduct).map(spell),
      ...answers(key),
      available: graph.reachable(key).flatMap((follower) =>
        stockOf(ledger, follower)
          .filter(([, quantity]) => quantity > 0)
          .map(([warehouse, quantity]) => ({ sku: spell(follower), warehouse, quantity })),
      ),
      loops: graph.loops(key).map((loop) => loop.map(spell)),
    };
  }

  return {
    products: graph.keys.filter(isProduct).map(productOf),
    resolve,
    linksOn,
    provenance: (sku) => [
      ...ledger.about(keyOf(sku)),
      ...ledger.links.feedsThatStand(keyOf(sku), TODAY).map((feed) => ({ field: 'successors', feed })),
    ],
    droppedBy: (sku) => ledger.droppedBy(keyOf(sku)),
  };
}

function oldestFirst(a: DatedFeed, b: DatedFeed): number {
  return Date.parse(a.asOf) - Date.parse(b.asOf) || Number(b.full) - Number(a.full) || byKey(a.source, b.source);
}

function fieldsOf(
  ledger: ReplayLedger,
  key: string,
): Omit<ReplayedProduct, 'sku' | 'successors' | 'current' | 'latest' | 'links'> {
  const text = (field: string, source?: string) => (ledger.newest(key, field, source)?.value ?? null) as string | null;
  const attributes = ledger.shown(key, 'attribute:');
  return {
    name: text('name'),
    category: text('category'),
    type: text('type'),
    price: text('price'),
    currency: text('currency', ledger.newest(key, 'price')?.feed.source),
    status: text('status') === 'discontinued' || ledger.isDropped(key) ? 'discontinued' : 'active',
    archived: false,
    stock: Object.fromEntries(stockOf(ledger, key)),
    attributes: Object.fromEntries(attributes.map(({ field, value }) => [field.replace('attribute:', ''), `${value}`])),
  };
}

function stockOf(ledger: ReplayLedger, key: string): [warehouse: string, quantity: number][] {
  return ledger
    .shown(key, 'stock:')
    .map(({ warehouse, value }): [string, number] => [warehouse as string, value as number])
    .sort(([a], [b]) => byKey(a, b));
}
