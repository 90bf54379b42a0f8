import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { type Catalog, openCatalog } from '../../src/index.ts';
import { isOneBrand, isOneName, shareAWord } from '../../src/model/search/words.ts';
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
const BOSCH = full(
  1,
  [{ sku: '55501', brand: 'Bosch', name: 'Oil filter', oe: '1K0', price: 5, warehouse: 'Berlin', quantity: 3 }],
  'bosch',
);
const MANN = full(2, [{ sku: '55501', brand: 'Mann', name: 'Air filter', warehouse: 'Lyon', quantity: 8 }], 'mann');
const PLUGS = [
  { sku: '88799', brand: 'NGK', name: 'Spark plug', successor: '88800' },
  { sku: '88800', brand: 'NGK', name: 'Spark plug', successor: '88801', status: 'discontinued' },
  { sku: '88801', brand: 'NGK', name: 'Spark plug' },
];
const NGK = full(1, PLUGS, 'ngk');
const SHOCKS = [
  { sku: '77700', brand: 'Sachs', name: 'Shock absorber', successor: '88801' },
  { sku: '88801', brand: 'Sachs', name: 'Shock absorber', quantity: 4 },
];
const SACHS = full(2, SHOCKS, 'sachs');
const FOR_SACHS = { set: { brand: 'Sachs' }, why: 'we sell only that' };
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

  test('a collision shows as both parts, wherever it shows, and the brand that is chosen keeps only its own stock', () =>
    inAnyOrder(store, [BOSCH, MANN, delta(3, [{ sku: 'Z', oe: '1K0' }])], async (catalog) => {
      const offers = [
        { source: 'bosch', brand: 'Bosch', name: 'Oil filter', price: '5', stock: { Berlin: 3 } },
        { source: 'mann', brand: 'Mann', name: 'Air filter', stock: { Lyon: 8 } },
      ];
      const shown = [
        (await catalog.list()).products[0],
        (await exported(catalog))[0],
        (await catalog.resolve('1K0')).candidates[0],
        (await catalog.resolve('Z')).equivalents[0],
        ...(await Promise.all(['55501', 'oil filter', 'air filter'].map((text) => catalog.search(text)))).flat(),
      ];
      const both = { sku: '55501', collides: true, name: null, brand: null, price: null, offers };
      expect(shown).toMatchObject(new Array(7).fill(both));
      expect(shown.flatMap((one) => Object.keys(one.stock))).toEqual([]);
      const { provenance } = await catalog.show('55501');
      expect(provenance.filter(({ shown }) => shown).map(({ field }) => field)).toEqual(['sku', 'oe']);
      expect((await catalog.list({ warehouse: 'Berlin' })).products).toEqual([]);
      expect((await collect(catalog.exportCsv())).join('')).toContain('bosch: 5 (Bosch Oil filter) | mann (Mann Air');

      await catalog.correct('55501', { set: { brand: 'Mann' }, why: 'we sell only that' });
      const [settled] = (await catalog.list({ warehouse: 'Lyon' })).products;
      expect([settled.name, settled.stock, settled.collides]).toEqual(['Air filter', { Lyon: 8 }, undefined]);
      expect(await catalog.search('oil filter')).toEqual([]);
    }));

  async function expectNoReplacement(catalog: Catalog) {
    const short = [{ sku: '88800', noReplacement: true }];
    const none = { successors: [], current: [], latest: ['88800'] };
    expect(await catalog.resolve('88800', { quantity: 1 })).toMatchObject({ ...none, replacement: null, short });
    expect(await catalog.resolve('88801')).toMatchObject({ predecessors: ['77700'] });
    expect(await exported(catalog)).toMatchObject([
      { sku: '77700', current: ['88801'] },
      { sku: '88799', current: ['88799'] },
      { sku: '88800', ...none, links: [] },
      { sku: '88801', brand: 'Sachs' },
    ]);
    expect((await collect(catalog.exportCsv())).find((line) => line.includes(',88800,Spark'))).not.toContain('88801');
  }

  test("once a collision is settled, the other brand's links to the number lead nowhere", async () => {
    await inAnyOrder(store, [NGK, SACHS, full(3, PLUGS, 'wholesaler')], async (catalog) => {
      await catalog.correct('88801', FOR_SACHS);
      await expectNoReplacement(catalog);
    });
    await inAnyOrder(store, [NGK, SACHS, full(3, PLUGS.slice(0, 2), 'ngk')], expectNoReplacement);
  });

  test('such a link counts again if a correction or a source that is not set aside states it too', async () => {
    const catalog = await importFeeds(await store.open(), [NGK, SACHS]);
    await catalog.correct('88801', FOR_SACHS);
    await catalog.correct('88800', { set: { successor: '88801' }, why: 'it fits' });
    expect(await catalog.resolve('88800')).toMatchObject({ current: ['88801'] });
    await catalog.correct('88800', { release: true });
    await importFeed(catalog, delta(0, [{ predecessor: '88800', successor: '88801' }], 'erp'));
    expect(await catalog.resolve('88800')).toMatchObject({ current: ['88801'] });
  });

  test('a follower gets every chain that settling changes', async () => {
    const catalog = await importFeeds(await store.open(), [NGK, SACHS]);
    const [mirror, position] = [new Map(), { after: undefined as string | undefined }];
    const steps = [
      () => catalog.correct('88801', FOR_SACHS),
      () => catalog.correct('88801', { ...FOR_SACHS, set: { brand: 'NGK' } }),
      () => catalog.correct('88801', { release: true }),
      () => importFeed(catalog, full(3, PLUGS.slice(0, 2), 'ngk')),
      () => importFeed(catalog, delta(0, [{ predecessor: '88800', successor: '88801' }], 'erp')),
    ];
    for (const step of [() => {}, ...steps]) {
      await step();
      for (let more = true; more; ) {
        const page = await catalog.changes(position);
        for (const { sku, product } of page.changes) mirror.set(sku, product);
        [position.after, more] = [page.cursor, page.more];
      }
      expect([...mirror.values()]).toEqual(await collect(catalog.export()));
    }
  });

  test('a collision with stock on our shelves is not archived', async () => {
    const ended = ({ records, source }, on: number) => delta(on, [{ ...records[0], status: 'discontinued' }], source);
    const catalog = await importFeeds(await store.open(), [ended(BOSCH, 1), ended(MANN, 2)]);
    expect(await catalog.archive({ before: day(3) })).toMatchObject({ archived: 0 });
  });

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
      delta(2, [old('A', 'Askoll', 'Drain pump'), old('B', 'Mahle', 'Filter, oil')], 'bolt'),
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

forEachStore(
  (store) => {
    test('partline_successors has no collision, and no link that means the other part', async () => {
      const url = await store.url();
      const gap = delta(
        1,
        [
          { sku: '1', successor: 'gap' },
          { predecessor: 'gap', successor: '88801' },
        ],
        'ngk',
      );
      const catalog = await importFeeds(await store.open(url), [NGK, gap, SACHS, full(3, PLUGS, '100% plugs')]);
      const view = async () =>
        (await store.kind.query(url, 'SELECT sku, successor FROM partline_successors'))
          .map((row) => row.join('>'))
          .sort();
      expect(await view()).toEqual(['88799>88800']);
      await catalog.correct('88801', FOR_SACHS);
      expect(await view()).toEqual(['77700>88801', '88799>88800']);
      await importFeed(catalog, delta(0, [{ predecessor: '88800', successor: '88801' }], 'erp'));
      expect(await view()).toEqual(['77700>88801', '88799>88800', '88800>88801']);
      await catalog.correct('88801', { ...FOR_SACHS, set: { brand: 'NGK' } });
      expect(await view()).toEqual(['1>88801', '88799>88800', '88800>88801']);
    });
  },
  (kind) => kind.query,
);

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
  ['Oil filter', 'Filter, oil, long', true],
  ['Ölfilter', 'Öl-Filter lang', true],
  ['Oel Filter', 'Ölfilter lang', true],
  ['Bolt M8', 'Bolt M 8', true],
  ['Oil filter', 'Air filter', false],
  ['Ölfilter', 'Luft-Filter', false],
  ['Fuse 1.5 A', 'Fuse 15 A', false],
  ['-', 'Pump', false],
] as const)('%s and %s are one name: %s', ([a, b, expected]) => {
  expect([isOneName(a, b), isOneName(b, a)]).toEqual([expected, expected]);
});

test.for([
  ['one brand in two spellings', 'Bosch,Wasserpumpe,,', 'Robert Bosch GmbH,Pompa wody,,', false],
  ['a translated name alone', ',Wasserpumpe,,', ',Pompa wody,,', false],
  ['one name under two brands', 'Bosch,Water pump,,', 'OEM,Pump,,', false],
  ['a shared barcode', 'Bosch,Wasserpumpe,4006381333931,', 'OEM,Pompa,04006381333931,', false],
  ["a shared manufacturer's number", 'Bosch,Wasserpumpe,,DF-4276', 'OEM,Pompa,,df4276', false],
  ['one shared word', 'Bosch,Oil filter,,', 'Mann,Air filter,,', true],
  ['a shared position', 'Sachs,Shock absorber front,,', 'Bosch,Wiper blade front,,', true],
  ['a missing name', 'Bosch,Oil filter,,', 'Mann,,,', true],
  ['a shared placeholder barcode', 'Bosch,Pump,9999999999999,', 'Mann,Filter,9999999999999,', true],
  ["the SKU as manufacturer's number", 'Bosch,Pump,,A', 'Mann,Filter,,A', true],
] as const)('%s: %s and %s collide: %s', async ([, ours, theirs, collide]) => {
  const catalog = await inMemory();
  await send(catalog, 1, 'de', `sku,brand,name,ean,mpn / A,${ours}`);
  await send(catalog, 2, 'pl', `sku,brand,name,ean,mpn / A,${theirs}`);
  const { current, collision } = await catalog.resolve('A');
  expect([current, collision?.length]).toEqual(collide ? [[], 2] : [['A'], undefined]);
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
