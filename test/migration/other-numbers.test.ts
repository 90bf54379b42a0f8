// Format 1 kept other numbers as attributes only.
import { expect, test } from 'vitest';
import { decodeItem } from '../../src/model/items/item-codec.ts';

const OLDER = { sku: 'A', '@ean': ['EAN', '4006381333931'], '@oe 1': ['OE 1', 'X2, X1'], '@colour': ['Colour', 'red'] };
const NEWER = {
  '@oe 2': ['OE 2', '["X3"]'],
  '@mpn': false,
  '@additional_attributes': ['additional_attributes', 'substitute=B'],
};

test('stored attributes give other numbers, each kind under the stamp of the newest word on it', () => {
  const statements = [
    ['2', 1, NEWER],
    ['1', 1, OLDER],
  ];
  const { view, facts } = decodeItem('a', 1, 1, JSON.stringify([[['acme', '', statements, []]]]));
  expect(view).toMatchObject({ ean: '4006381333931', oe: 'X1; X2; X3', mpn: null, alternative: 'B' });
  expect(facts.contributions[0]?.statements).toEqual([
    { feed: '2', values: { ...NEWER, oe: 'X1; X2; X3', mpn: false, alternative: 'B' } },
    { feed: '1', values: { ...OLDER, ean: '4006381333931' } },
  ]);
});
