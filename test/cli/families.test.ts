import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawFamily } from '../../src/cli/text/family.ts';
import { Workspace } from '../support/cli.ts';

const PLAIN = { quantity: 1, kind: 'or', twoWay: false, from: null, until: null };

/** Members are letters, oldest first, and a link is two of them. */
function draw(members: string, links: string) {
  const family = {
    members: [...members].map((sku) => ({ sku, state: 'active' as const, name: null, stock: {} })),
    links: links.split(' ').map(([old, replacement]) => ({ old, new: replacement, ...PLAIN })),
  };
  return drawFamily(family, '').map((line) => line.replace('  active', ''));
}

test('a split that merges again', () => {
  expect(draw('ABCD', 'AB AC BD CD')).toEqual(['●    A', '├─╮', '● │  B', '│ │', '│ ●  C', '├─╯', '●    D']);
});

test('a line that passes behind another does not join it', () => {
  expect(draw('ABCDE', 'AD BE CD').slice(4, 7)).toEqual(['│ │ ●  C', '├─│─╯', '● │    D']);
});

test('a member below another that does not replace it is not joined to it', () => {
  expect(draw('ABCD', 'AB AD CD').slice(2, 6)).toEqual(['● │  B', '  │', '● │  C', '╰─┤']);
});

test('a loop', () => {
  expect(draw('XAB', 'XA AB BA')).toEqual(['●  X', '│', '●  A', '│', '●  B  loops back to A']);
});

const here = new Workspace();
beforeAll(async () => {
  const chain = Array.from({ length: 10_000 }, (_, n) => `C${n},${n < 9999 ? `C${n + 1}` : ''},1`);
  const hub = Array.from({ length: 5000 }, (_, n) => `H${n},HUB,`);
  await here.text('import', here.write('feed.csv', ['sku,successor,quantity', ...chain, ...hub, 'HUB,TOP,', 'TOP,,']));
});
afterAll(() => here.remove());

test('a long chain keeps its ends, and the stock of the current part', async () => {
  const lines = (await here.text('resolve', 'C0')).split('\n');
  expect(lines[0]).toBe('C0 is replaced by C9999 (via C1, C2, C3, … 9,992 more …, C9996, C9997, C9998).');
  expect(lines[2]).toMatch(/C9999 +default +1/);
  expect(lines.length).toBeLessThan(30);
});

test.each([
  ['C5000', /C4999 .*C5000 .*this one.*C5001 .*9,975 more members/s],
  ['H4321', /H4321 .*this one.*HUB .*4,993 predecessors not drawn.*TOP /s],
])('show %s draws the neighbourhood and counts the rest', async (sku, expected) => {
  const text = await here.text('show', sku);
  expect(text).toMatch(expected);
  expect(text.split('\n').length).toBeLessThan(80);
});
