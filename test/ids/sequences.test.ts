import { expect, onTestFinished, test } from 'vitest';
import { BlockAllocator } from '../../src/ids/block-allocator.ts';
import { openIds } from '../../src/ids.ts';
import { openStore } from '../../src/open-store.ts';
import { forEachStore } from '../support/stores.ts';

const draw = (sequence, count) => Promise.all(Array.from({ length: count }, () => sequence.next()));

async function open(url) {
  const ids = await openIds(url);
  onTestFinished(() => ids.close());
  return ids;
}

/** A real store, and the sizes of the blocks that were reserved in it. */
async function watched() {
  const store = await openStore(':memory:');
  onTestFinished(() => store.close());
  await store.create();
  const sizes = [];
  const advance = store.advanceSequence.bind(store);
  store.advanceSequence = (name, from, to) => {
    sizes.push(to - (from ?? 1));
    return advance(name, from, to);
  };
  return { store, sizes };
}

forEachStore((store) => {
  test('a sequence begins at its start, which later allocators cannot move', async () => {
    const ids = await open(await store.url());
    expect(await ids.sequence('invoice', { start: 1000, block: 3 }).take(3)).toEqual([1000, 1001, 1002]);
    expect(await ids.sequence('Invoice', { block: 1, prefetch: false }).next()).toBe(1);
    expect(await ids.sequence('invoice', { start: 5, prefetch: false }).next()).toBeGreaterThan(1002);
  });

  test('a block that its caller did not use is never given out again', async () => {
    const ids = await open(await store.url());
    const options = { start: 11, block: 10, prefetch: false };
    expect(await ids.sequence('order', options).next()).toBe(11);
    expect(await ids.sequence('order', options).next()).toBe(21);
  });

  test('50 callers at once on each of two catalogs, in blocks of 3, get distinct ids from their own blocks', async () => {
    const url = await store.url();
    const catalogs = [await store.open(url), await store.open(url)];
    const drawn = await Promise.all(catalogs.map(({ ids }) => draw(ids.sequence('order', { block: 3 }), 50)));
    expect(new Set(drawn.flat()).size).toBe(100);
    const [first, second] = drawn.map((ids) => new Set(ids.map((id) => Math.floor((id - 1) / 3))));
    expect([...first].filter((block) => second.has(block))).toEqual([]);
  });

  test('the largest safe integer is the last id', async () => {
    const ids = await open(await store.url());
    const sequence = ids.sequence('big', { start: Number.MAX_SAFE_INTEGER - 1 });
    expect(await draw(sequence, 2)).toEqual([Number.MAX_SAFE_INTEGER - 1, Number.MAX_SAFE_INTEGER]);
    await expect(sequence.next()).rejects.toMatchObject({ code: 'SEQUENCE_EXHAUSTED' });
    await expect(ids.next('big')).rejects.toMatchObject({ code: 'SEQUENCE_EXHAUSTED' });
  });
});

test('callers that run out together share one reservation', async () => {
  const { store, sizes } = await watched();
  await draw(new BlockAllocator(store, 'a', { block: 50, prefetch: false }), 50);
  expect(sizes).toEqual([50]);
});

test('blocks double with demand, up to their limit', async () => {
  const { store, sizes } = await watched();
  await draw(new BlockAllocator(store, 'a', { block: 2, maxBlock: 16, prefetch: false }), 40);
  expect(sizes).toEqual([2, 4, 8, 16, 16]);
});

test('the next block is reserved when half of one is left', async () => {
  const { store, sizes } = await watched();
  const allocator = new BlockAllocator(store, 'a', { block: 10 });
  await allocator.take(4);
  expect(sizes).toEqual([10]);
  await allocator.next();
  await expect.poll(() => sizes).toEqual([10, 10]);
});

test('a block whose confirmation was lost is dropped', async () => {
  const { store } = await watched();
  const advance = store.advanceSequence;
  store.advanceSequence = async (...call) => (await advance(...call)) && call[1] !== null;
  expect(await new BlockAllocator(store, 'a', { block: 10, prefetch: false }).next()).toBe(11);
});

test.each([
  ['', {}],
  ['a\0', {}],
  ['a', { block: 0 }],
  ['a', { start: 1.5 }],
  ['a', { block: 10, maxBlock: 5 }],
])('the sequence %j with %j is wrong usage', async (name, options) => {
  const ids = await open(':memory:');
  expect(() => ids.sequence(name, options)).toThrow(expect.objectContaining({ code: 'INVALID_OPTION' }));
});
