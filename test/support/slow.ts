/**
 * `npm test` leaves out the tests that have the tag `slow`, and `npm run test:all` runs them too. A test does the same
 * work under either command, so `.ci/run` can run the quick tests and then only the slow ones, and miss nothing.
 */
import { relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

/** The options of a test or a suite that is too slow for `npm test`. */
export const SLOW = { tags: ['slow'] };

/** The folders and files whose `forEachStore` suites are quick on every store. The others are quick only on one. */
const QUICK_ON_EVERY_STORE = [
  // The contract that every store must meet.
  'stores/',
  'ids/',
  // A sample of the rest, chosen to reach each kind of read and write.
  'archive/archive.test.ts',
  'catalog/any-order.test.ts',
  'catalog/list.test.ts',
  'catalog/search.test.ts',
  'changes/following.test.ts',
  'migration/opening.test.ts',
];

const TESTS = fileURLToPath(new URL('..', import.meta.url));

export function slowIf(isSlow: boolean) {
  return isSlow ? SLOW : {};
}

/** Asks about the test file that is being collected. */
export function isQuickOnEveryStore(): boolean {
  const file = relative(TESTS, expect.getState().testPath).replaceAll(sep, '/');
  return QUICK_ON_EVERY_STORE.some((start) => file.startsWith(start));
}

/** Defines a test for each of `all` seeds, counting from `first`. Those after the first `quick` are slow. */
export function testSeeds(
  name: string,
  { first, quick, all }: { first: number; quick: number; all: number },
  run: (seed: number) => Promise<unknown>,
): void {
  for (let n = 0; n < all; n++) test(`${name}: seed ${first + n}`, slowIf(n >= quick), () => run(first + n));
}
