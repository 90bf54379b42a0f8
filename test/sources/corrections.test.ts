import { expect, onTestFinished, test } from 'vitest';
import { openCatalog } from '../../src/index.ts';
import { exported, productOf } from '../catalog/parts.ts';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';

const why = 'by phone';
const night = (n: number, successor = 'B') =>
  full(n, [{ sku: 'A', price: 7, currency: 'EUR', successor }, ...['B', 'C', 'D'].map((sku) => ({ sku }))]);

forEachStore((store) => {
  test('a corrected link outlasts feeds, says what its source says, and can be released', async () => {
    const catalog = await importFeeds(await store.open(), [night(1)]);
    const report = await catalog.correct('a', { set: { Successor: 'C' }, why });
    expect(report).toMatchObject({ changes: [{ sku: 'A', field: 'successors', from: 'B', to: 'C' }], loops: [] });
    const states = async () => (await collect(catalog.corrections())).map(({ state }) => state);

    await importFeed(catalog, night(2));
    expect(await catalog.show('A')).toMatchObject({
      current: ['C'],
      corrections: [{ field: 'successor', value: 'C', why, state: 'unchanged' }],
      provenance: expect.arrayContaining([expect.objectContaining({ field: 'successors', value: 'B', shown: false })]),
    });
    expect(await catalog.resolve('C')).toMatchObject({ predecessors: ['A'] });

    expect(await importFeed(catalog, night(3, 'D'))).toMatchObject({ outranked: 1, corrected: 1, outrankedBy: [] });
    expect(await collect(catalog.corrections())).toMatchObject([
      { state: 'changed', sources: [{ source: 'acme', before: 'B', now: 'D' }] },
    ]);
    const { feed } = await importFeed(catalog, night(4, 'c'));
    expect(await states()).toEqual(['agreed']);
    await catalog.undo(feed);
    expect(await states()).toEqual(['changed']);

    await catalog.correct('A', { release: true });
    expect([await states(), (await catalog.resolve('A')).current]).toEqual([[], ['D']]);
    const history = (await catalog.history('A')).filter(({ field }) => field === 'successors');
    expect(history).toMatchObject([
      { cause: 'release', from: 'C', to: 'D' },
      { cause: 'correction', from: 'B', to: 'C', why, feed: null },
      { cause: 'feed', from: null, to: 'B' },
    ]);
    expect(await catalog.check()).toMatchObject({ ok: true });
  });

  test('a kit is corrected with its quantities, as answers write it or as a list of links', async () => {
    const catalog = await importFeeds(await store.open(), [night(1)]);
    await catalog.correct('A', { set: { successor: '2 × C and D and 3 x B' }, why });
    const { kit, product } = await catalog.resolve('A');
    expect(kit.map(({ quantity, sku }) => quantity + sku)).toEqual(['3B', '2C', '1D']);

    const links = [...product.links, { successor: 'Nut, M8 and washer', link_quantity: 4, link_from: '2999-01-01' }];
    await catalog.correct('A', { links, why });
    expect((await catalog.resolve('A')).product.links).toMatchObject(links);
    for (const successors of [['A'], [' '], ['B', 'b']]) {
      const refused = catalog.correct('A', { links: successors.map((successor) => ({ successor })), why });
      await expect(refused).rejects.toMatchObject({ code: 'INVALID_OPTION', option: 'links' });
    }
    await catalog.correct('A', { links: [], why });
    expect((await catalog.resolve('A')).current).toEqual(['A']);
  });

  test('a dry run tells of the loop that a release brings back, and a stale release is refused', async () => {
    const catalog = await importFeeds(await store.open(), [night(1), delta(2, [{ sku: 'B', successor: 'A' }])]);
    const [{ at }] = (await catalog.correct('A', { set: { successor: 'C' }, why })).corrections;
    const release = { release: true, field: 'successor', madeAt: at };
    const rehearsed = await catalog.correct('A', { ...release, dryRun: true });
    expect(rehearsed).toMatchObject({ changes: [{ from: 'C', to: 'B' }], loops: [['A', 'B']] });
    expect((await catalog.resolve('A')).current).toEqual(['C']);

    const [newer] = (await catalog.correct('A', { set: { successor: 'D' }, why, by: 'buyer' })).corrections;
    await expect(catalog.correct('A', release)).rejects.toThrow(/corrected again, to D on .* by buyer/);
    expect((await catalog.resolve('A')).current).toEqual(['D']);
    expect(await catalog.correct('A', { ...release, madeAt: newer.at })).toMatchObject({ loops: [['A', 'B']] });
  });

  test('a corrected price keeps its currency, goes with a copy, and is released by itself', async () => {
    const catalog = await importFeeds(await store.open(), [night(1)]);
    await catalog.correct('A', { set: { price: '6,50', 'attribute:Colour': 'red', successor: '(none)' }, why });
    await importFeed(catalog, delta(2, [{ sku: 'A', price: 55, currency: 'PLN', colour: 'blue' }], 'pl'));
    const url = await store.url();
    await catalog.copy(url);
    const copy = await store.open(url);
    const corrected = { attributes: { Colour: 'red' }, links: [] };
    expect(await productOf(copy, 'A')).toMatchObject({ ...corrected, price: '6.5', currency: 'EUR' });
    expect(await collect(copy.corrections())).toEqual(await collect(catalog.corrections()));

    await copy.correct('A', { release: true, field: 'price' });
    expect(await productOf(copy, 'A')).toMatchObject({ ...corrected, price: '55', currency: 'PLN' });
  });

  test('a corrected part is archived like any other, and a corrected "active" beats delisting', async () => {
    const catalog = await importFeeds(await store.open(), [night(1), full(2, [{ sku: 'B' }])]);
    await catalog.correct('A', { set: { name: 'Pump' }, why });
    expect((await catalog.archive({ before: day(3) })).sample).toContain('A');
    await catalog.correct('A', { set: { type: 'spare' }, why });
    const described = { name: 'Pump', type: 'spare', price: '7' };
    expect(await productOf(catalog, 'A')).toMatchObject({ ...described, archived: true });

    await catalog.correct('A', { set: { status: 'active' }, why });
    expect((await catalog.list()).products[0]).toMatchObject({ ...described, status: 'active' });
    await catalog.correct('A', { release: true, field: 'status' });
    expect(await productOf(catalog, 'A')).toMatchObject({ ...described, status: 'discontinued' });
  });
});

async function inMemory() {
  const catalog = await openCatalog(':memory:');
  onTestFinished(() => catalog.close());
  return importFeeds(catalog, [night(1), delta(1, [{ sku: 'D', successor: 'GAP' }])]);
}

test.for([
  ['a-', { set: { name: 'x' }, why }, 'The number "a-" is unknown; did you mean A?'],
  ['A', { set: { colour: 'red' }, why }, 'The field "colour" is unknown'],
  ['A', { set: { quantity: '3' }, why }, 'Stock cannot be corrected'],
  ['A', { set: { name: 'x', price: 'abc' }, why }, 'The price "abc" is not a number.'],
  ['A', { set: { price: '1,234' }, why }, 'is ambiguous'],
  ['A', { set: { price: 'N/A' }, why }, 'says nothing'],
  ['A', { set: { name: ' ' }, why }, 'says nothing'],
  ['A', { set: { name: 'a\0b' }, why }, 'NUL'],
  ['A', { set: { status: 'perhaps' }, why }, 'The status "perhaps" is unknown'],
  ['A', { set: { successor: 'a' }, why }, 'cannot replace itself'],
  ['A', { set: { link_quantity: '2' }, why }, 'set the successor too'],
  ['GAP', { set: { name: 'x' }, why }, 'only its links can be corrected'],
  ['A', { set: { name: 'x' } }, 'needs a reason'],
  ['A', { set: { name: 'x' }, why: 'x'.repeat(501) }, 'up to 500 characters'],
  ['A', { why }, 'Give either'],
  ['A', { release: true }, 'A has no correction to release.'],
] as const)('correcting %s with %j is refused, and changes nothing', async ([sku, options, message]) => {
  const catalog = await inMemory();
  const before = await exported(catalog);
  await expect(catalog.correct(sku, options)).rejects.toThrow(message);
  expect([await exported(catalog), await collect(catalog.corrections())]).toEqual([before, []]);
});

test('a correction says that it makes a loop, or leads to a number that nobody carries', async () => {
  const catalog = await inMemory();
  expect(await catalog.correct('B', { set: { successor: 'A' }, why })).toMatchObject({ loops: [['A', 'B']] });
  expect(await catalog.correct('B', { set: { successor: 'X' }, why })).toMatchObject({ loops: [], notCarried: ['X'] });
});

test('links are corrected with their terms, from either end, and for a number that only links name', async () => {
  const catalog = await inMemory();
  await catalog.correct('GAP', { set: { successor: 'B; C', link_kind: 'and', link_quantity: '2' }, why });
  expect((await catalog.resolve('gap')).kit).toEqual(['B', 'C'].map((sku) => ({ sku, quantity: 2 })));
  await catalog.correct('C', { set: { predecessor: 'A, Older' }, why });
  expect((await catalog.resolveMany(['A', 'older'])).map(({ sku, current }) => [sku, current])).toEqual([
    ['A', ['C']],
    ['Older', ['C']],
  ]);
});

test.for(['price', 'currency'])(
  'a price and its currency are corrected together, and released by %s',
  async (field) => {
    const catalog = await inMemory();
    await catalog.correct('A', { set: { price: '1.234 PLN' }, decimal: 'comma', why });
    expect(await productOf(catalog, 'A')).toMatchObject({ price: '1234', currency: 'PLN' });
    await catalog.correct('A', { release: true, field });
    expect(await productOf(catalog, 'A')).toMatchObject({ price: '7', currency: 'EUR' });
  },
);
