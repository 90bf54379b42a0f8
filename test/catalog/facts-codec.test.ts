import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeItem, encodeFacts } from '../../src/model/items/item-codec.ts';

const stamp = fc.constantFrom('8m5d4ruo0f1011', '8m5d4ruo1u1012', '0');
const text = fc.constantFrom('WP-1', 'wp-1', 'Wp-1', 'Berlin', 'ß', '"', '\u2028', '12.5');
const slot = fc.constantFrom(
  'sku',
  'name',
  'currency',
  'listed',
  'census',
  '#',
  '@',
  '#berlin',
  '@berlin',
  '@ß',
  'bare',
);
const value = fc.oneof(text, fc.constantFrom(true, false, null), fc.tuple(text, fc.oneof(text, fc.nat())));
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const few = (arbitrary) => fc.array(arbitrary, { maxLength: 3 });
const contribution = fc.record({
  source: text,
  statements: few(fc.record({ feed: stamp, values: fc.dictionary(slot, value) })),
  links: few(
    fc.record({
      feed: stamp,
      to: fc.oneof(text, fc.constantFrom(null, false)),
      terms: optional(fc.constant({ quantity: 2 })),
    }),
  ),
  spelling: optional(text),
  rebuiltAt: fc.nat(2),
  rank: optional(fc.constant([1, 2, 'own'])),
});
const receipt = fc.record({
  step: fc.nat(),
  task: fc.constantFrom(-2, 1),
  previous: optional(fc.constantFrom(-1, 3)),
  kind: optional(fc.constantFrom('created', 'updated', 'linked', 'delisted', 'removed')),
  changes: optional(fc.constant([])),
});
const facts = fc.record({
  contributions: few(contribution),
  receipts: optional(fc.array(receipt, { minLength: 1, maxLength: 2 })),
  changed: optional(fc.constant({ own: 4 })),
  formerId: optional(fc.constant(7)),
});

test('any facts come back as they were stored', () => {
  const comesBack = (given) => void expect(decodeItem('wp-1', 1, 1, encodeFacts(given, 'wp-1')).facts).toEqual(given);
  fc.assert(fc.property(facts, comesBack), { seed: 1, numRuns: 500 });
});

test('a text that does not fit its shape is damage', () => {
  expect(() => decodeItem('a', 1, 1, '["SFn","acme","0"]')).toThrow('cannot be read');
});
