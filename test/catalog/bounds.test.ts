import { expect, onTestFinished, test, vi } from 'vitest';
import { SqlStore } from '../../src/stores/sql/sql-store.ts';
import { catalogOf, link } from '../support/linked-parts.ts';
import { collect } from '../support/snapshot.ts';

const sku = (n: number) => `P${String(n).padStart(5, '0')}`;
const linked = (length: number, next: (n: number) => number | null) =>
  Array.from({ length }, (_, n) => ({ sku: sku(n), successor: next(n) === null ? '' : sku(next(n)) }));

test('many members of a long chain are refused, and other calls run meanwhile', async () => {
  const catalog = await catalogOf(linked(3000, (n) => n + 1));
  const many = catalog.resolveMany(Array.from({ length: 1000 }, (_, n) => sku(n)));
  const other = new Promise((resolve) => setImmediate(resolve, 'served'));
  expect(await Promise.race([many, other])).toBe('served');
  await expect(many).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});

test('a large product is not repeated without end', async () => {
  const catalog = await catalogOf([{ sku: 'A', note: 'x'.repeat(90_000) }]);
  await expect(catalog.resolveMany(new Array(1000).fill('A'))).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});

test.each([
  ['one chain whose numbers descend', (n: number) => (n === 0 ? null : n - 1)],
  ['a long chain and then a shorter one', (n: number) => (n === 0 || n === 4500 ? null : n - 1)],
])('an export of %s fetches each item only a few times', async (_, next) => {
  const catalog = await catalogOf(linked(8000, next));
  const follow = vi.spyOn(SqlStore.prototype, 'follow');
  onTestFinished(() => follow.mockRestore());
  expect((await collect(catalog.export())).filter(({ current }) => current.length === 1)).toHaveLength(8000);
  expect(follow.mock.settledResults.flatMap(({ value }) => value).length).toBeLessThan(2 * 8000);
});

test('an export names at most 100 members of a loop, and resolve all', async () => {
  const catalog = await catalogOf(linked(600, (n) => (n + 1) % 600));
  const lengths = (await collect(catalog.export())).flatMap(({ current, latest }) => [current.length, latest.length]);
  expect(new Set(lengths)).toEqual(new Set([100]));
  expect((await catalog.resolve(sku(0))).current).toHaveLength(600);
});

test('show lists the nearest members of a family that zigzags without end', async () => {
  const catalog = await catalogOf(Array.from({ length: 500 }, (_, n) => link(`O${n}`, [`N${n}`, `N${n + 1}`])));
  const { members, links, isPartial } = (await catalog.show('O0')).family;
  const listed = new Set(members.map((member) => member.sku));
  expect([isPartial, listed.size < 500]).toEqual([true, true]);
  expect(links.every((one) => listed.has(one.old) && listed.has(one.new))).toBe(true);
});

test('the parts that a huge hub replaces leave room in a family for the way to the replacement', async () => {
  const spokes = Array.from({ length: 20_000 }, (_, n) => link(sku(n), ['HUB']));
  const catalog = await catalogOf([...spokes, link('HUB', ['X']), link('X', ['Y']), { sku: 'Y' }]);
  const { members, links, isPartial } = (await catalog.show(sku(0))).family;
  expect([isPartial, members.at(-1)?.sku, links.at(-1)?.new]).toEqual([true, 'Y', 'Y']);
});
