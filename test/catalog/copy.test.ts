import { expect, test } from 'vitest';
import { forEachStore } from '../support/stores.ts';

async function exported(catalog) {
  const products = [];
  for await (const product of catalog.export()) products.push(product);
  return products;
}

forEachStore((store) => {
  async function filled() {
    const catalog = await store.open(':memory:');
    const full = { source: 'acme', full: true, asOf: '2025-02-01' };
    await catalog.importRecords(
      [
        { sku: 'A', price: '9', chain: 'A <- B <- C' },
        { sku: 'C', quantity: 2 },
      ],
      full,
    );
    await catalog.ids.sequence('invoice', { block: 10, prefetch: false }).next();
    return catalog;
  }

  test('a copy has the same products, feeds and sequences, and ranks later feeds as the original would', async () => {
    const [original, url] = [await filled(), await store.url()];
    expect(await original.copy(url)).toMatchObject({ products: 2, feeds: 1, sequences: 3 });

    const copy = await store.open(url);
    expect(await exported(copy)).toEqual(await exported(original));
    expect(await copy.feeds()).toEqual(await original.feeds());
    expect(await copy.ids.sequence('invoice', { prefetch: false }).next()).toBe(11);

    await copy.importRecords(
      [
        { sku: 'A', price: '7' },
        { sku: 'Z', price: '1' },
      ],
      { source: 'acme', asOf: '2025-01-01' },
    );
    expect(await exported(copy)).toMatchObject([
      { price: '9' },
      { sku: 'C' },
      { sku: 'Z', id: 3, status: 'discontinued' },
    ]);
    expect((await copy.check()).ok).toBe(true);
  });

  test('a store that holds a catalog is refused as a target, and keeps it', async () => {
    const url = await store.url();
    const other = await store.open(url);
    await other.importRecords([{ sku: 'X' }]);
    await expect((await filled()).copy(url)).rejects.toMatchObject({ code: 'STORE_NOT_EMPTY' });
    expect(await exported(await store.open(url))).toMatchObject([{ sku: 'X' }]);
  });

  test('half a copy cannot be used, and running it again completes it', async () => {
    const [original, url] = [await filled(), await store.url()];
    const onProgress = () => {
      throw new Error('killed');
    };
    await expect(original.copy(url, { onProgress })).rejects.toThrow('killed');
    await expect(store.open(url)).rejects.toThrow(/copy .* is not finished/);

    await original.importRecords([{ sku: 'A', name: 'Pump' }]);
    await original.copy(url);
    expect(await exported(await store.open(url))).toEqual(await exported(original));
  });
});
