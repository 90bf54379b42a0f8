import { expect, test } from 'vitest';
import { problemPage } from '../../src/catalog/read/problem-page.ts';

const KINDS = ['collision', 'loop', 'dead-end'];
const found = Array.from({ length: 4500 }, (_, n) => ({ kind: KINDS[2 - (n % 3)], sku: `P${n}` }));
const gravestFirst = KINDS.flatMap((kind) => found.filter((problem) => problem.kind === kind));

async function* read() {
  yield* found;
}

test.for([0, 1450, 2000, 2001, 2950, 4450, 9000])('the page at %i has the gravest first', async (offset) => {
  const { problems, counts } = await problemPage(read, { offset });
  expect(problems).toEqual(gravestFirst.slice(offset, offset + 100));
  expect(Object.entries(counts)).toEqual(KINDS.map((kind) => [kind, 1500]));
  const loops = gravestFirst.slice(1500, 3000).slice(offset, offset + 100);
  expect(await problemPage(read, { kind: 'loop', offset })).toEqual({ problems: loops, counts });
});
