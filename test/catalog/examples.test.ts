import { describe, expect, test } from 'vitest';
import type { Resolution } from '../../src/index.ts';
import { inAnyOrder } from '../support/any-order.ts';
import { type DatedFeed, delta, full, importFeeds } from '../support/dated-feed.ts';
import { replay } from '../support/replay.ts';
import { forEachStore } from '../support/stores.ts';

type Answers = Partial<Omit<Resolution, 'product'>> & { product?: object };

const chain = 'A <- B <- C <- D';
const ends = delta(1, [
  { sku: 'A', chain },
  { sku: 'D', chain },
]);
const bare = (...skus: string[]) => skus.map((sku) => ({ sku }));
const hop = (sku: string, successor: string) => ({ sku, successor });

const EXAMPLES: [title: string, feeds: DatedFeed[], answers: Record<string, Answers>][] = [
  [
    'a gap is bridged',
    [ends],
    { A: { successors: ['D'] }, B: { state: 'mentioned', current: ['D'] }, D: { predecessors: ['A'] } },
  ],
  [
    'a gap closes when the missing product comes',
    [ends, delta(2, bare('B'))],
    { A: { successors: ['B'] }, B: { state: 'active', predecessors: ['A'], successors: ['D'] } },
  ],
  [
    'a successor that was never imported is the latest, but not current',
    [delta(1, [hop('A', 'B')])],
    { A: { successors: [], current: ['A'], latest: ['B'] } },
  ],
  [
    'a shortcut is no successor',
    [delta(1, [hop('A', 'B'), hop('B', 'C'), hop('A', 'C'), ...bare('C')])],
    { A: { successors: ['B'], current: ['C'] }, C: { predecessors: ['B'] } },
  ],
  [
    'links in one feed add up to a split',
    [delta(1, [hop('A', 'B'), hop('A', 'C'), ...bare('B', 'C')])],
    { A: { current: ['B', 'C'] } },
  ],
  [
    'a later feed replaces a link',
    [delta(1, [hop('A', 'B'), ...bare('B', 'C')]), delta(2, [hop('A', 'C')])],
    { A: { current: ['C'] }, B: { predecessors: [] } },
  ],
  [
    'a discontinued end of the chain is not current',
    [delta(1, [hop('A', 'B'), hop('B', 'C'), { sku: 'C', status: 'discontinued' }])],
    { A: { current: ['B'], latest: ['C'] } },
  ],
  [
    'all of a loop is current',
    [delta(1, [hop('X', 'A'), hop('A', 'B'), hop('B', 'A')])],
    { X: { successors: ['A', 'B'], current: ['A', 'B'], loops: [['A', 'B']] }, A: { successors: [] } },
  ],
  [
    "Monday's full feed does not undo Tuesday's delta",
    [full(6, [{ sku: 'A', price: 7 }]), delta(7, [{ sku: 'A', price: 9 }])],
    { A: { product: { price: '9' } } },
  ],
  [
    'a link that comes a week before its product is kept',
    [delta(1, [hop('K1', 'K2')]), delta(8, bare('K2'))],
    { K1: { successors: ['K2'], current: ['K2'] } },
  ],
  [
    'a discontinued product without a link has no replacement',
    [delta(1, [{ sku: 'K1', status: 'discontinued' }])],
    { K1: { state: 'discontinued', current: [], latest: ['K1'] } },
  ],
  [
    'a chain leaves a loop',
    [delta(1, [hop('A', 'B'), hop('B', 'A'), hop('B', 'C'), ...bare('C')])],
    { A: { successors: ['C'], current: ['C'], latest: ['C'] }, C: { predecessors: ['A', 'B'], loops: [] } },
  ],
  [
    'two lines merge',
    [delta(1, [hop('b', 'C')]), delta(2, [hop('A', 'C')]), delta(3, bare('C'))],
    { C: { predecessors: ['A', 'b'] }, A: { current: ['C'] } },
  ],
];

describe('the replay', () => {
  test.for(EXAMPLES)('%s', ([, feeds, answers]) => {
    for (const [sku, answer] of Object.entries(answers)) {
      // The replay spells a SKU that is no product as its key.
      const folded = (value: unknown) => JSON.parse(JSON.stringify(value).toLowerCase());
      expect(folded(replay(feeds).resolve(sku))).toMatchObject(folded(answer));
    }
  });
});

forEachStore((store) => {
  test.for(EXAMPLES)('%s', ([, feeds, answers]) =>
    inAnyOrder(store, feeds, async (catalog) => {
      for (const [sku, answer] of Object.entries(answers)) expect(await catalog.resolve(sku)).toMatchObject(answer);
    }),
  );

  test('an answer names the way to the current part, and the stock along it', async () => {
    const catalog = await importFeeds(await store.open(), [
      delta(1, [
        { sku: 'Old', successor: 'A', stock: { Berlin: 9 } },
        { sku: 'A', chain: 'A <- Z <- C <- D', stock: { lyon: 2, Berlin: 4, Oslo: 0 } },
        { sku: 'C', status: 'discontinued', quantity: 1 },
        { sku: 'D' },
      ]),
    ]);
    expect(await catalog.resolve('a')).toMatchObject({
      sku: 'A',
      via: ['Z', 'C'],
      current: ['D'],
      available: [
        { sku: 'A', warehouse: 'Berlin', quantity: 4 },
        { sku: 'A', warehouse: 'lyon', quantity: 2 },
        { sku: 'C', warehouse: 'default', quantity: 1 },
      ],
    });
  });

  test('many numbers are answered in the order asked, repeats and unknown ones too', async () => {
    const catalog = await importFeeds(await store.open(), [ends]);
    const answers = await catalog.resolveMany(['d', 'Nope', 'B', 'D']);
    expect(answers.map(({ sku, state, product }) => [sku, state, product !== null])).toEqual([
      ['D', 'active', true],
      ['Nope', 'unknown', false],
      ['B', 'mentioned', false],
      ['D', 'active', true],
    ]);
  });
});
