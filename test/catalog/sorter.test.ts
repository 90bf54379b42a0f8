import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Sorter } from '../../src/catalog/runs/sorter.ts';
import { scratchPath } from '../support/files.ts';
import { collect } from '../support/snapshot.ts';

/** More than the sorter keeps in memory. */
const MANY = Array.from({ length: 1000 }, (_, n) => `${(n * 7919) % 1000}ż${'x'.repeat(10_000)}`);

function sort(chunks: string[][], batchBytes?: number): Promise<string[]> {
  return Sorter.using(async (sorter) => {
    for (const chunk of chunks) await sorter.add(chunk);
    return (await collect(sorter.sorted())).flat();
  }, batchBytes);
}

test('lines come back sorted, however they fall into batches and pieces', async () => {
  // Long lines fill a piece by themselves, and wide characters sort differently as bytes.
  const line = fc.tuple(
    fc.constantFrom('', 'a', '\0', '\t', '\v', 'ż', 'ｚ', '🔧'),
    fc.constantFrom(1, 2, 7, 9001, 40_001),
    fc.nat(20),
  );
  const lines = line.map(([text, times, tail]) => `${text.repeat(times)}${tail}`);
  const property = fc.asyncProperty(
    fc.array(fc.array(lines)),
    fc.constantFrom(1, 50, 100_000),
    async (chunks, batch) => {
      expect(await sort(chunks, batch)).toEqual(chunks.flat().sort());
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('so do lines that pass through a temporary file', async () => {
  expect(await sort([MANY.slice(0, 900), MANY.slice(900)], 1)).toEqual(MANY.toSorted());
});

test('so do more lines than one batch can number, given at once', async () => {
  const count = 2 ** 21 + 10;
  const sorted = await sort([Array.from({ length: count }, (_, n) => (n < count - 5 ? 'b' : 'a'))]);
  expect([sorted.length, sorted.lastIndexOf('a'), sorted.indexOf('b')]).toEqual([count, 4, 5]);
});

test('only those need a temporary folder, and one that cannot be used is named', async () => {
  vi.stubEnv('TMPDIR', scratchPath('missing'));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await sort([['b', 'a']])).toEqual(['a', 'b']);
  await expect(sort([MANY, MANY], 1)).rejects.toMatchObject({
    code: 'FILE_UNWRITABLE',
    message: expect.stringContaining('TMPDIR'),
  });
});
