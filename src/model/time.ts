import { PartlineError } from './errors.ts';
import type { Day } from './row.ts';

export const DAY_MS = 86_400_000;

const ISO_TIME = /^(\d{4}-\d{2}-\d{2})(?:[T ](\d{2}:\d{2}(?::\d{2}(?:\.\d+)?)?) ?(Z|[+-]\d{2}(?::?\d{2})?)?)?$/i;

/** Milliseconds since 1970, from ISO 8601 text that is UTC unless it says otherwise. */
export function timeOf(value: Date | string, option: string): number {
  const time = typeof value === 'string' ? parseIsoTime(value.trim()) : value.getTime();
  if (time >= 0) return time;
  const message = `${option} must be a date from 1970 on, such as 2026-03-31 or 2026-03-31T18:00+02:00, not "${value}".`;
  throw new PartlineError('INVALID_OPTION', message);
}

function parseIsoTime(text: string): number {
  const [, day, clock = '00:00', zone = 'Z'] = ISO_TIME.exec(text) ?? [];
  const midnight = Date.parse(day ?? '');
  // Date.parse would roll 30 February over into March.
  if (Number.isNaN(midnight) || dayOf(midnight) !== day) return Number.NaN;
  return Date.parse(`${day}T${clock}${zone.length === 3 ? `${zone}:00` : zone.toUpperCase()}`);
}

const UNITS: Readonly<Record<string, number>> = {
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: DAY_MS,
  w: 7 * DAY_MS,
  y: 365 * DAY_MS,
};

/** The milliseconds in a span such as `36h` or `14d`; `NaN` for other text. */
export function durationOf(text: string): number {
  const [, count, unit = ''] = /^(\d{1,6}) ?([a-z])$/.exec(text.trim().toLowerCase()) ?? [];
  return Number(count) * Number(UNITS[unit]);
}

/** The day in UTC. */
export function dayOf(time: number): Day {
  return new Date(time).toISOString().slice(0, 10);
}

export function addDays(day: Day, days: number): Day {
  return dayOf(Date.parse(day) + days * DAY_MS);
}

let known = { since: 0, day: dayOf(0) };

/** Formatting a date would take a tenth of a lookup's time, so it is done once a day. */
function today(): Day {
  const now = Date.now();
  const since = now - (now % DAY_MS);
  if (since !== known.since) known = { since, day: dayOf(since) };
  return known.day;
}

/** The day that answers are for. */
export function dayAt(at: Date | string | undefined): Day {
  return at === undefined ? today() : dayOf(timeOf(at, '--at'));
}
