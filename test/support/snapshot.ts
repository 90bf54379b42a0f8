import type { Catalog, Product, Resolution } from '../../src/index.ts';
import type { DatedFeed } from './dated-feed.ts';
import { REPLAYED_ANSWERS, type ReplayedProduct, type ReplayedResolution, replay, today } from './replay.ts';
import type { Decisions } from './replay-decisions.ts';
import { byKey, keyOf } from './replay-record.ts';

/** What must not depend on the order of imports: everything but ids. */
export interface Snapshot {
  products: ReplayedProduct[];
  resolutions: ReplayedResolution[];
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function snapshotOf(catalog: Catalog, skus: readonly string[]): Promise<Snapshot> {
  const products = (await collect(catalog.export())).map(asReplayed);
  const resolutions = (await catalog.resolveMany(skus)).map(replayedAnswersIn);
  return { products, resolutions };
}

export function replayedAnswersIn({ product, ...resolution }: Resolution): ReplayedResolution {
  const answers = Object.fromEntries(REPLAYED_ANSWERS.map((name) => [name, resolution[name]]));
  return { ...answers, product: product && asReplayed(product) } as ReplayedResolution;
}

export function replayedSnapshot(
  feeds: readonly DatedFeed[],
  skus: readonly string[],
  decisions?: Decisions,
): Snapshot {
  const { products, resolve } = replay(feeds, decisions);
  return { products, resolutions: skus.map(resolve) };
}

/** Leaves out what the rules leave open, for comparing with the replay: how a non-product is spelt, and loops' order. */
export function comparable({ products, resolutions }: Snapshot): Snapshot {
  const spellings = new Set(products.map((product) => product.sku));
  const spell = (sku: string) => (spellings.has(sku) ? sku : keyOf(sku));
  const respell = (product: ReplayedProduct) => ({ ...product, latest: product.latest.map(spell) });
  return {
    products: products.map(respell),
    resolutions: resolutions.map((resolution) => ({
      ...resolution,
      sku: spell(resolution.sku),
      product: resolution.product && respell(resolution.product),
      latest: resolution.latest.map(spell),
      loops: resolution.loops.map((loop) => loop.map(spell).sort(byKey)).sort((a, b) => byKey(`${a[0]}`, `${b[0]}`)),
    })),
  };
}

/** The replay gives no ids, and of the links only those that count today. */
export function asReplayed({ id, ...product }: Product): ReplayedProduct {
  return { ...product, links: linksOn(product, today()) };
}

export function linksOn({ links }: Pick<Product, 'links'>, day: string): ReplayedProduct['links'] {
  return links
    .filter(({ link_from, link_until }) => (link_from ?? '') <= day && day <= (link_until ?? '~'))
    .map(({ link_from, link_until, ...link }) => ({ ...link, successor: keyOf(link.successor) }));
}
