import { expect, test } from 'vitest';
import { partsIn, plainText, remarksOn, verdictOf } from '../../src/wording/answers.ts';
import { catalogOf, kit, link, stocked } from '../support/linked-parts.ts';

const active = (skus: string) => [...skus].map((sku) => ({ sku }));
const gone = (sku: string) => ({ sku, status: 'discontinued' });

test.each([
  ['is current', active('A')],
  ['is discontinued and has no replacement', [gone('A'), link('A', 'B')]],
  ['is replaced by B (known only from links), but can still be ordered', [...active('A'), link('A', 'B')]],
  ['is replaced by B (discontinued), but can still be ordered', [...active('A'), gone('B'), link('A', 'B')]],
  ['is replaced by B, but can still be ordered', [...active('AB'), link('A', 'B'), link('B', 'A')]],
  ['is replaced by B or C', [...active('BC'), link('A', 'B'), link('B', 'C'), link('C', 'B')]],
  ['is replaced by 2 × B or 2 × C', [...active('BC'), kit('A', 'B', 2), link('B', 'C'), link('C', 'B')]],
  ['is replaced by B, or 2 × D and E', [...active('BCDE'), link('A', ['B', 'C']), kit('C', 'D', 2), kit('C', 'E')]],
  [
    'is replaced by B and C, or Z',
    [...active('BC'), ...stocked({ Z: 5 }), kit('A', 'B'), kit('A', 'C'), link('A', 'Z')],
  ],
  ['is replaced by (B or C) and D', [...active('BCD'), kit('A', 'X'), kit('A', 'D'), link('X', ['B', 'C'])]],
  ['is replaced by 5 × D', [...active('D'), kit('A', 'B', 2), kit('A', 'C', 3), link(['B', 'C'], 'D')]],
  [
    'is replaced by 2 × D or 2 × E',
    [...active('DE'), kit('A', 'B'), kit('A', 'C'), link('B', ['D', 'E']), link('C', ['D', 'E'])],
  ],
  ['is replaced by 2 × D', [...active('D'), link('A', ['B', 'C']), link(['B', 'C'], 'X'), kit('X', 'D', 2)]],
  ['is replaced by B and C (known only from links)', [...active('B'), kit('A', 'B'), kit('A', 'C')]],
  ['is replaced by 2 × C', [...active('C'), link('A', 'B'), link('A', 'C', { link_quantity: 2 })]],
])('A %s', async (verdict, records) => {
  expect(plainText(verdictOf(await (await catalogOf(records)).resolve('A')))).toBe(verdict);
});

test('a replacement carries quantities, prices and stock', async () => {
  const catalog = await catalogOf([
    { sku: 'B', price: '12.5', currency: 'EUR', stock: { Lyon: 3 } },
    ...active('DE'),
    link('A', ['B', 'C']),
    kit('C', 'D', 2),
    kit('C', 'E'),
  ]);
  const [a, b] = await catalog.resolveMany(['A', 'B']);
  const part = { quantity: 1, state: 'active', orderable: true, price: null, currency: null, stock: {} };
  expect(a.replacement).toEqual({
    or: [
      { ...part, sku: 'B', price: '12.5', currency: 'EUR', stock: { Lyon: 3 } },
      {
        and: [
          { ...part, sku: 'D', quantity: 2 },
          { ...part, sku: 'E' },
        ],
      },
    ],
  });
  expect(remarksOn(a).map(plainText)).toEqual(['B costs 12.50 EUR.']);
  expect(b.replacement).toBeNull();
});

test('a replacement stays small where paths multiply, and says where it stops', async () => {
  const rungs = Array.from({ length: 60 }, (_, n) => [
    link(`N${n}`, [`L${n}`, `R${n}`]),
    ...['L', 'R'].flatMap((side) => [
      { sku: `${side}x${n}` },
      kit(side + n, `${side}x${n}`),
      kit(side + n, `N${n + 1}`, 2),
    ]),
  ]);
  const { replacement } = await (await catalogOf([...rungs.flat(), { sku: 'N60' }])).resolve('N0');
  expect(JSON.stringify(replacement).match(/"sku"/g).length).toBeLessThanOrEqual(100);
  expect(partsIn(replacement).some(({ replacedInTurn }) => replacedInTurn)).toBe(true);
});

test('a kit at the end of a chain of 10,000', async () => {
  const chain = Array.from({ length: 10_000 }, (_, n) => link(`N${n}`, `N${n + 1}`));
  const catalog = await catalogOf([...chain, ...stocked({ B: 7, C: 9 }), kit('N10000', 'B', 2), kit('N10000', 'C')]);
  expect(await catalog.resolve('N0')).toMatchObject({
    replacement: { and: [{ sku: 'B' }, { sku: 'C' }] },
    availableUnits: 3,
  });
});
