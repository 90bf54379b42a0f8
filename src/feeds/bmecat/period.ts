import type { Day } from '../../model/rows/row.ts';
import { dayOf, type Period, parsePeriod } from '../../model/time.ts';
import { quote, RowFault } from '../cells/cell.ts';
import { children, type Element, keyword, text } from './element.ts';

/** Reads `<DATETIME type="valid_end_date">` or `<VALID_END_DATE>`. A date without a zone is in `zone`. */
export function periodOf(parent: Element | undefined, type: string, zone: string): Period | undefined {
  const parts = children(parent, 'DATETIME').find((element) => keyword(element, 'type') === type);
  const date = text(parts, 'DATE');
  if (date === undefined) {
    const whole = text(parent, type.toUpperCase());
    return whole === undefined ? undefined : readPeriod(whole, zone);
  }
  const time = text(parts, 'TIME');
  const written = time === undefined ? date : `${date}T${time}`;
  const hasZone = time !== undefined && /[Z+-]/.test(time);
  return readPeriod(hasZone ? written : written + (text(parts, 'TIMEZONE') ?? ''), zone);
}

/** The first and the last day of a list of prices, as they are written, whatever their zone. */
export function daysOf(list: Element, zone: string): { from: Day | undefined; until: Day | undefined } {
  const [start, end] = [periodOf(list, 'valid_start_date', zone), periodOf(list, 'valid_end_date', zone)];
  const dayIn = (its: string, time: number): Day => dayOf(time - Date.parse(`1970-01-01T00:00${its}`));
  // A price that ends at midnight does not hold on the day that begins then.
  return { from: start && dayIn(start.zone, start.first), until: end && dayIn(end.zone, end.last - 1) };
}

function readPeriod(written: string, zone: string): Period {
  const period = parsePeriod(written, zone);
  if (period) return period;
  throw new RowFault(`The date ${quote(written)} is not one such as 2026-03-31 or 2026-03-31T18:00+02:00.`);
}
