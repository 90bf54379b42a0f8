import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openCatalog, orderToCsv } from '../../src/index.ts';
import { fileOf } from '../support/files.ts';
import { catalogOf, kit, link, stocked } from '../support/linked-parts.ts';
import { forEachStore } from '../support/stores.ts';

const said = (lines) =>
  lines.map(({ quantity, sku, noReplacement }) => `${quantity} ${sku}${noReplacement ? '!' : ''}`).join(', ');

async function planned(catalog, sku, quantity, options = {}) {
  const { supply, short } = await catalog.resolve(sku, { quantity, ...options });
  return [said(supply), said(short)];
}

forEachStore((store) => {
  test.each([
    [{ A: 3, C: 4 }, [link('A', 'B'), link('B', 'C')], 9, 'A', '3 A, 4 C', '2 C'],
    [{ A: 1, B: 4, C: 9 }, [kit('A', 'B', 2), kit('A', 'C')], 4, 'A', '1 A, 4 B, 3 C', '2 B'],
    [{ B: 2, C: 9 }, [link('A', 'B'), link('A', 'C')], 5, 'A', '2 B, 3 C', ''],
    [{ A: 2, B: 9 }, [link('A', 'B', { link_two_way: true })], 3, 'B', '2 A, 1 B', ''],
  ])('with %j in stock (case %#)', async (stock, links, quantity, sku, supply, short) => {
    const catalog = await store.open();
    await catalog.importRecords([...stocked(stock), ...links]);
    expect(await planned(catalog, sku, quantity)).toEqual([supply, short]);
  });
});

test.each([
  [
    'an alternative gives whole units only',
    { B: 3, C: 9 },
    [link('A', 'B', { link_quantity: 2 }), link('A', 'C')],
    3,
    '2 B, 2 C',
    '',
  ],
  [
    'the rest is short on the first alternative',
    { B: 3, C: 1 },
    [link('A', 'B', { link_quantity: 2 }), link('A', 'C')],
    4,
    '3 B, 1 C',
    '3 B',
  ],
  [
    'half a kit is no alternative',
    { C: 5, X: 5, Y: 1 },
    [link('A', 'B'), link('A', 'C'), kit('B', 'X'), kit('B', 'Y')],
    3,
    '1 X, 1 Y, 2 C',
    '',
  ],
  [
    'stock counts once where paths rejoin',
    { D: 5 },
    [kit('A', 'B'), kit('A', 'C'), link('B', 'D'), link('C', 'D')],
    4,
    '5 D',
    '3 D',
  ],
  [
    'a kit whose parts share stock',
    { D: 5, E: 9 },
    [link('A', 'B'), link('A', 'E'), kit('B', 'X'), kit('B', 'Y'), link('X', 'D'), link('Y', 'D')],
    4,
    '4 D, 2 E',
    '',
  ],
  [
    'quantities multiply through a gap',
    { C: 1 },
    [link('A', 'B', { link_quantity: 2 }), link('B', 'C', { link_quantity: 3 })],
    2,
    '1 C',
    '11 C',
  ],
  ['a successor that is not carried is not ordered', { A: 1 }, [link('A', 'B')], 3, '1 A', '2 A'],
  ['an alternative without a current product is passed over', { C: 0 }, [link('A', 'B'), link('A', 'C')], 3, '', '3 C'],
  ['a part of a kit may have no replacement', { B: 9 }, [kit('A', 'B'), kit('A', 'C')], 2, '2 B', '2 C!'],
  ['a loop is gone round once', { A: 1, B: 1 }, [link('A', 'B'), link('B', 'A')], 5, '1 A, 1 B', '3 A'],
  ['fractions and negative stock are not picked', { A: 1.5, B: -2 }, [link('A', 'B')], 3, '1 A', '2 B'],
  [
    'an old part that fills two is not split',
    { Z: 9, A: 9 },
    [link('Z', 'A', { link_quantity: 2, link_two_way: true })],
    5,
    '2 Z, 1 A',
    '',
  ],
  ['a one-way predecessor is not used', { Z: 9, A: 1 }, [link('Z', 'A')], 2, '1 A', '1 A'],
  ['an unknown number has no replacement', { B: 1 }, [], 2, '', '2 A!'],
])('%s', async (_, stock, links, quantity, supply, short) => {
  expect(await planned(await catalogOf([...stocked(stock), ...links]), 'A', quantity)).toEqual([supply, short]);
});

test('discontinued stock is used, and the rest is short on what is current', async () => {
  const catalog = await catalogOf([
    { sku: 'A', status: 'discontinued', quantity: 1, chain: 'A <- B <- C' },
    { sku: 'B', quantity: 1 },
    { sku: 'C', status: 'discontinued', quantity: 1 },
  ]);
  expect(await planned(catalog, 'A', 5)).toEqual(['1 A, 1 B, 1 C', '2 B']);
  expect(await planned(catalog, 'C', 5)).toEqual(['1 C', '4 C!']);
});

test('a warehouse keeps the plan to its own stock', async () => {
  const catalog = await catalogOf([{ sku: 'A', stock: { Lyon: 5, Berlin: 2 } }]);
  expect((await catalog.resolve('A', { quantity: 4 })).supply).toEqual([
    { sku: 'A', warehouse: 'Berlin', quantity: 2 },
    { sku: 'A', warehouse: 'Lyon', quantity: 2 },
  ]);
  expect(await planned(catalog, 'A', 4, { warehouse: 'BERLIN' })).toEqual(['2 A', '2 A']);
});

test('the lines of an order file share the stock', async () => {
  const catalog = await catalogOf([...stocked({ A: 1, B: 4 }), link('A', 'B')]);
  const order = await catalog.resolveFile(fileOf('Part;Qty\nA;3\nB;3\nA;0\n'));
  expect(
    order.lines.map(({ resolution, fault }) => fault ?? [said(resolution.supply), said(resolution.short)]),
  ).toEqual([['1 A, 2 B', ''], ['2 B', '1 B'], expect.stringContaining('whole number')]);
  expect(orderToCsv(order)).toContain(';2 of B in default;1 of B;');
});

test.each([0, -1, 1.5, 2e9])('a quantity of %d is wrong usage', async (quantity) => {
  await expect((await catalogOf([])).resolve('A', { quantity })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
});

describe('long and tangled families', () => {
  const diamonds = (count, termsAt) =>
    Array.from({ length: count }, (_, n) => [
      link(`N${n}`, [`L${n}`, `R${n}`], termsAt(n)),
      link([`L${n}`, `R${n}`], `N${n + 1}`),
    ]).flat();

  test('40 rejoining alternatives', async () => {
    const catalog = await catalogOf([...stocked({ N40: 3, R20: 1 }), ...diamonds(40, () => ({}))]);
    expect(await planned(catalog, 'N0', 9)).toEqual(['3 N40, 1 R20', '5 N40']);
  });

  test('40 rejoining kits', async () => {
    const catalog = await catalogOf([...stocked({ N40: 3 }), ...diamonds(40, () => ({ link_kind: 'and' }))]);
    expect(await planned(catalog, 'N0', 1)).toEqual(['3 N40', `${2 ** 40 - 3} N40`]);
    expect(await catalog.resolve('N0', { quantity: 1e6 })).toMatchObject({
      short: [{ sku: 'N0', quantity: 1e6 }],
      planProblem: expect.stringContaining('multiply'),
    });
  });

  test('kits and alternatives in turn end with a named problem, and take nothing', async () => {
    const catalog = await catalogOf([
      ...stocked({ N40: 1e9 }),
      ...diamonds(40, (n) => ({ link_kind: n % 2 ? 'and' : 'or' })),
    ]);
    const [tangled, next] = await catalog.resolveMany([
      { sku: 'N0', quantity: 5000 },
      { sku: 'N40', quantity: 1e9 },
    ]);
    expect(tangled).toMatchObject({ supply: [], planProblem: expect.stringContaining('tangled') });
    expect(next.short).toEqual([]);
  });

  test('an alternative at the end of a chain of 10,000', async () => {
    const chain = Array.from({ length: 10_000 }, (_, n) => link(`N${n}`, `N${n + 1}`));
    const catalog = await catalogOf([...stocked({ N10000: 2, Z: 1 }), link('A', ['N0', 'Z']), ...chain]);
    expect(await planned(catalog, 'A', 4)).toEqual(['2 N10000, 1 Z', '1 N10000']);
  });
});

/** Whether the pieces can be used up exactly by so many units of a part, trying every way. */
function covers(pieces, needs, choices) {
  const [[sku, units] = [], ...rest] = needs;
  if (sku === undefined) return Object.values(pieces).every((count) => count === 0);
  if (units === 0) return covers(pieces, rest, choices);
  const others = [[sku, units - 1], ...rest];
  if (pieces[sku] > 0 && covers({ ...pieces, [sku]: pieces[sku] - 1 }, others, choices)) return true;
  return choices[sku].some((shares) => covers(pieces, [...shares, ...others], choices));
}

test('a plan never takes more than is in stock, and with what is short covers exactly the order', async () => {
  const SKUS = ['A', 'B', 'C', 'D', 'E'];
  const part = fc.record({
    state: fc.constantFrom('active', 'active', 'discontinued', 'missing'),
    stock: fc.record({ north: fc.nat(3), south: fc.nat(2) }),
    kind: fc.constantFrom('or', 'and'),
    quantities: fc.array(fc.constantFrom(0, 0, 1, 1, 2), { minLength: 5, maxLength: 5 }),
  });
  const property = fc.asyncProperty(
    fc.array(part, { minLength: 5, maxLength: 5 }),
    fc.integer({ min: 1, max: 3 }),
    async (parts, quantity) => {
      const shares = parts.map(({ quantities }, at) =>
        SKUS.map((sku, to) => [sku, to > at && to <= at + 2 ? quantities[to] : 0]).filter(([, count]) => count > 0),
      );
      const choices = Object.fromEntries(
        SKUS.map((sku, at) => [
          sku,
          parts[at].kind === 'and' && shares[at].length > 0 ? [shares[at]] : shares[at].map((share) => [share]),
        ]),
      );
      const catalog = await openCatalog(':memory:');
      await catalog.importRecords([
        ...parts.flatMap(({ state, stock }, at) =>
          state === 'missing' ? [] : [{ sku: SKUS[at], status: state, stock }],
        ),
        ...shares.flatMap((some, at) =>
          some.map(([to, count]) => link(SKUS[at], to, { link_quantity: count, link_kind: parts[at].kind })),
        ),
      ]);
      const plans = await catalog.resolveMany(['A', 'A'], { quantity });
      await catalog.close();

      const left = structuredClone(parts.map(({ stock }) => stock));
      for (const { supply, short } of plans) {
        const pieces = {};
        for (const line of [...supply, ...short]) pieces[line.sku] = (pieces[line.sku] ?? 0) + line.quantity;
        for (const line of supply) left[SKUS.indexOf(line.sku)][line.warehouse] -= line.quantity;
        expect(covers(pieces, [['A', quantity]], choices)).toBe(true);
      }
      expect(Math.min(...left.flatMap(Object.values))).toBeGreaterThanOrEqual(0);
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 200 });
});
