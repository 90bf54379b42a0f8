import { expect, test } from 'vitest';
import { unknownWordIn } from '../../src/wording/options.ts';
import { withFieldNames } from '../../web/option-names.ts';
import { readFeed } from '../feeds/read-feed.ts';

const rejectionOf = async (text) => (await readFeed(text)).rejected[0];

test.each([
  ['sku,status\nA,Z9\n', 'status', 'Z9'],
  ['sku,qty\nA,"a ""lot"""\n', 'quantity', 'a "lot"'],
  ['sku,successor\nA1,ask our sales team\n', 'successor', 'ask our sales team'],
  ['sku,price,price_unit\nA,1,M\n', 'price_unit', 'M'],
])('the unknown word of %j gets a field, to which its cause leads', async (file, field, text) => {
  const rejection = await rejectionOf(file);
  expect(unknownWordIn(rejection.cause)).toEqual({ field, text });
  expect(withFieldNames(rejection.cause, rejection)).toMatch(/ under “The supplier's own words”\.$/);
});

test("a message loses the spelling of an option, and keeps the user's text", async () => {
  const date = await rejectionOf('sku,successor,link_from\nA,B,01/02/2024\n');
  expect(withFieldNames(date.cause, date)).toContain('say what comes first under “Date order”, or write');
  const status = await rejectionOf('sku,status\nA,with `map` a=B\n');
  expect(withFieldNames(status.cause, status)).toContain('"with `map` a=B"');
});
