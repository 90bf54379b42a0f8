// The catalog that a set of feeds must give, worked out the slow and plain way. It shares no code with the library,
// so the two can only agree by both following the rules.
import type { Product, Resolution } from '../../src/index.ts';
import type { DatedFeed } from './dated-feed.ts';
import type { Decisions } from './replay-decisions.ts';
import { ReplayGraph } from './replay-graph.ts';
import { ReplayLedger } from './replay-ledger.ts';
import type { Ranking, ReplayedLink } from './replay-links.ts';
import { BY_HAND, ReplayPart } from './replay-part.ts';
import { byKey, keyOf, readRecord } from './replay-record.ts';

/** The simulation has a clock of its own, which moves. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

export const REPLAYED_ANSWERS = [
  'sku',
  'state',
  'predecessors',
  'successors',
  'current',
  'latest',
  'available',
  'loops',
  'collision',
] as const;

/** With only the links that count today, by key. */
export type ReplayedProduct = Omit<Product, 'id' | 'links'> & { links: Omit<ReplayedLink, 'old'>[] };
export type ReplayedResolution = Pick<Resolution, (typeof REPLAYED_ANSWERS)[number]> & {
  product: ReplayedProduct | null;
};

/** The rules give a spelling to products only, so any other SKU appears as its key. */
export interface Replay {
  products: ReplayedProduct[];
  resolve(sku: string): ReplayedResolution;
  linksOn(sku: string, day: string): ReplayedProduct['links'];
  /** The day must not be before any feed's, since a catalog does not keep all of the past. */
  pricesOn(sku: string, day: string): Pick<Product, 'price' | 'currency' | 'offers'>;
  /** For each field that a source speaks of, shown or not: the feed that last said so. */
  provenance(sku: string): { field: string; feed: DatedFeed }[];
  droppedBy(sku: string): string[];
}

/**
 * Give the feeds in the order of their import: it settles a tie between two of one source, time and kind. Leave out
 * those that are undone, or were removed with their source.
 */
export function replay(feeds: readonly DatedFeed[], decisions: Decisions = {}): Replay {
  const ledger = ledgerOf(feeds, decisions);
  const now = today();
  const parts = new Map<string, ReplayPart>();
  const partOf = (key: string) => {
    if (!parts.has(key)) parts.set(key, new ReplayPart(key, now, ledger, decisions));
    return parts.get(key) as ReplayPart;
  };
  const ranking: Ranking = (key, source) => partOf(key).rankOf(source);
  const shown = new Map(ledger.keys().map((key) => [key, partOf(key).shown()]));
  const graph = new ReplayGraph(
    [...shown.keys(), ...ledger.links.named(ranking)],
    ledger.links.on(now, ranking).map(({ old, successor }) => [old, successor]),
  );
  const isProduct = (key: string) => shown.has(key);
  const isActive = (key: string) => shown.get(key)?.status === 'active';
  const spell = (key: string) => shown.get(key)?.sku ?? key;

  const linksOn = (sku: string, day: string) =>
    ledger.links.outOf(keyOf(sku), day, ranking).map(({ old, ...link }) => link);

  function collisionAhead(key: string): Resolution['collision'] {
    const offers = graph.reachable(key).flatMap((follower) => {
      const sources = partOf(follower).colliding.map(keyOf);
      const colliding = shown.get(follower)?.offers.filter(({ source }) => sources.includes(source)) ?? [];
      return colliding.map((offer) => ({ sku: spell(follower), ...offer }));
    });
    return offers.length > 0 ? offers : null;
  }

  function answers(key: string): Pick<Resolution, 'successors' | 'current' | 'latest'> {
    if (collisionAhead(key)) return { successors: [], current: [], latest: [] };
    return {
      successors: graph.successors(key, isProduct).map(spell),
      current: graph.current(key, isActive).map(spell),
      latest: graph.latest(key).map(spell),
    };
  }

  function productOf(key: string): ReplayedProduct | null {
    const fields = shown.get(key);
    return fields ? { ...fields, ...answers(key), links: linksOn(key, now) } : null;
  }

  const stockLinesOf = (key: string) =>
    Object.entries(shown.get(key)?.stock ?? {})
      .filter(([, quantity]) => quantity > 0)
      .sort(([a], [b]) => byKey(a, b))
      .map(([warehouse, quantity]) => ({ sku: spell(key), warehouse, quantity }));

  /** The part, all that follow it, and those from which two-way links lead to it. */
  function standIns(key: string): string[] {
    const older = new Set([key]);
    for (const newer of older) {
      for (const { old, successor, link_two_way } of ledger.links.on(now, ranking)) {
        if (link_two_way && successor === newer && partOf(old).colliding.length === 0) older.add(old);
      }
    }
    return [...new Set([...older, ...graph.reachable(key)])].sort(byKey);
  }

  function resolve(sku: string): ReplayedResolution {
    const key = keyOf(sku);
    const [product, collision] = [productOf(key), collisionAhead(key)];
    return {
      sku: spell(key),
      state: product?.status ?? (graph.keys.includes(key) ? 'mentioned' : 'unknown'),
      product,
      predecessors: graph.predecessors(key, isProduct).map(spell),
      ...answers(key),
      available: collision ? [] : standIns(key).flatMap(stockLinesOf),
      loops: graph.loops(key).map((loop) => loop.map(spell)),
      collision,
    };
  }

  return {
    products: graph.keys.flatMap((key) => productOf(key) ?? []),
    resolve,
    linksOn,
    pricesOn(sku, day) {
      const { price, currency, offers } = new ReplayPart(keyOf(sku), day, ledger, decisions).shown();
      return { price, currency, offers };
    },
    provenance: (sku) => [
      ...partOf(keyOf(sku)).provenance(),
      ...ledger.links
        .feedsThatStand(keyOf(sku), now)
        .flatMap((feed) => (feed === BY_HAND ? [] : { field: 'successors', feed })),
    ],
    droppedBy: (sku) => ledger.listings.droppedBy(keyOf(sku)),
  };
}

function ledgerOf(feeds: readonly DatedFeed[], { corrections = [] }: Decisions): ReplayLedger {
  const ledger = new ReplayLedger();
  for (const feed of feeds.toSorted(oldestFirst)) ledger.apply(feed);
  const relinked = corrections.filter(({ field }) => field === 'successor');
  ledger.links.apply(
    BY_HAND,
    relinked.map(({ sku, value }) => readRecord({ sku, successor: value })),
  );
  return ledger;
}

function oldestFirst(a: DatedFeed, b: DatedFeed): number {
  return Date.parse(a.asOf) - Date.parse(b.asOf) || Number(b.full) - Number(a.full) || byKey(a.source, b.source);
}
