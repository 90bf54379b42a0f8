import { day, type PlainRecord } from '../../support/dated-feed.ts';
import type { Dice } from '../../support/dice.ts';
import { type FeedFile, named } from './feed-file.ts';

const COLUMNS = [['quantity'], ['name', 'quantity'], ['price', 'quantity'], ['name', 'price', 'quantity']];

/**
 * Two sources that mostly repeat themselves, disagree on every value, and sell out of one warehouse. Skipping a row is
 * at its most dangerous there, and other feeds seldom line up like that.
 */
export function randomDuel(dice: Dice, skus: readonly string[]): FeedFile[] {
  const columns = dice.pick(COLUMNS);
  const warehouse = () => (dice.chance(25) ? { warehouse: 'Berlin' } : {});
  const sides = [
    { source: 'acme', name: 'Pump', price: 7, quantity: 4, fullness: 100 },
    { source: 'bolt', name: 'Valve', price: 9, quantity: 1, fullness: dice.pick([0, 50, 100]) },
  ].map((side) => ({ ...side, heading: warehouse(), soldOut: new Set<string>(), omits: dice.chance(50) }));

  const feeds = dice.several(5, 7, (index) => {
    const side = sides[dice.chance(65) ? 0 : 1] as (typeof sides)[number];
    const { source, soldOut, heading, omits, fullness } = side;
    const values = Object.fromEntries(Object.entries(side).filter(([column]) => columns.includes(column)));
    const records = skus.flatMap((sku, at): PlainRecord[] => {
      const row = { sku, ...values, ...(!heading.warehouse && { warehouse: 'Berlin' }) };
      if (!soldOut.has(sku)) return [row];
      return omits && at > 0 ? [] : [{ ...row, quantity: '' }];
    });
    for (const sku of skus) {
      if (!soldOut.has(sku) && dice.chance(35)) soldOut.add(sku);
      else if (dice.chance(15)) soldOut.delete(sku);
    }
    return { source, asOf: day(index + 1), full: dice.chance(fullness), ...heading, records };
  });
  return named(feeds);
}
