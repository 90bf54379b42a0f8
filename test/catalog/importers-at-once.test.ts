import { expect, test } from 'vitest';
import { delta, full, importFeed } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

forEachStore((store) => {
  async function twoCatalogs() {
    const url = await store.url();
    return Promise.all([store.open(url), store.open(url)]);
  }

  test('two importers add the same products in opposite orders: each exists once, with an id of its own', async () => {
    const [one, other] = await twoCatalogs();
    const skus = Array.from({ length: store.scaled(3000) }, (_, n) => `K${n}`);
    const [named, priced] = await Promise.all([
      importFeed(
        one,
        delta(
          1,
          skus.map((sku) => ({ sku, name: 'Bolt' })),
        ),
      ),
      importFeed(
        other,
        delta(
          2,
          skus.toReversed().map((sku) => ({ sku, price: 2 })),
        ),
      ),
    ]);

    const products = await collect(one.export());
    expect(products).toMatchObject(skus.map(() => ({ name: 'Bolt', price: '2' })));
    expect(new Set(products.map(({ id }) => id)).size).toBe(skus.length);
    expect(named.created + priced.created).toBe(skus.length);
  });

  test('two importers bring the two ends of a chain', async () => {
    const [one, other] = await twoCatalogs();
    await Promise.all([
      importFeed(one, delta(1, [{ sku: 'A', chain: 'A <- B <- C' }])),
      importFeed(other, delta(2, [{ sku: 'C', chain: 'A <- B <- C' }])),
    ]);
    expect(await one.resolveMany(['A', 'C'])).toMatchObject([{ successors: ['C'] }, { predecessors: ['A'] }]);
  });

  test('the same feed, started twice at once, is one feed', async () => {
    const catalogs = await twoCatalogs();
    const feed = full(1, [{ sku: 'A' }, { sku: 'B' }]);
    const [first, second] = await Promise.all(catalogs.map((catalog) => importFeed(catalog, feed)));
    expect(first?.feed).toBe(second?.feed);
    expect(await catalogs[0].stats()).toMatchObject({ active: 2, feeds: 1 });
  });
});
