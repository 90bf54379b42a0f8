/**
 * A price with a first day is kept in a slot of its own, such as `price@2027-03-01`, and so are the currency, unit and
 * discount that come with it. So it replaces nothing when it is merged, and the earlier price holds until its day.
 *
 * A statement *takes effect* on its feed's day, or on its first day if that is later. On any day, the one that has
 * taken effect last counts. Say January's feed announces 44 from March, and February's list says 40 without a date.
 * The 40 counts in February and the 44 in March, until a feed of March or later says otherwise.
 */
import { countsOn, type Days, LAST_DAY, turningDaysOf } from '../days.ts';
import { NONE } from '../lists.ts';
import { type Stamp, timeIn } from '../merging/stamps.ts';
import { type Day, TERMS } from '../rows/row.ts';
import { addDays, dayOf } from '../time.ts';
import {
  type Contribution,
  isQuote,
  type Slot,
  type Statement,
  type Value,
  type Values,
  valueIn,
  WITHDRAWN,
} from './facts.ts';

/** The slots that make a price, and that may have a first day. */
export const PRICE_SLOTS = ['price', 'currency', 'price_unit', 'discount'] as const;
const DATED = /^(?:price|currency|price_unit|discount)@/;

export function isPriceSlot(slot: Slot): boolean {
  return (PRICE_SLOTS as readonly Slot[]).includes(undatedSlot(slot));
}

/** Whether the values give a price for any day. */
export function hasPrice(values: Values): boolean {
  return Object.keys(values).some((slot) => undatedSlot(slot) === 'price' && values[slot]);
}

/** Whether the slot holds a term of an offer, such as its discount or its lead time. */
export function isTerm(slot: Slot): boolean {
  return (TERMS as readonly Slot[]).includes(undatedSlot(slot));
}

export function datedSlot(slot: Slot, from: Day | undefined): Slot {
  return from === undefined ? slot : `${slot}@${from}`;
}

/** `price` for `price@2027-03-01`. Any other slot is its own. */
export function undatedSlot(slot: Slot): Slot {
  return isDated(slot) ? slot.slice(0, slot.indexOf('@')) : slot;
}

export function firstDayOf(slot: Slot): Day | undefined {
  return isDated(slot) ? slot.slice(slot.indexOf('@') + 1) : undefined;
}

/** Every slot of every row comes by here, so the pattern is tried only where the `@` is in its place. */
export function isDated(slot: Slot): boolean {
  const at = slot.length - '@YYYY-MM-DD'.length;
  return at > 0 && slot[at] === '@' && DATED.test(slot);
}

/** The days on which any of these sources' prices may change, in order. */
export function priceDaysOf(contributions: readonly Pick<Contribution, 'statements'>[]): readonly Day[] {
  let periods: Days[] | undefined;
  for (const { statements } of contributions) {
    for (const { values } of statements) {
      for (const slot in values) {
        const value = values[slot];
        const [from, until] = [firstDayOf(slot), isQuote(value) ? value.until : undefined];
        if (from || until) periods = [...(periods ?? []), { from, until }];
      }
    }
  }
  return periods ? turningDaysOf(periods) : NONE;
}

/** What a source says for one day, with every price in its plain slot. A price past its last day is withdrawn. */
export function contributionOn(contribution: Contribution, day: Day): Contribution {
  if (priceDaysOf([contribution]).length === 0) return contribution;
  const counting = new Map<Slot, { order: string; slot: Slot }>();
  for (const { feed, values } of contribution.statements) {
    for (const slot in values) {
      const [plain, from] = [undatedSlot(slot), firstDayOf(slot)];
      const order = `${effectiveDayOf(slot, feed)} ${feed} ${from ?? ''}`;
      if (countsOn({ from }, day) && order > (counting.get(plain)?.order ?? '')) counting.set(plain, { order, slot });
    }
  }
  const statements = contribution.statements.map(({ feed, values }): Statement => {
    const onDay: Record<Slot, Value> = {};
    for (const [slot, value] of Object.entries(values)) {
      if (counting.get(undatedSlot(slot))?.slot !== slot) continue;
      onDay[undatedSlot(slot)] = isQuote(value) && !countsOn(value, day) ? WITHDRAWN : value;
    }
    return { feed, values: onDay };
  });
  return { ...contribution, statements };
}

/** The last day of a source's last price, unless that has no end. */
export function lastPricedDayOf(contribution: Contribution): Day | undefined {
  const last = priceDaysOf([contribution]).at(-1);
  const price = last && valueIn(contributionOn(contribution, addDays(last, -1)), 'price');
  return isQuote(price) && price.until && !valueIn(contributionOn(contribution, LAST_DAY), 'price')
    ? price.until
    : undefined;
}

/**
 * Whether a dated statement can never count again, because a newer feed's was in effect when that feed came. Some
 * suppliers give each night's prices that night's date, and the item would otherwise grow with every one.
 */
export function isOvertaken(slot: Slot, feed: Stamp, by: { slot: Slot; feed: Stamp }): boolean {
  if (by.feed <= feed || undatedSlot(by.slot) !== undatedSlot(slot)) return false;
  const day = dayOf(timeIn(by.feed));
  return [slot, by.slot].every((one) => countsOn({ from: firstDayOf(one) }, day));
}

function effectiveDayOf(slot: Slot, feed: Stamp): Day {
  const [day, from = ''] = [dayOf(timeIn(feed) || 0), firstDayOf(slot)];
  return from > day ? from : day;
}
