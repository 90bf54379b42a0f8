import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { chunksOf, cut, RunWriter } from '../../src/catalog/runs/run.ts';
import { Scratch } from '../../src/catalog/runs/scratch.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

function liveMegabytes() {
  collectGarbage();
  return process.memoryUsage().heapUsed / 1e6;
}

test('a run of 50 MB does not stay in memory through its long keys', () =>
  Scratch.using(async (scratch) => {
    const draft = new RunWriter(scratch);
    const before = liveMegabytes();
    for (let n = 100; n < 300; n++) {
      draft.add(...cut(`SUPPLIER-P-0000${n}\0${'x'.repeat(250_000)}`));
      await draft.flush();
    }
    await draft.end();
    expect(liveMegabytes() - before).toBeLessThan(10);
    expect(draft.starts).toHaveLength(200);
  }));

test('nor through the few pairs that a night keeps of each chunk', () =>
  Scratch.using(async (scratch) => {
    const draft = new RunWriter(scratch);
    for (let n = 1000; n < 2000; n++) {
      draft.add(`P-${n}`, 'x'.repeat(n % 5 === 0 ? 100 : 62_500));
      await draft.flush();
    }
    await draft.end();
    const before = liveMegabytes();
    const kept = [];
    for await (const pairs of chunksOf(draft)) kept.push(...pairs.filter(({ text }) => text.length === 100));
    expect(liveMegabytes() - before).toBeLessThan(10);
    expect(kept).toHaveLength(200);
  }));
