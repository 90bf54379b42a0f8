// The cells of price lists. Their days lie among those of the feeds, among those that the simulation's clock passes, and
// far ahead, so prices begin and end between two nights, under a follower, and not at all.
import type { PlainRecord } from '../../support/dated-feed.ts';
import type { Dice } from '../../support/dice.ts';
import { DAY_MS } from '../clock.ts';

/** These stand for the day of the feed, and for two days later. */
const [TONIGHT, SOON] = ['tonight', 'soon'];

export const OFFER_CELLS: Record<string, readonly unknown[]> = {
  price_from: [TONIGHT, SOON, SOON, '2020-01-03', '2020-01-04', '2020-01-05', '2026-01-06', '2026-01-08', '2998-01-01'],
  price_until: ['', '', SOON, '2020-01-04', '2026-01-05', '2026-01-07', '2026-01-21', '2998-06-01'],
  price_unit: [1, 10, 100],
  discount: [0, 10, 35],
  min_order: [1, 15],
  order_multiple: [3, 5],
  lead_days: [0, 14],
};

const PRICE_COLUMNS: readonly (readonly string[])[] = [
  ['price'],
  ['price'],
  ['price', 'currency'],
  ['price', 'discount'],
  ['price', 'price_unit'],
  ['price', 'price_until'],
  ['price', 'price_from'],
  ['price', 'price_from'],
  ['price', 'price_from', 'price_until'],
  ['price', 'price_from', 'currency'],
  ['price', 'price_from', 'discount', 'price_unit'],
  ['discount'],
  ['discount', 'price_from'],
  ['price_unit'],
];

const OTHER_COLUMNS: readonly (readonly string[])[] = [
  [],
  [],
  ['status'],
  ['quantity'],
  ['warehouse', 'quantity'],
  ['status', 'quantity'],
  ['min_order', 'order_multiple', 'lead_days'],
];

/** On both sides of each day on which a price may turn. */
export const PRICE_DAYS = [
  ...[3, 4, 5, 6, 7, 8, 9, 10].map((day) => `2020-01-${String(day).padStart(2, '0')}`),
  ...['2026-01-05', '2026-01-06', '2026-01-07', '2026-01-08', '2026-01-21', '2026-01-22'],
  ...['2997-12-31', '2998-01-01', '2998-06-01', '2998-06-02'],
];

export function randomOfferColumns(dice: Dice): string[] {
  return [...dice.pick(PRICE_COLUMNS), ...dice.pick(OTHER_COLUMNS)];
}

/** The row as a feed of that time has it. No price ends before it begins. */
export function withPriceDays(row: PlainRecord, asOf: string): PlainRecord {
  const dated = { ...row };
  for (const column of ['price_from', 'price_until']) {
    if (row[column] !== TONIGHT && row[column] !== SOON) continue;
    const time = Date.parse(asOf) + (row[column] === SOON ? 2 * DAY_MS : 0);
    dated[column] = new Date(time).toISOString().slice(0, 10);
  }
  const { price_from: from, price_until: until } = dated;
  return from && until && `${until}` < `${from}` ? { ...dated, price_until: from } : dated;
}
