import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bestAssignment } from '../../src/feeds/columns/assignment.ts';

const candidate = fc.record({
  score: fc.integer({ min: -9, max: 9 }),
  columns: fc.uniqueArray(fc.nat(4), { maxLength: 2 }),
});
const roles = fc.array(fc.array(candidate, { minLength: 1, maxLength: 4 }), { maxLength: 4 });

function bestOfAll([first, ...rest], taken = []) {
  if (!first) return 0;
  const free = first.filter(({ columns }) => !columns.some((column) => taken.includes(column)));
  return Math.max(...free.map(({ score, columns }) => score + bestOfAll(rest, [...taken, ...columns])));
}

test('the assignment is the best of all, and gives no column twice', () => {
  fc.assert(
    fc.property(roles, (given) => {
      const { total, chosen } = bestAssignment(given.map((some) => some.toSorted((a, b) => b.score - a.score)));
      const columns = chosen.flatMap((one) => one.columns);
      expect([total, new Set(columns).size]).toEqual([bestOfAll(given), columns.length]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
