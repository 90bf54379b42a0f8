import { expect, test } from 'vitest';
import { delta, importFeed, importFeeds } from '../support/dated-feed.ts';
import { collect } from '../support/snapshot.ts';
import { forEachStore } from '../support/stores.ts';
import { openWatched } from './watched-store.ts';

const told = (parts) => parts.map(({ sku, by }) => `${sku} by ${by}`);

forEachStore((store) => {
  const catalogOf = async (...feeds) => importFeeds(await store.open(), feeds);

  test('the EAN of one product resolves to it, with or without leading zeros, and its succession is followed', async () => {
    const catalog = await catalogOf(
      delta(1, [
        { sku: 'A', ean: '036000291452', successor: 'B' },
        { sku: 'B', quantity: 4 },
      ]),
    );
    for (const ean of ['036000291452', '0036000291452', '00036000291452', '36000291452', '0 36000 29145 2']) {
      const answer = {
        sku: 'A',
        matchedBy: 'ean',
        current: ['B'],
        supply: [{ sku: 'B', quantity: 3 }],
        candidates: [],
      };
      expect(await catalog.resolve(ean, { quantity: 3 })).toMatchObject(answer);
    }
    expect(await catalog.show('036000291452')).toMatchObject({ sku: 'A', family: { links: [{ old: 'A' }] } });
    const order = await catalog.resolveFile({ name: 'order.txt', bytes: [Buffer.from('2\t036000291452\n')] });
    expect(order.lines).toMatchObject([{ quantity: 2, resolution: { sku: 'A' } }]);
    expect((await catalog.resolveMany(['A', 'Z'])).map(({ matchedBy }) => matchedBy)).toEqual(['sku', null]);
  });

  test('a number without its prefix resolves to its only product, and a SKU always to itself', async () => {
    const catalog = await store.open();
    await importFeed(catalog, delta(1, [{ sku: '000001' }, { sku: '2' }, { sku: '3' }], 'b'), { prefix: 'BOSCH-' });
    await importFeed(catalog, delta(1, [{ sku: '2' }], 'm'), { prefix: 'MANN-' });
    await importFeed(catalog, delta(1, [{ sku: '3' }], 'erp'));
    const [one, unpadded, two, three] = await catalog.resolveMany(['000001', '1', '2', '3']);

    expect(one).toMatchObject({ sku: 'BOSCH-000001', matchedBy: 'bare', state: 'active' });
    expect([unpadded.state, told(unpadded.candidates)]).toEqual(['unknown', ['BOSCH-000001 by bare']]);
    expect([two.state, told(two.candidates)]).toEqual(['unknown', ['BOSCH-2 by bare', 'MANN-2 by bare']]);
    expect(three).toMatchObject({ sku: '3', matchedBy: 'sku', candidates: [] });
  });

  test("a shared EAN, an OE or maker's number, or other punctuation gives candidates, and never a substitution", async () => {
    const catalog = await catalogOf(
      delta(1, [
        { sku: 'A-1', ean: '4006381333931', oe: '1K0 615 301', price: '9', quantity: 5, successor: 'C' },
        { sku: 'B', ean: '4006381333931', mpn: 'DF-4276' },
        { sku: 'C' },
      ]),
    );
    const answers = await catalog.resolveMany(['4006381333931', '1k0615301', 'df4276', 'A1'], { quantity: 1 });
    expect(answers.map(({ candidates }) => told(candidates))).toEqual([
      ['A-1 by ean', 'B by ean'],
      ['A-1 by oe'],
      ['B by mpn'],
      ['A-1 by punctuation'],
    ]);
    for (const answer of answers) expect(answer).toMatchObject({ state: 'unknown', product: null, supply: [] });
    const described = { number: '1K0 615 301', price: '9', stock: { default: 5 }, current: ['C'] };
    expect(answers[1].candidates).toMatchObject([described]);
  });

  test.for([
    ['only links name', { predecessor: '1K0 111', successor: '1K0 222' }],
    ['a list of numbers has', { sku: '1K0 111', successor: '1K0 222' }],
  ])('an OE number that %s leads on to the parts for its successor', async ([, replaced]) => {
    const catalog = await catalogOf(delta(1, [replaced], 'vw'), delta(1, [{ sku: 'X', oe: '1K0222', price: '5' }]));
    expect(told((await catalog.resolve('1K0 111')).candidates)).toEqual(['X by oe']);
    expect(told((await catalog.resolve('1k0111')).candidates)).toEqual(['1K0 111 by punctuation', 'X by oe']);
  });

  test('equivalents come with their stock, from either side, and a plan leaves them alone', async () => {
    const catalog = await catalogOf(
      delta(1, [
        { sku: 'A', oe: '1K0-615', ean: '4006381333931', mpn: 'M', alternative: 'D', successor: 'N' },
        { sku: 'B', oe: '1K0615', quantity: 7 },
        { sku: 'C', ean: '04006381333931' },
        { sku: 'D' },
        { sku: 'E', alternative: 'a' },
        { sku: 'F', mpn: 'M' },
        { sku: 'N', oe: '1K0615' },
      ]),
    );
    const { equivalents, supply, availableUnits } = await catalog.resolve('A', { quantity: 2 });
    expect(told(equivalents)).toEqual(['B by oe', 'C by ean', 'D by alternative', 'E by alternative']);
    expect([equivalents[0].stock, supply, availableUnits]).toEqual([{ default: 7 }, [], 0]);
    expect(told((await catalog.resolve('D')).equivalents)).toEqual(['A by alternative']);
  });

  test('a sold-out replacement brings its equivalents, and one in stock costs no further call', async () => {
    const calls: string[] = [];
    const catalog = await openWatched(await store.url(), { before: (method) => calls.push(method) });
    const rows = [
      { sku: 'A', successor: 'B', status: 'discontinued' },
      { sku: 'B', quantity: 0, price: '5', oe: '1K0615' },
      { sku: 'C', alternative: 'B' },
      { sku: 'D', oe: '1K0615', quantity: 14 },
    ];
    await importFeed(catalog, delta(1, rows));
    expect(await catalog.resolve('A', { quantity: 1 })).toMatchObject({
      supply: [],
      equivalents: [
        { sku: 'D', of: 'B', by: 'oe', stock: { default: 14 } },
        { sku: 'C', of: 'B', by: 'alternative' },
      ],
    });

    await importFeed(
      catalog,
      delta(2, [
        { sku: 'B', quantity: 1 },
        { sku: 'E', successor: 'B', price: '1' },
      ]),
    );
    calls.length = 0;
    expect((await catalog.resolve('E')).equivalents).toEqual([]);
    expect(calls).toEqual(['lookUp']);
  });

  test('of 130 equivalents or candidates, those in stock come first, and the cut is told', async () => {
    const rows = Array.from({ length: 130 }, (_, n) => ({ sku: `P${100 + n}`, oe: '1K0615', quantity: +(n === 129) }));
    const catalog = await catalogOf(delta(1, rows));
    const [part, number] = [await catalog.resolve('P100'), await catalog.resolve('1K0615')];
    expect([part.cut, part.equivalents.length, part.equivalents[0].sku]).toEqual([['equivalents'], 100, 'P229']);
    expect([number.cut, number.candidates.length, number.candidates[0].sku]).toEqual([['candidates'], 100, 'P229']);
  });

  test.for(['9999999999999', '55555555', '4006381333932'])(
    'the barcode %s finds its products, but makes no equivalents',
    async (ean) => {
      const catalog = await catalogOf(delta(1, [{ sku: 'A', ean }]));
      expect(await catalog.resolve(ean)).toMatchObject({ sku: 'A', matchedBy: 'ean' });
      await importFeed(catalog, delta(2, [{ sku: 'B', ean }]));
      expect(told((await catalog.resolve(ean)).candidates)).toEqual(['A by ean', 'B by ean']);
      expect(await catalog.resolve('A')).toMatchObject({ equivalents: [], candidates: [] });
    },
  );

  test("a supplier's alternatives are its own numbers, under its prefix", async () => {
    const catalog = await store.open();
    await importFeed(catalog, delta(1, [{ sku: '1', alternative: '2' }, { sku: '2' }], 'b'), { prefix: 'B-' });
    await importFeed(catalog, delta(1, [{ sku: '2' }], 'm'), { prefix: 'M-' });
    const answers = await catalog.resolveMany(['B-1', 'B-2', 'M-2']);
    expect(answers.map(({ equivalents }) => told(equivalents))).toEqual([
      ['B-2 by alternative'],
      ['B-1 by alternative'],
      [],
    ]);
  });

  test("two sources' spellings of a number are equivalents and a problem, until a two-way link joins them", async () => {
    const catalog = await catalogOf(
      delta(1, [{ sku: '0 986 494 105', price: '20' }, { sku: '4-2' }, { sku: '42' }], 'bosch'),
      delta(2, [{ sku: '0986494105', quantity: 7 }, { sku: '042' }], 'erp'),
    );
    expect(await catalog.resolve('0 986 494 105', { quantity: 2 })).toMatchObject({
      supply: [],
      equivalents: [{ sku: '0986494105', by: 'punctuation', stock: { default: 7 } }],
    });
    expect((await catalog.resolve('42')).equivalents).toEqual([]);
    expect(await collect(catalog.problems())).toMatchObject([
      { kind: 'punctuation', sku: '0986494105', related: ['0 986 494 105'] },
    ]);

    await catalog.correct('0986494105', { set: { successor: '0 986 494 105', link_two_way: 'yes' }, why: 'one part' });
    for (const sku of ['0986494105', '0 986 494 105']) {
      const joined = { current: ['0 986 494 105'], supply: [{ sku: '0986494105', quantity: 2 }], equivalents: [] };
      expect(await catalog.resolve(sku, { quantity: 2 })).toMatchObject(joined);
    }
    expect(await collect(catalog.problems())).toEqual([]);
  });

  test('a number one slip away is suggested, and so is a successor in other punctuation', async () => {
    const records = ['WP-1100', 'WP-1101', 'AF-118'].map((sku) => ({ sku }));
    const catalog = await catalogOf(delta(1, [...records, { sku: 'E', successor: 'F-01' }]));
    const asked = ['WP-110O', 'AF-181', 'AF-1188', 'AF-18', 'AG-118', 'WP-1102', 'F01', 'AF-222'];
    expect((await catalog.resolveMany(asked)).map(({ suggestions }) => suggestions.join())).toEqual([
      'WP-1100',
      ...new Array(4).fill('AF-118'),
      'WP-1100,WP-1101',
      'F-01',
      '',
    ]);
  });

  test('an archived product is still found by its EAN', async () => {
    const catalog = await catalogOf(
      delta(1, [{ sku: 'A', name: 'Pump', ean: '4006381333931', status: 'discontinued' }]),
    );
    await catalog.archive({ before: '2021-01-01' });
    expect(await catalog.resolve('4006381333931')).toMatchObject({ state: 'archived', product: { name: 'Pump' } });
  });
});
