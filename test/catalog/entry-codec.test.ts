import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeEntry, encodeEntry } from '../../src/model/rows/entry-codec.ts';

// Each of these means something in one of the two forms.
const text = fc.constantFrom('', 'A', '>', '<', '^', '{', '"', '+listed', '12', 'two\nlines', 'Poznań 🔧');
const sku = text.filter(Boolean);
const slot = fc.constantFrom('sku', 'name', 'bare', 'oe', 'listed', '@', '#', '@A', '#>', '@two\nlines', '~0f');
const value = fc.oneof(
  text,
  fc.constantFrom(true, false, null),
  fc.tuple(text, fc.oneof(text, fc.constantFrom(0, -2.5, 1e-7, 999_999_999_999_999))),
);
const link = fc.oneof(
  { arbitrary: fc.tuple(fc.oneof(sku, fc.constantFrom(false, null))), weight: 5 },
  fc.tuple(sku, fc.constant({ from: '2026-01-01' })),
);
const usual = {
  values: fc.dictionary(slot, value, { minKeys: 1, maxKeys: 4 }),
  links: fc.array(link, { minLength: 1, maxLength: 2 }),
  spelling: sku,
};
const rare = { chain: fc.array(sku), rejected: fc.constant(true), bin: text };
const entries = fc.oneof(...[usual, { ...usual, ...rare }].map((fields) => fc.record(fields, { requiredKeys: [] })));

test('an entry comes back from its one line as it was', () => {
  const property = fc.property(entries, (entry) => {
    expect(encodeEntry(entry)).not.toContain('\n');
    expect(decodeEntry(encodeEntry(entry))).toEqual(entry);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('the short form stays as stores have it', () => {
  const values = { sku: 'A-1', listed: true, price: '2.5', type: false, '#lyon': ['Lyon', 4], '@fit': ['Fit', 'M8'] };
  expect(encodeEntry({ values, links: [['B-2']] }).split('\0')).toEqual(
    'A A-1 +listed E 2.5 -type ##lyon Lyon 4 @@fit Fit M8 > B-2'.split(' '),
  );
});
