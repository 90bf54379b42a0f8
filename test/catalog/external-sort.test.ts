import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sortLines } from '../../src/catalog/import/external-sort.ts';
import { scratchPath } from '../support/files.ts';
import { collect } from '../support/snapshot.ts';

async function* chunksOf(chunks) {
  yield* chunks;
}

test('lines come back sorted, however they fall into runs and reads', async () => {
  // Long lines cross the reads, and wide characters are cut by them.
  const line = fc.tuple(fc.constantFrom('', 'a', 'b', 'ż', '🔧'), fc.constantFrom(1, 2, 7, 9001, 40_001), fc.nat(20));
  const lines = line.map(([text, times, tail]) => `${text.repeat(times)}${tail}`);
  const property = fc.asyncProperty(fc.array(fc.array(lines)), fc.constantFrom(1, 50, 100_000), async (chunks, run) => {
    expect((await collect(sortLines(chunksOf(chunks), run))).flat()).toEqual(chunks.flat().sort());
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a temporary folder that cannot be used is named', async () => {
  vi.stubEnv('TMPDIR', scratchPath('missing'));
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(collect(sortLines(chunksOf([['a']])))).rejects.toMatchObject({
    code: 'FILE_UNWRITABLE',
    message: expect.stringContaining('TMPDIR'),
  });
});
