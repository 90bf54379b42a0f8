/** Each source's price of one part over time, read from its history. */
import type { Day } from '../rows/row.ts';
import type { AnnouncedPrice, PriceHistory } from '../schemas/index.ts';
import { DAY_MS, dayOf, endOf } from '../time.ts';
import { earliestTimeIn, type HistoryEvent, isFirst, snapshotAt } from './history.ts';
import type { Item } from './item.ts';
import { shownPrice } from './offers.ts';
import { CARRIED, fieldOfOffer, isSame, periodsIn, priceOn, type Snapshot, sourcesAmong } from './snapshot.ts';

/** `events` are all that the item has, newest first. */
export function pricesBySource(item: Item, latest: Snapshot, events: readonly HistoryEvent[]): PriceHistory['sources'] {
  // Without a first event, the history begins with a change, and something held before it.
  const [margin, oldest] = events.some(isFirst) ? [0, Number.POSITIVE_INFINITY] : [DAY_MS, earliestTimeIn(item.facts)];
  const start = events.reduce((earliest, { time }) => Math.min(earliest, time - margin), oldest);
  const fields = [...latest.keys(), ...events.flatMap(({ was = {} }) => Object.keys(was))];
  return sourcesAmong(fields)
    .map((source) => ({ source, prices: pricesOf(source, dayOf(start), latest, events) }))
    .filter(({ prices }) => prices.length > 0);
}

function pricesOf(source: string, start: Day, latest: Snapshot, all: readonly HistoryEvent[]): AnnouncedPrice[] {
  const [price, carried] = [fieldOfOffer(source, 'price'), fieldOfOffer(source, CARRIED)];
  const events = all.filter(({ was = {} }) => price in was || carried in was);
  const values = [latest.get(price), ...events.map(({ was }) => was?.[price])];
  const days = [...events.map(({ time }) => dayOf(time)), ...values.flatMap(periodsIn).map(([from]) => from)];
  const prices: AnnouncedPrice[] = [];
  let last: ReturnType<typeof shownPrice> | undefined;
  for (const day of new Set([start, ...days.filter((one) => one > start).sort()])) {
    const snapshot = snapshotAt(endOf(day), latest, events);
    const shown = shownPrice(priceOn(day, snapshot.has(carried) ? snapshot.get(price) : undefined));
    if (shown.price === null ? (last?.price ?? null) === null : isSame(shown, last)) continue;
    prices.push({ price_from: day, ...shown });
    last = shown;
  }
  return prices;
}
