import { expect, test } from 'vitest';
import { encodeFacts } from '../../src/model/items/item-codec.ts';
import { byKey } from '../../src/model/keys.ts';
import { LIMITS } from '../../src/model/limits.ts';
import { keyIn, wholeNumber } from '../../src/model/search/tags.ts';
import type { Store } from '../../src/stores/store.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { inKeyOrder, keysOf, putAll, rivals, type Sketch, scanAll, storeWith, underNewId, writeOf } from './writes.ts';

/** Pairs that some collation takes for equal, and whatever means something in a statement or a bulk load. */
const AWKWARD = [
  ...[
    'a',
    'a b',
    'a  b',
    'a\tb',
    'a\nb',
    'ab',
    'a-b',
    'e',
    'é',
    'ss',
    'ß',
    'z',
    '～',
    '🔧',
    '🔩',
    '42',
    '042',
    '4.2e1',
  ],
  ...["a'", "a''", 'a"', 'a\\', 'a\\\\', "\\'", '\\n', '\\.', '?', '??', '$1', ':a', 'a%', 'a_', 'a,b', '{a}', 'null'],
  ...['a/b', 'a#b', 'a\u2028b', '__proto__', '中'.repeat(LIMITS.skuLength), 'İ'.repeat(LIMITS.skuLength)],
];

const numbered = (count: number, fields = {}) => Array.from({ length: count }, (_, n) => ({ sku: `p${n}`, ...fields }));

forEachStore((kind) => {
  test('get gives back what was put, and leaves out what is absent', async () => {
    const store = await storeWith(kind);
    const items = await putAll(store, [
      { sku: 'A', name: 'Pump', stock: { Lyon: 2.5 }, to: ['B'] },
      { sku: 'B', mentioned: true, to: ['C'] },
    ]);
    expect((await store.get(['b', 'nothing', 'a'])).sort(byKey)).toEqual(items);
    expect(await store.get([])).toEqual([]);
    expect(await store.get(['A', 'a '])).toEqual([]);
  });

  test('put is compare-and-swap, item by item', async () => {
    const store = await storeWith(kind);
    const [fresh, stale, taken] = await putAll(store, [{ sku: 'fresh' }, { sku: 'stale' }, { sku: 'taken' }]);
    const [newer] = await putAll(store, [{ sku: 'stale', name: 'Newer' }]);
    const lost = { category: 'Lost', stock: { Lost: 1 }, to: ['lost'] };
    const writes = [
      writeOf({ sku: 'fresh', name: 'Won' }, fresh),
      writeOf({ sku: 'ghost', ...lost }, writeOf({ sku: 'ghost' }).item),
      writeOf({ sku: 'new' }),
      writeOf({ sku: 'stale', ...lost }, stale),
      writeOf({ sku: 'taken', ...lost }),
    ];
    expect((await store.put(writes)).sort()).toEqual(['ghost', 'stale', 'taken']);
    expect(await scanAll(store)).toEqual([writes[0].item, writes[2].item, newer, taken]);
    expect(await store.totals()).toMatchObject({ links: 0, categories: [], warehouses: [] });
  });

  test('one write that loses takes none of its neighbours with it', async () => {
    const store = await storeWith(kind, [{ sku: 'p7' }]);
    expect(await store.put(inKeyOrder(numbered(100).map((sketch) => writeOf(sketch))))).toEqual(['p7']);
    expect(await scanAll(store)).toHaveLength(100);
  });

  test('of writers that race for the same items, exactly one wins each', async () => {
    const stores = await rivals(kind, 4);
    const skus = numbered(60).map(({ sku }) => sku);
    for (const revision of [1, 2, 3]) {
      const before = new Map((await stores[0].get(skus)).map((item) => [item.key, item]));
      const wins = await Promise.all(
        stores.map(async (store, n) => {
          const own = { name: `${n}/${revision}`, stock: { [`w${n}`]: revision }, to: [`t${n}`] };
          const shared = skus.filter((_, at) => at % 4 !== n);
          const writes = inKeyOrder(shared.map((sku) => writeOf({ sku, ...own }, before.get(sku))));
          const losers = await store.put(writes);
          return writes.map(({ item }) => item).filter(({ key }) => !losers.includes(key));
        }),
      );
      expect(wins.flat()).toHaveLength(skus.length);
      expect(await scanAll(stores[0])).toEqual(wins.flat().sort(byKey));
    }
    expect((await collect(stores[0].audit(false))).flat()).toEqual([]);
  });

  const PUMP = { sku: 'A-1', name: 'Pump', category: 'Cooling', type: 'Spare', stock: { Lyon: 2 }, to: ['B'] };
  const LISTS = [{}, { category: 'cooling' }, { type: 'spare' }, { warehouse: 'lyon' }].flatMap((filter) =>
    (['sku', 'name'] as const).map((sort) => ({ ...filter, sort, limit: 5 })),
  );
  const idsInLists = (store: Store) =>
    Promise.all(LISTS.map(async (list) => (await store.list(list)).map(({ id }) => id)));

  test.for([
    { left: 'nothing', rest: { sku: PUMP.sku }, links: 0 },
    { left: 'all but its number', rest: PUMP, links: 1 },
  ])('a product that ends, with $left left, is in no list until it comes back', async ({ rest, links }) => {
    const store = await storeWith(kind, [PUMP]);
    const whole = await store.totals();

    const ended = await putAll(store, [{ ...rest, mentioned: true }]);
    expect(await scanAll(store)).toEqual(ended);
    expect(ended).toMatchObject([{ id: null }]);
    expect((await idsInLists(store)).flat()).toEqual([]);
    expect(await store.follow(['b'], 'both')).toHaveLength(links);
    expect((await store.findTags([wholeNumber('#a1')])).flat()).toHaveLength(links);
    const states = { active: 0, discontinued: 0, archived: 0, mentioned: 2 * links };
    expect(await store.totals()).toEqual({ states, links, categories: [], types: [], warehouses: [] });
    expect((await collect(store.audit(false))).flat()).toEqual([]);

    const [back] = await putAll(store, [PUMP]);
    expect(await store.follow(['b'], 'both')).toEqual([back]);
    expect((await store.findTags([wholeNumber('#a1')])).flat().map(keyIn)).toEqual([back.key]);
    expect(await idsInLists(store)).toEqual(LISTS.map(() => [back.id]));
    expect(await store.totals()).toEqual(whole);
    expect((await collect(store.audit(false))).flat()).toEqual([]);
  });

  test('every change from one kind of item to another leaves the rows that a first write would', async () => {
    const changes: Partial<Sketch>[] = [
      {},
      { name: 'PUMP' },
      { name: 'Hose' },
      { category: 'Brakes' },
      { type: 'Kit' },
      { status: 'discontinued' },
      { archived: true },
      { stock: { Lyon: 0 } },
      { stock: {}, to: [] },
      { to: ['B', 'C'] },
      { from: '2030-01-01' },
      { mentioned: true },
      { mentioned: true, to: [] },
    ];
    const pairs = changes.flatMap((from) => changes.map((to) => [from, to]));
    const store = await storeWith(kind);
    for (const step of [0, 1])
      await putAll(
        store,
        pairs.map((pair, n) => ({ ...PUMP, ...pair[step], sku: `A-${n}` })),
      );
    expect((await collect(store.audit(false))).flat()).toEqual([]);
  });

  test('a write may skip revisions, and change nothing but the id', async () => {
    const store = await storeWith(kind, [PUMP]);
    const [first] = await scanAll(store);
    const write = underNewId(first);
    expect(await store.put([write])).toEqual([]);
    expect(await store.put([writeOf(PUMP, first)])).toEqual(['a-1']);
    expect(await scanAll(store)).toEqual([write.item]);
    expect(await idsInLists(store)).toEqual(LISTS.map(() => [write.item.id]));
    expect((await collect(store.audit(false))).flat()).toEqual([]);
  });

  test('keys match and sort byte for byte, and text is kept as it is', async () => {
    const store = await storeWith(kind);
    for (const text of ['\\N', 'tab\t, line\r\n, \\ \' " ? $1 🔧 ']) {
      const sketches = AWKWARD.map((sku) => ({ sku, name: text, category: sku, stock: { [sku]: 1 }, to: [`${sku}!`] }));
      const items = await putAll(store, sketches);
      const inByteOrder = keysOf(items).sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
      expect(keysOf(await scanAll(store))).toEqual(inByteOrder);
      expect((await store.get(inByteOrder)).sort(byKey)).toEqual(items);
      expect((await collect(store.audit(false))).flat()).toEqual([]);
    }
    for (const { key, view } of await scanAll(store)) {
      expect(keysOf(await store.get([key]))).toEqual([key]);
      expect(keysOf(await store.follow([`${key}!`], 'both'))).toContain(key);
      const listed = await store.list({ sort: 'sku', category: key, warehouse: key, limit: 5 });
      expect(listed).toMatchObject([{ sku: view.sku }]);
    }
  });

  test('items of the largest size go in, many at once', async () => {
    const store = await storeWith(kind);
    const room = LIMITS.itemLength - writeOf({ sku: 'p0', name: '' }).text.length;
    // Together they are larger than the packet that MariaDB takes by default.
    for (const letter of '中文') {
      const items = await putAll(store, numbered(10, { name: letter.repeat(room) }));
      expect(encodeFacts(items[0].facts)).toHaveLength(LIMITS.itemLength);
      expect(await scanAll(store)).toEqual(items);
    }
  });

  test('scan gives every item once, in key order, in pages that are not empty', async () => {
    const store = await storeWith(kind);
    expect(await collect(store.scan())).toEqual([]);
    const items = await putAll(store, numbered(1000));
    const pages = await collect(store.scan());
    expect(keysOf(pages.flat())).toEqual(keysOf(items));
    expect(pages).not.toContainEqual([]);
  });

  test('scan can start after a key, and keep to the stubs of archived products', async () => {
    const store = await storeWith(kind, [
      { sku: 'a', archived: true },
      { sku: 'b', status: 'discontinued' },
      { sku: 'b!', archived: true },
      { sku: 'c', mentioned: true, to: ['a'] },
      { sku: '～', archived: true },
      { sku: '🔧' },
    ]);
    const found = async (filter: object) => keysOf(await scanAll(store, filter));
    expect(await found({ after: 'b' })).toEqual(['b!', 'c', '～', '🔧']);
    expect(await found({ after: 'no such key' })).toEqual(['～', '🔧']);
    expect(await collect(store.scan({ after: '🔧' }))).toEqual([]);
    expect(await found({ archived: true })).toEqual(['a', 'b!', '～']);
    expect(await found({ archived: true, after: 'a' })).toEqual(['b!', '～']);
    await putAll(store, [{ sku: 'a' }, { sku: 'b', archived: true }]);
    expect(await found({ archived: true })).toEqual(['b', 'b!', '～']);
  });
});
