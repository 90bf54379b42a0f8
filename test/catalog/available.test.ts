import { expect, test } from 'vitest';
import { plainText, unitsRemarkOn } from '../../src/wording/answers.ts';
import { Dice } from '../support/dice.ts';
import { catalogOf, kit, link, stocked } from '../support/linked-parts.ts';
import { forEachStore } from '../support/stores.ts';

const said = (lines) => lines.map(({ quantity, sku }) => `${quantity} ${sku}`).join(', ');

test.each([
  ['4 Z', 4, [...stocked({ Z: 4, A: 0 }), link('Z', 'A', { link_two_way: true })]],
  ['4 Z', 8, [...stocked({ Z: 4, A: 0 }), link('Z', 'A', { link_two_way: true, link_quantity: 2 })]],
  ['1 A, 4 Z', 5, [...stocked({ Z: 4, A: 1 }), link('Z', 'A', { link_two_way: true }), link('A', 'Z')]],
  ['', 0, [...stocked({ Z: 4, A: 0 }), link('Z', 'A')]],
  ['25 B', 25, [{ sku: 'A' }, { sku: 'B', status: 'discontinued', quantity: 25 }, link('A', 'B')]],
  ['1.5 A', 1, stocked({ A: 1.5 })],
  ['35 A, 300 O, 8 T', 43, [...stocked({ A: 35, T: 8, O: 300 }), kit('A', 'T'), kit('A', 'O', 2)]],
  ['5 D', 2, [...stocked({ D: 5 }), kit('A', 'B'), kit('A', 'C'), link(['B', 'C'], 'D')]],
])('"%s" is available, which a plan turns into %d units', async (lines, units, records) => {
  const { available, availableUnits, short } = await (await catalogOf(records)).resolve('A', { quantity: units || 1 });
  expect([said(available), availableUnits, short.length === 0]).toEqual([lines, units, units > 0]);
});

test('a line has what the earlier lines leave, and says how far that goes', async () => {
  const catalog = await catalogOf([...stocked({ B: 5.1, C: 9 }), kit('A', 'B', 2), kit('A', 'C')]);
  const lines = await catalog.resolveMany([{ sku: 'A', quantity: 2 }, 'A', 'C']);
  expect(lines.map((line) => [said(line.available), line.availableUnits, plainText(unitsRemarkOn(line))])).toEqual([
    ['5.1 B, 9 C', 2, 'Enough for 2 × A.'],
    ['1.1 B, 7 C', 0, 'Not enough for one A.'],
    ['7 C', 7, ''],
  ]);
});

test.each([12, 2000])('a tree of kits, %d deep, gives a full pick list', async (depth) => {
  const levels = Array.from({ length: depth }, (_, n) => [
    ...stocked({ [`A${n}`]: depth === 12 ? 900 - 66 * n : 900 }),
    kit(`K${n}`, `A${n}`),
    kit(`K${n}`, `K${n + 1}`),
  ]);
  const catalog = await catalogOf([
    ...levels.flat(),
    ...stocked({ Z: 1000, [`K${depth}`]: 1000 }),
    link('X', ['Z', 'K0']),
  ]);
  const kits = depth === 12 ? 174 : 900;
  const plan = await catalog.resolve('X', { quantity: 1000 });
  expect(plan).toMatchObject({ short: [], availableUnits: 1000 + kits });
  expect(plan.supply.map(({ quantity }) => quantity)).toEqual([...new Array(depth + 1).fill(kits), 1000 - kits]);
});

/** Whether the stock can supply all these single units, trying every way. */
function canSupply(stock: number[], [part, ...rest]: number[], choices: number[][][], failed = new Set()): boolean {
  if (part === undefined) return true;
  const state = `${stock} ${part} ${rest}`;
  if (failed.has(state)) return false;
  failed.add(state);
  if (stock[part] > 0 && canSupply(stock.with(part, stock[part] - 1), rest, choices, failed)) return true;
  return choices[part].some((pieces) => canSupply(stock, [...pieces, ...rest].sort(), choices, failed));
}

test('plans and units agree with each other, and with brute force: exactly in a tree', async () => {
  const dice = new Dice(14);
  const graphs = Array.from({ length: 300 }, (_, n) => {
    const isTree = n % 2 === 0;
    const stock = dice.several(3, 7, () => dice.pick([0, 0, 1, 2, 3]));
    const links = stock.flatMap((_, to) =>
      [...new Set(to === 0 ? [] : dice.several(1, isTree ? 1 : 2, () => dice.between(0, to - 1)))].map((from) => {
        return { from, to, link_kind: dice.pick(['and', 'or']), link_quantity: dice.pick([1, 1, 2]) };
      }),
    );
    return { isTree, stock, links, sku: (part: number) => `G${n}-${part}` };
  });
  const catalog = await catalogOf(
    graphs.flatMap(({ stock, links, sku }) => [
      ...stock.map((quantity, part) => ({
        sku: sku(part),
        quantity,
        status: dice.chance(25) ? 'discontinued' : 'active',
      })),
      ...links.map(({ from, to, ...terms }) => link(sku(from), sku(to), terms)),
    ]),
  );
  for (const { isTree, stock, links, sku } of graphs) {
    const choices = stock.map((_, part) => {
      const piecesBy = (kind: string) =>
        links
          .filter(({ from, link_kind }) => from === part && link_kind === kind)
          .map(({ to, link_quantity }) => new Array(link_quantity).fill(to));
      return [piecesBy('and').flat(), ...piecesBy('or')].filter((pieces) => pieces.length > 0);
    });
    const { availableUnits: units } = await catalog.resolve(sku(0));
    expect(canSupply(stock, new Array(units).fill(0), choices)).toBe(true);
    if (isTree) expect(canSupply(stock, new Array(units + 1).fill(0), choices)).toBe(false);
    expect((await catalog.resolve(sku(0), { quantity: units + 1 })).short).not.toEqual([]);
    if (units === 0) continue;
    const { supply, short } = await catalog.resolve(sku(0), { quantity: units });
    const taken = stock.map((_, part) => supply.find((line) => line.sku === sku(part))?.quantity ?? 0);
    expect([short, canSupply(taken, new Array(units).fill(0), choices)]).toEqual([[], true]);
  }
});

forEachStore((store) => {
  test('a warehouse exists if any product has a figure for it, even 0', async () => {
    const catalog = await store.open();
    await catalog.importRecords([{ sku: 'A' }, { sku: 'B', stock: { Lyon: 3, Oslo: 0 } }]);
    const resolve = (warehouse: string) => catalog.resolve('A', { quantity: 3, warehouse });
    for (const warehouse of ['lyon', 'OSLO']) expect(said((await resolve(warehouse)).short)).toBe('3 A');
    await expect(resolve('Lyno')).rejects.toMatchObject({
      code: 'INVALID_OPTION',
      option: 'warehouse',
      message: 'Lyno: no such warehouse; Lyon?',
    });
    await expect(resolve('Paris')).rejects.toThrow('the catalog has Lyon, Oslo.');
    await catalog.importRecords([{ sku: 'B', stock: { Paris: 0 } }]);
    expect(said((await resolve('Paris')).short)).toBe('3 A');
  });
});
