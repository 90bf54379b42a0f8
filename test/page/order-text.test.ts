import { expect, test } from 'vitest';
import { isSameList, withNumber } from '../../web/views/order/draft.ts';

test.each([
  ['a written line', '\nHello\n2 x A-1, thanks', 3, ['2 x A-1, thanks'], 'B', '\nHello\n2 x B, thanks'],
  ['a number that begins another', 'A-10 and A-1', 1, ['A-10 and A-1'], 'B', 'A-10 and B'],
  ['a quantity without a space', 'A-1x2', 1, ['A-1x2'], 'B', 'Bx2'],
  ['a cell that an earlier one repeats', 'A-1,A-1,2', 1, ['A-1', 'A-1', '2'], 'B', 'A-1,B,2'],
  ['a number with the separator', 'x,A-1,2', 1, ['x', 'A-1', '2'], 'B,115', 'x,"B,115",2'],
  ['a quoted cell after a line break', '"x\ny","A-1",2', 1, ['x\ny', 'A-1', '2'], '1/2"', '"x\ny","1/2""",2'],
  ['a line that spells it otherwise', 'A\u200b-1\nA-1', 1, ['A\u200b-1'], 'B', null],
])('a suggestion is written into %s', (_, text, line, cells, number, expected) => {
  const order = { delimiter: ',', reading: { sku: { column: 2 } } };
  expect(withNumber(text, order as never, { line, cells, sku: 'A-1' } as never, number)).toBe(expected);
});

test.each([
  ['Hello,\nA-1\t25\nThanks', true],
  ['Hello,\nB-77\t2\nThanks', true],
  ['Hello,\nA-1\t2\nThanks\n', true],
  ['Hello,\n3 x B-7\nThanks', false],
  ['H', false],
])('that %j only mends the list before it is %s', (text, expected) => {
  expect(isSameList('Hello,\nA-1\t2\nThanks', text)).toBe(expected);
});
