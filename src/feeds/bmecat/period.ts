import { DAY_MS, dayOf } from '../../model/time.ts';
import { quote, RowFault } from '../cells/cell.ts';
import { children, type Element, keyword, text } from './element.ts';

/** The time that a date names, in milliseconds since 1970: a moment, or a whole day, month or year. */
export interface Period {
  first: number;
  last: number;
  zone: string;
}

const DATE_TIME =
  /^(\d{4})(?:-(\d\d)(?:-(\d\d))?)?(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))? ?(?:Z|UTC|GMT|([+-]\d\d)(?::?(\d\d))?)?$/;

/** Reads `<DATETIME type="valid_end_date">` or `<VALID_END_DATE>`. A date without a zone is in `zone`. */
export function periodOf(parent: Element | undefined, type: string, zone: string): Period | undefined {
  const parts = children(parent, 'DATETIME').find((element) => keyword(element, 'type') === type);
  const date = text(parts, 'DATE');
  if (date === undefined) {
    const whole = text(parent, type.toUpperCase());
    return whole === undefined ? undefined : parsePeriod(whole, zone);
  }
  const time = text(parts, 'TIME');
  const written = time === undefined ? date : `${date}T${time}`;
  const hasZone = time !== undefined && /[Z+-]/.test(time);
  return parsePeriod(hasZone ? written : written + (text(parts, 'TIMEZONE') ?? ''), zone);
}

function parsePeriod(written: string, defaultZone: string): Period {
  const [, year, month, day, clock, hours, minutes = '00'] = DATE_TIME.exec(written) ?? [];
  const zone = hours ? `${hours}:${minutes}` : /\d$/.test(written) ? defaultZone : 'Z';
  const date = `${year}-${month ?? '01'}-${day ?? '01'}`;
  const first = Date.parse(`${date}T${clock ?? '00:00'}${zone}`);
  const midnight = Date.parse(date);
  // Date.parse would roll 30 February over into March.
  if (Number.isNaN(first) || dayOf(midnight) !== date) {
    throw new RowFault(`The date ${quote(written)} is not one such as 2026-03-31 or 2026-03-31T18:00+02:00.`);
  }
  if (clock) return { first, last: first, zone };
  const length = day ? DAY_MS : Date.UTC(Number(year), Number(month ?? 12)) - midnight;
  return { first, last: first + length - 1, zone };
}
