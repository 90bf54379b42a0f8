/** The cells that hold the terms of an offer. Each gives exact decimal text, or `null` where it says that there is none. */

import { LAST_DAY } from '../../model/days.ts';
import { add, compareDecimals, lessDiscount, scale } from '../../model/decimals.ts';
import type { Day } from '../../model/rows/row.ts';
import { quote, RowFault, unknownWord } from './cell.ts';
import { type NumberStyle, readDecimal } from './decimal.ts';
import { ON_REQUEST, phrasebook } from './phrases.ts';
import { withoutMeasure } from './stock.ts';

/** No share is in the thousands, so either mark is a decimal one. */
const SHARES: NumberStyle = { '.': 'decimal', ',': 'decimal' };
const SHARE = /^([-−+]?[\d.,]{1,30})\s?(%)?$/;
/** Several discounts in a row, such as `50+10` or `50% + 20%`. */
export const IN_A_ROW = /^[\d.,]{1,6} ?%?(?: ?\+ ?[\d.,]{1,6} ?%?){1,4}$/;
const FIGURE = /^[-−+]?[.,]?\d[\d.,'\s]{0,30}$/;
/** `5`, `5 days`, `ca. 2-3 weeks`. Of a range, it captures the end. */
const DURATION =
  /^(?:(?:ca|approx|about|up to|bis|do|до)\.? ?|[~≤<] ?)?(?:\d{1,3} ?(?:[-–]|to|bis|à|a) ?)?(\d[\d.,]{0,9})\s?(\p{L}[\p{L}. ]{0,30})?$/iu;
const LONGEST_LEAD = 3650;

const isNone = phrasebook([true, `${ON_REQUEST}, none, no, kein, keine, brak`]);
const isWithoutDiscount = phrasebook([true, 'net, nett, netto, neto, none, no, kein, brak']);
const isAtOnce = phrasebook([
  true,
  `stock, in stock, ex stock, from stock, immediate, immediately, same day, sofort, sofort lieferbar, ab Lager, lagernd,
  od ręki, en stock, immédiat, inmediata, immediata, op voorraad, в наличии, в наявності, skladem, ihned`,
]);
const daysIn = phrasebook(
  [1 / 24, 'h, hr, hrs, hour, hours, Std, Stunden, godz, heures, horas, ore, uur'],
  [
    1,
    `d, day, days, working day, working days, business day, business days, workdays, Tag, Tage, Tagen, Werktag, Werktage,
    Arbeitstag, Arbeitstage, AT, WT, dzień, dni, dni robocze, dni roboczych, j, jour, jours, jours ouvrés, día, días,
    días hábiles, giorno, giorni, gg, dag, dagen, werkdagen, день, дня, дней, дн, дні, днів, den, dny, dnů`,
  ],
  [
    7,
    `w, wk, wks, week, weeks, Wo, Woche, Wochen, tydzień, tygodnie, tygodni, tygodniach, tyg, semaine, semaines, sem, semana,
    semanas, settimana, settimane, weken, неделя, недели, недель, нед, тиждень, тижні, тижнів, týden, týdny, týdnů`,
  ],
  [
    30,
    'month, months, Monat, Monate, Monaten, miesiąc, miesiące, mois, mes, meses, mese, mesi, maand, maanden, месяц, месяца',
  ],
);

/** In percent. `isFraction` says that 0.35 without a percent sign is 35. Of `50+10`, each is taken off what is left. */
export function readDiscount(text: string, isFraction: boolean): string {
  if (!IN_A_ROW.test(text)) return isWithoutDiscount(text) ? '0' : readShare(text, 'discount', () => isFraction);
  const shares = text.split('+').map((share) => readShare(share.trim(), 'discount', () => false));
  const left = shares.reduce(lessDiscount, '100');
  return add('100', `-${left}`);
}

/** In percent. No tax is below one percent, so 0.19 is 19. */
export function readTaxRate(text: string): string {
  return readShare(text, 'vat', (figure) => figure.startsWith('0.'));
}

function readShare(text: string, field: string, isFraction: (figure: string) => boolean): string {
  const [, written, sign] = SHARE.exec(text) ?? [];
  const figure = written && readDecimal(written, SHARES, field);
  if (!figure) throw unknownWord(field, text, 'is not in percent; say what it means', 'PERCENT');
  const percent = !sign && isFraction(figure) ? scale(figure, '100', '1') : figure;
  if (!percent.startsWith('-') && compareDecimals(percent, '100') <= 0) return percent;
  throw new RowFault(`The ${field} ${quote(text)} is not from 0 to 100 percent.`);
}

/** ERPs write 0 where none is set. */
export function readMinOrder(text: string, style: NumberStyle): string | null {
  const quantity = readOrderQuantity(text, style, 'min_order');
  if (quantity?.startsWith('-')) throw new RowFault(`The least order ${quote(text)} is negative.`);
  return quantity === '0' ? null : quantity;
}

export function readOrderMultiple(text: string, style: NumberStyle): string | null {
  const quantity = readOrderQuantity(text, style, 'order_multiple');
  if (quantity === null || Number(quantity) > 0) return quantity;
  throw new RowFault(`The order multiple ${quote(text)} must be more than 0; leave it blank where there is none.`);
}

function readOrderQuantity(text: string, style: NumberStyle, field: string): string | null {
  const figure = withoutMeasure(text);
  if (FIGURE.test(figure)) return readDecimal(figure, style, field.replace('_', ' ')) ?? null;
  if (isNone(text)) return null;
  throw unknownWord(field, text, 'is not a number of pieces; say what it means', 'NUMBER');
}

/** In whole days, and of a range the longest. `usualUnit` is how many days a bare 1 is. */
export function readLeadDays(text: string, style: NumberStyle, usualUnit = 1): string | null {
  const [, figure, word] = DURATION.exec(text) ?? [];
  const unit = word === undefined ? usualUnit : daysIn(word);
  if (figure && unit) {
    const days = Math.ceil(Number(readDecimal(figure, style, 'lead time')) * unit);
    if (days <= LONGEST_LEAD) return String(days);
    throw new RowFault(`The lead time ${quote(text)} is more than ten years; give it in days.`);
  }
  if (isAtOnce(text)) return '0';
  if (isNone(text)) return null;
  throw unknownWord('lead_days', text, 'is not a number of days or weeks; say what it means', 'DAYS');
}

/** 7 for a header such as `Lead time (weeks)`. */
export function daysInUnitOf(header: string): number {
  const words = header.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu) ?? [];
  // A lone letter is a unit only at the end: the Polish `w dniach` is not in weeks.
  const units = words.map((word, at) => (word.length > 1 || at === words.length - 1 ? daysIn(word) : undefined));
  return units.findLast(Boolean) ?? 1;
}

/** Rejects days that run backwards. The last day of the calendar stands for no end. */
export function priceDays(
  from: Day | undefined,
  until: Day | undefined,
): { from: Day | undefined; until: Day | undefined } {
  if (from && until && until < from) throw new RowFault(`The price ends on ${until}, before it begins on ${from}.`);
  return { from, until: until === LAST_DAY ? undefined : until };
}
