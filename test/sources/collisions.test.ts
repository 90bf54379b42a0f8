import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openCatalog } from '../../src/index.ts';
import { isOneBrand, shareAWord } from '../../src/model/search/words.ts';
import { exported, parts, productOf } from '../catalog/parts.ts';
import { inAnyOrder } from '../support/any-order.ts';
import { day, delta, full, importFeed, importFeeds } from '../support/dated-feed.ts';
import { scratchPath } from '../support/files.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { send } from './files.ts';

const FILTERS = full(
  1,
  [
    { sku: '12345', brand: 'Mann', name: 'Oil filter', successor: '12346', predecessor: 'OLD', price: 5 },
    { sku: '12346', brand: 'Mann', name: 'Oil filter', warehouse: 'Berlin', quantity: 9 },
  ],
  'filters',
);
const PUMPS = full(2, [{ sku: '12345', brand: 'Askoll', name: 'Drain pump' }], 'pumps');
const NO_ANSWER = { successors: [], current: [], latest: [], available: [], supply: [], short: [] };

forEachStore((store) => {
  test('two parts under one number get no answer, nor does a chain through it, until its brand is corrected', () =>
    inAnyOrder(store, [FILTERS, PUMPS], async (catalog) => {
      const collision = [
        { sku: '12345', source: 'filters', brand: 'Mann', name: 'Oil filter' },
        { sku: '12345', source: 'pumps', brand: 'Askoll', name: 'Drain pump' },
      ];
      const answers = await catalog.resolveMany(['12345', 'OLD', '12346'], { quantity: 1 });
      expect(answers).toMatchObject([{ ...NO_ANSWER, collision }, { ...NO_ANSWER, collision }, { collision: null }]);
      expect((await exported(catalog))[0]).toMatchObject({ sku: '12345', current: [] });
      expect(await collect(catalog.problems())).toMatchObject([{ kind: 'collision', sku: '12345' }]);

      const correct = (brand: string) => catalog.correct('12345', { set: { brand }, why: 'we sell only that' });
      expect(await correct('Neither')).toMatchObject({ collides: true });
      expect(await correct('Askoll')).toMatchObject({ collides: false });
      expect(await catalog.resolve('12345')).toMatchObject({
        current: ['12345'],
        collision: null,
        product: { name: 'Drain pump', price: null, offers: [{ source: 'pumps' }] },
      });
      await correct('MANN-FILTER');
      expect(await catalog.resolve('12345')).toMatchObject({ current: ['12346'], product: { name: 'Oil filter' } });
      expect(await collect(catalog.corrections())).toMatchObject([{ field: 'brand', state: 'unchanged' }]);
    }));

  test('a part that its source has dropped lends nothing to the other part of that number', async () => {
    const catalog = await importFeeds(await store.open(), [FILTERS]);
    expect((await importFeed(catalog, PUMPS)).notices).toMatchObject([{ kind: 'collision', sku: '12345' }]);
    await importFeed(catalog, full(3, FILTERS.records.slice(1), 'filters'));
    expect(await catalog.resolve('12345')).toMatchObject({ current: ['12345'], product: { price: null } });
  });

  test('an archived number is a collision, or none, as it was before', async () => {
    const old = (sku: string, brand: string, name: string) => ({ sku, brand, name, status: 'discontinued' });
    const catalog = await importFeeds(await store.open(), [
      delta(1, [old('A', 'Mann', 'Oil filter'), old('B', 'Mann', 'Oil filter')]),
      delta(2, [old('A', 'Askoll', 'Drain pump'), old('B', 'Mahle', 'Ölfilter')], 'bolt'),
    ]);
    expect(await catalog.archive({ before: day(3) })).toMatchObject({ archived: 2 });
    expect((await catalog.resolveMany(['A', 'B'])).map(({ collision }) => collision?.length)).toEqual([2, undefined]);
  });

  test("a source's first feed is held, with the question, if its shared numbers seem to be other parts", async () => {
    const catalog = await importFeeds(await store.open(), [full(1, parts(30, { name: 'Oil filter', quantity: 1 }))]);
    const pumps = await importFeed(catalog, delta(2, parts(11, { name: 'Drain pump' }), 'pumps'));
    expect(pumps.guard?.reasons).toMatchObject([{ kind: 'names', source: 'acme', affected: 11, option: 'prefix' }]);
    const counts = delta(2, parts(11, { quantity: 4 }), 'erp');
    expect((await importFeed(catalog, counts)).guard?.reasons).toMatchObject([{ kind: 'warehouse', total: 11 }]);
    expect(await importFeed(catalog, counts, { warehouse: 'Berlin' })).toMatchObject({ held: false });

    const few = await importFeed(catalog, delta(3, parts(10, { name: 'Drain pump' }), 'pumps'));
    expect(few).toMatchObject({ held: false, noticeCounts: { 'other-name': 10 } });
    expect(few.notices[0]?.message).toContain('P0 is "Drain pump" here and "Oil filter" in acme');
    const later = await importFeed(catalog, delta(4, parts(30, { name: 'Drain pump' }), 'pumps'));
    expect(later).toMatchObject({ held: false, notices: [] });
  });
});

async function inMemory() {
  const catalog = await openCatalog(':memory:');
  onTestFinished(() => catalog.close());
  return catalog;
}

test.for([
  ['Bosch', 'Robert Bosch GmbH', true],
  ['T.R.W.', 'TRW Automotive', true],
  ['LEMFÖRDER', 'Lemfoerder', true],
  ['Blue Print', 'BluePrint', true],
  ['Bosch GmbH', 'Mann GmbH', false],
  ['A.B.S.', 'S.N.R.', false],
  ['ATE', 'Gates', false],
] as const)('%s and %s are one brand: %s', ([a, b, expected]) => {
  expect([isOneBrand(a, b), isOneBrand(b, a)]).toEqual([expected, expected]);
});

test('a word is shared if it begins or ends another, from four letters on', () => {
  expect(['Ölfilter', 'Filtereinsatz', 'Oilpan'].map((name) => shareAWord('Oil filter', name))).toEqual([
    true,
    true,
    false,
  ]);
});

test.for([
  ['one brand in two spellings', 'Bosch,Wasserpumpe', 'Robert Bosch GmbH,Pompa wody'],
  ['a translated name alone', ',Wasserpumpe', ',Pompa wody'],
  ['one name under two brands', 'Bosch,Water pump', 'OEM,Pump'],
])('%s is no collision', async ([, ours, theirs]) => {
  const catalog = await inMemory();
  await send(catalog, 1, 'de', `sku,brand,name / A,${ours}`);
  await send(catalog, 2, 'pl', `sku,brand,name / A,${theirs}`);
  expect(await catalog.resolve('A')).toMatchObject({ current: ['A'], collision: null });
});

test.for(['Brand', 'MANUFACTURER', 'Hersteller', 'Marke', 'Producent'])(
  '%s is the brand, and stays an attribute',
  async (header) => {
    const catalog = await inMemory();
    await send(catalog, 1, 'acme', `sku,${header} / A,Bosch`);
    expect(await productOf(catalog, 'A')).toMatchObject({ brand: 'Bosch', attributes: { [header]: 'Bosch' } });
  },
);

test('rows that give a number two brands are all rejected, and go in with the brand as their prefix', async () => {
  const [catalog, rejects] = [await inMemory(), scratchPath('rejects.csv')];
  const file = 'brand,sku,successor / Bosch,1234,1235 / Mann,1234, / Bosch,7, / Robert Bosch,7,';
  const report = await send(catalog, 1, 'acme', file, { rejects });
  expect(report).toMatchObject({ created: 1, rejections: [2, 3].map((line) => ({ line, option: 'prefixFrom' })) });
  expect(readFileSync(rejects, 'utf8')).toContain('they are two parts');
  expect(await catalog.resolve('1234')).toMatchObject({ state: 'unknown' });

  await catalog.import(rejects, { prefixFrom: 'brand' });
  expect(await exported(catalog)).toMatchObject([
    { sku: '7' },
    { sku: 'Bosch:1234', latest: ['Bosch:1235'] },
    { sku: 'Mann:1234' },
  ]);
});

test('a prefix from the brand needs one in the file and in the row, and keeps a rejected row listed', async () => {
  const catalog = await inMemory();
  const options = { prefixFrom: 'brand' as const, full: true };
  await expect(send(catalog, 1, 'acme', 'sku,name / 1,x', options)).rejects.toThrow('No column holds the brand');
  await send(catalog, 1, 'acme', 'sku,brand,price / 1,Bosch,5', options);
  const { rejections } = await send(catalog, 2, 'acme', 'sku,brand,price / 1,Bosch,abc / 2,,5', options);
  expect(rejections).toMatchObject([{ sku: 'Bosch:1' }, { sku: null, cause: expect.stringContaining('no brand') }]);
  await send(catalog, 3, 'links', 'Marke,Old SKU,New SKU / Bosch,0,1 / Bosch,9,1', { prefixFrom: 'brand' });
  expect(await catalog.resolve('bosch:9')).toMatchObject({ current: ['Bosch:1'] });
});
