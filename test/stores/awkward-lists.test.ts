import { expect, test } from 'vitest';
import { keyOf } from '../../src/model/keys.ts';
import { LIMITS } from '../../src/model/limits.ts';
import type { ListQuery } from '../../src/stores/store.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { allPages, keysOf, putAll, type Sketch, scanAll, storeWith } from './writes.ts';

/** What keys, URLs, filters and batches give a meaning to, and the neighbours of every letter and digit. */
const SIGNS = [...'/\\#?%\'"!&+,-.09:@[`az{~ \t\u0001\u001f\u007f\u0085\u009f\u2028\u2029é\uFF5E🔧', '%2f', '~~', '$&'];

const byBytes = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** The documented rule, for names that are already trimmed and in lower case: the first 60 characters, then the SKU. */
function inOrder(products: Sketch[], sort: ListQuery['sort']): string[] {
  const nameOf = ({ name }: Sketch) => (sort === 'name' ? [...(name ?? '')].slice(0, 60).join('') : '');
  return products.toSorted((a, b) => byBytes(nameOf(a), nameOf(b)) || byBytes(a.sku, b.sku)).map(({ sku }) => sku);
}

/** One list from each index. */
const listsOf = (label: string): Omit<ListQuery, 'limit'>[] => [
  { sort: 'sku', category: label },
  { sort: 'name', category: label },
  { sort: 'sku', category: label, warehouse: label },
  { sort: 'sku', warehouse: label },
  { sort: 'sku', warehouse: label, type: label },
];

const labelled = (label: string) => ({ category: label, type: label, stock: { [label]: 1 } });

forEachStore((kind) => {
  async function expectOrder(products: Sketch[], label: string, limit: number) {
    const store = await storeWith(kind, products);
    for (const query of [{ sort: 'sku' }, { sort: 'name' }, ...listsOf(label)] as const) {
      expect(await allPages(store, { ...query, limit }), JSON.stringify(query)).toEqual(inOrder(products, query.sort));
    }
    const keys = inOrder(products, 'sku');
    expect(keysOf(await scanAll(store, { after: keys[20] }))).toEqual(keys.slice(21));
    expect((await collect(store.audit(false))).flat()).toEqual([]);
  }

  test('SKUs and names are paged in the order of their bytes, whatever signs they hold', async () => {
    const label = `a${SIGNS.join('')}b`;
    const texts = ['a', ...SIGNS.map((sign) => `a${sign}b`)];
    const products = texts.map((sku, n) => ({ sku, name: texts[(n * 7) % 23], ...labelled(label) }));
    await expectOrder(products, label, 9);
  });

  test('so are those that differ only at the end of a long start', async () => {
    const label = '中'.repeat(LIMITS.labelLength);
    // Table storage cuts a row key after 36 such letters. More of them tie there than one request brings.
    const lengths = [35, 36, 37, ...Array(6).fill(LIMITS.skuLength - 3)];
    const products = Array.from({ length: 150 }, (_, n) => ({
      sku: `${'中'.repeat(lengths[n % lengths.length])}${n}`,
      name: `${'é'.repeat([10, 36, 58, 70][n % 4])}${n % 7}`,
      ...labelled(label),
    }));
    await expectOrder(products, label, 40);
  });

  test('names are compared without case, padding or accents, and only by their first 60 characters', async () => {
    const inNameOrder = [
      ['n', undefined],
      ['m', '  axle'],
      ['l', 'Belt'],
      ['f', 'éa'],
      ['e', 'E\u0301b'],
      ['j', 'oil filter'],
      ['k', 'Oil   pump'],
      ['i', `${'x'.repeat(59)}a`],
      ['g', `${'x'.repeat(59)}bz`],
      ['h', `${'x'.repeat(59)}ba`],
      ['d', '\uFF5E'],
      ['c', '🔧'],
    ] as const;
    const store = await storeWith(
      kind,
      inNameOrder.map(([sku, name]) => ({ sku, ...(name && { name }) })),
    );
    expect(await allPages(store, { sort: 'name', limit: 5 })).toEqual(inNameOrder.map(([sku]) => sku));
  });

  test('a category, type or warehouse lists only its own, whatever signs it holds', async () => {
    const long = '中'.repeat(LIMITS.labelLength - 1);
    const labels = ['a', `${long}a`, `${long}b`, ...[...'/\\#?%\'"!\t\u2028🔧', '%2f'].map((sign) => `a${sign}0`)];
    const store = await storeWith(
      kind,
      labels.map((label, n) => ({ sku: `p${n}`, ...labelled(label) })),
    );
    for (const [n, label] of labels.entries()) {
      for (const query of listsOf(keyOf(label))) {
        expect(await store.list({ ...query, limit: 5 })).toMatchObject([{ sku: `p${n}`, ...labelled(label) }]);
      }
    }
  });

  test('a product in 120 warehouses is listed in each, and leaves each', async () => {
    const warehouses = Array.from({ length: 120 }, (_, n) => `w${n}`);
    const store = await storeWith(kind);
    for (const [category, stocked] of [
      ['cooling', warehouses],
      ['brakes', ['w7']],
    ] as const) {
      const stock = Object.fromEntries(stocked.map((warehouse) => [warehouse, 1]));
      await putAll(store, [{ sku: 'a', category, type: 'kit', stock }]);
      for (const warehouse of ['w0', 'w7', 'w99', 'w119']) {
        for (const filter of [{}, { type: 'kit' }, { category }]) {
          const listed = await store.list({ sort: 'sku', warehouse, ...filter, limit: 5 });
          expect(listed.map((product) => product.stock)).toEqual(warehouse in stock ? [stock] : []);
        }
      }
      expect((await collect(store.audit(false))).flat()).toEqual([]);
    }
  });
});
