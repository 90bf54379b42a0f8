/**
 * The catalog's own idea of the time, so that one host with a wrong clock does no lasting harm.
 *
 * Each writer shows the journal its clock. One that is close to the *believed* time moves that on. One that is far from
 * it is *doubted*: either it is wrong, or nobody has written for a while. Only a later writer can tell which, by
 * agreeing with the one or with the other. Whatever cannot be taken back, such as expiry, goes by the believed time.
 */
import { DAY_MS } from '../../model/time.ts';

export interface Clock {
  /** The believed time. It is 0 until two writers have agreed. */
  time: number;
  /** What the last writer's clock said, if that was far from the believed time. */
  doubted?: number | undefined;
}

export const UNSET_CLOCK: Clock = { time: 0 };

/** More than a day, so that each nightly import agrees with the one before it. */
export const CLOCK_TOLERANCE_MS = 1.5 * DAY_MS;
/** A writer this soon after a doubted one may be the same host on the same night, and so proves nothing. */
const SAME_NIGHT_MS = DAY_MS / 2;

/** The journal's clock once a writer has shown it its own, `now`. */
export function clockAfter(clock: Clock, now: number): Clock {
  const { time, doubted } = clock;
  if (agree(time, now)) return { time: Math.max(time, now) };
  if (doubted === undefined) return { time, doubted: now };
  if (time === 0 && agree(doubted, now)) return { time: Math.max(doubted, now) };
  if (Math.abs(now - doubted) < SAME_NIGHT_MS) return clock;
  const bearsItOut = now > doubted && now > time === doubted > time;
  if (!bearsItOut) return { time, doubted: now };
  // With weekly imports each clock is doubted, and is borne out by the next one.
  return agree(doubted, now) ? { time: now } : { time: doubted, doubted: now };
}

export function isBehind({ time }: Clock, now: number): boolean {
  return now < time - CLOCK_TOLERANCE_MS;
}

/**
 * The time to note on something that expires. Noting too late a time only keeps it for longer, so a clock that may be
 * behind gives way to the latest that the journal has seen.
 */
export function timeToNote(clock: Clock, now: number): number {
  return clock.time === 0 || isBehind(clock, now) ? Math.max(now, clock.time, clock.doubted ?? 0) : now;
}

/** A feed may be dated up to a day ahead, since its sender may be in another time zone. */
export function isFarAhead(time: number, now = Date.now()): boolean {
  return time > now + DAY_MS;
}

function agree(a: number, b: number): boolean {
  return Math.abs(a - b) <= CLOCK_TOLERANCE_MS;
}
