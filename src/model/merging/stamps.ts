import type { Key } from '../keys.ts';

/** A feed's place in the order of its source's feeds, as short ASCII text that compares with `<`. */
export type Stamp = string;

/** Older than every feed. */
export const NEVER: Stamp = '';

/** Older than every feed, but not `NEVER`. */
export const EARLIEST: Stamp = '0';

export interface FeedOrder {
  /** Milliseconds since 1970. */
  time: number;
  full: boolean;
  /** The file's own update counter. */
  counter: number | null;
  /** The number that the catalog gave the feed when it began. */
  feed: number;
}

/** By time; then deltas after full feeds; then by update counter; then the feed imported later. */
export function stampOf({ time, full, counter, feed }: FeedOrder): Stamp {
  return sortable(time) + (full ? 'f' : 'u') + sortable(counter === null ? 0 : counter + 1) + sortable(feed);
}

/** Above the stamps of all feeds before the time, and below those of the others. */
export function firstStampAt(time: number): Stamp {
  return sortable(time);
}

/** The stamp as far as it does not depend on the order of imports. */
export function momentOf(stamp: Stamp): string {
  return stamp === EARLIEST ? EARLIEST : stamp.slice(0, after(stamp, after(stamp, 0) + 1));
}

/** A feed's place among those of all sources. At one moment the sources' keys decide, and not who was imported first. */
export function precedenceOf(stamp: Stamp, source: Key): string {
  return `${momentOf(stamp)}${source}\0${stamp}`;
}

export function timeIn(stamp: Stamp): number {
  return Number.parseInt(stamp.slice(1, after(stamp, 0)), 36);
}

export function feedNumberOf(stamp: Stamp): number {
  return Number.parseInt(stamp.slice(momentOf(stamp).length + 1), 36);
}

/** Base 36 behind its length, so that longer numbers sort later without padding. */
function sortable(value: number): string {
  const digits = value.toString(36);
  return digits.length.toString(36) + digits;
}

function after(stamp: Stamp, numberAt: number): number {
  return numberAt + 1 + Number.parseInt(stamp.charAt(numberAt), 36);
}
