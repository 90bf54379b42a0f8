import type { Key } from '../keys.ts';

/** A feed's place in the order of its source's feeds, as short ASCII text that compares with `<`. */
export type Stamp = string;

/** Older than every feed. */
export const NEVER: Stamp = '';

/** Older than every feed, but newer than `NEVER`. It stamps what no feed has stated, such as a correction. */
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

/**
 * Stamps sort by the feed's time. At equal times deltas come after full feeds, then the update counter decides, and
 * last the order of import.
 */
export function stampOf({ time, full, counter, feed }: FeedOrder): Stamp {
  return sortable(time) + (full ? 'f' : 'u') + sortable(counter === null ? 0 : counter + 1) + sortable(feed);
}

/** A bound for comparing stamps with a time: the stamps of earlier feeds sort below it, and all others above. */
export function firstStampAt(time: number): Stamp {
  return sortable(time);
}

/** The stamp without the feed's number, which is its only part that depends on the order of imports. */
export function momentOf(stamp: Stamp): string {
  return stamp === EARLIEST ? EARLIEST : stamp.slice(0, after(stamp, after(stamp, 0) + 1));
}

/**
 * A text that orders the feeds of different sources. If two are equal in time, kind and counter, the keys of their
 * sources decide, so that the order of imports does not.
 */
export function precedenceOf(stamp: Stamp, source: Key): string {
  return `${momentOf(stamp)}${source}\0${stamp}`;
}

export function timeIn(stamp: Stamp): number {
  return Number.parseInt(stamp.slice(1, after(stamp, 0)), 36);
}

export function feedNumberOf(stamp: Stamp): number {
  return Number.parseInt(stamp.slice(momentOf(stamp).length + 1), 36);
}

/** Writes a number so that it sorts as text without padding: its count of digits, then its digits, in base 36. */
function sortable(value: number): string {
  const digits = value.toString(36);
  return digits.length.toString(36) + digits;
}

/** The position just past the `sortable` number that begins at `numberAt`. */
function after(stamp: Stamp, numberAt: number): number {
  return numberAt + 1 + Number.parseInt(stamp.charAt(numberAt), 36);
}
