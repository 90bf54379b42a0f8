/** Reads a row's price and the terms of its offer, as the file states them. The catalog makes the price net when it is shown. */
import { scale } from '../model/decimals.ts';
import { keyOf } from '../model/keys.ts';
import { appended } from '../model/lists.ts';
import type { Day, PriceBreak, Row, Term } from '../model/rows/row.ts';
import {
  AmbiguousCell,
  type Cell,
  isBlankMark,
  OUT_OF_RANGE,
  quote,
  RowFault,
  textOf,
  unknownWord,
} from './cells/cell.ts';
import { currencyOrSignIn, isCurrencyCode, mayBeOneCurrency } from './cells/currency.ts';
import { readDay } from './cells/day.ts';
import {
  priceDays,
  readDiscount,
  readLeadDays,
  readMinOrder,
  readOrderMultiple,
  readTaxRate,
} from './cells/offer-terms.ts';
import { readMinQuantity, readPrice, readPriceUnit, saysOnePiece } from './cells/price.ts';
import type { ColumnPlan } from './columns/column-plan.ts';

type Cells = readonly Cell[];

/** `given` are the cells as the file has them, before the option `value` has put its meanings in their place. */
export function addOffer(row: Row, cells: Cells, given: Cells, plan: ColumnPlan): void {
  const { columns, isNet, isWithoutTax } = plan.offer;
  let { from, vat } = plan.offer;
  let until: Day | undefined;
  if (columns) addTerms(row, cells, given, plan);
  const breaks = addAmounts(row, cells, plan);
  const amount = row.fields.price;
  if (columns) {
    const dayAt = (at: number | undefined, what: string): Day | undefined => {
      const text = textAt(cells, at);
      return text ? readDay(text, plan.dateStyle, `price's ${what} day`) : undefined;
    };
    ({ from, until } = priceDays(dayAt(columns.price_from, 'first') ?? from, dayAt(columns.price_until, 'last')));
    if (columns.vat !== undefined && amount && !isWithoutTax) vat = taxIn(textAt(cells, columns.vat), vat);
  }
  if (from || breaks || (amount && (until || vat || isNet))) row.prices = [{ amount, breaks, from, until, vat, isNet }];
}

function textAt(cells: Cells, at: number | undefined): string | null | undefined {
  const text = at === undefined ? undefined : textOf(cells[at]);
  return text && isBlankMark(text) ? undefined : text;
}

function addTerms({ fields }: Row, cells: Cells, given: Cells, { offer, quantityStyle }: ColumnPlan): void {
  const add = (term: Term, read: (text: string) => string | null | undefined): void => {
    const text = textAt(cells, offer.columns?.[term]);
    const value = text && readTerm(term, text, read);
    if (value !== undefined) fields[term] = value;
  };
  add('price_unit', (text) => readPriceUnit(text, quantityStyle));
  add('discount', (text) => {
    const group = textAt(given, offer.columns?.discount) ?? '';
    if (offer.groups && !offer.groups.has(`discount:${keyOf(group)}`) && !text.endsWith('%')) {
      throw unknownWord('discount', group, 'is the name of a group; give its percent', 'PERCENT');
    }
    return readDiscount(text, offer.hasFractions);
  });
  add('min_order', (text) => readMinOrder(text, quantityStyle));
  add('order_multiple', (text) => readOrderMultiple(text, quantityStyle));
  if (offer.isSoldInPacks && fields.price_unit) fields.order_multiple ??= fields.price_unit;
  add('lead_days', (text) => readLeadDays(text, quantityStyle, offer.leadUnit));
}

/** Many figures that are out of range show that the column is something else, so their faults say which term they are of. */
function readTerm<Value>(term: Term, text: string, read: (text: string) => Value): Value {
  try {
    return read(text);
  } catch (fault) {
    if (!(fault instanceof RowFault) || fault.unread || fault instanceof AmbiguousCell) throw fault;
    throw new RowFault(fault.message, fault.option, [OUT_OF_RANGE + term, text]);
  }
}

function taxIn(text: string | null | undefined, usual: string | undefined): string {
  const rate = text === undefined ? usual : readTaxRate(text ?? '0');
  if (rate !== undefined) return rate;
  throw new RowFault('The price includes tax, and the row has no rate; fill it in, or give `vat`.', 'vat');
}

/** Sets the price of the least quantity, with its unit and currency. Returns the breaks, if there are any. */
function addAmounts(row: Row, cells: Cells, plan: ColumnPlan): PriceBreak[] | undefined {
  const { prices, offer, minQuantity, priceStyle, quantityStyle } = plan;
  const { fields } = row;
  const hasOwnUnit = Boolean(fields.price_unit);
  let breaks: PriceBreak[] | null = null;
  for (const { at, from, unit, isFallback } of prices) {
    if (isFallback && fields.price) break;
    const text = withoutMarkup(textOf(cells[at]));
    const written = typeof text === 'string' ? readPrice(text, priceStyle) : text;
    const amount = written && offer.isInCents ? scale(written, '1', '100') : written;
    if (amount === undefined) continue;
    // The columns of several breaks may be for different numbers of pieces, and the row has one unit.
    const price =
      amount && !hasOwnUnit && unit !== prices[0]?.unit ? scale(amount, offer.unit ?? '1', unit ?? '1') : amount;
    const leastAt = typeof from === 'object' ? from.at : minQuantity;
    const leastText = leastAt < 0 ? undefined : textOf(cells[leastAt]);
    const least = typeof from === 'number' ? from : (leastText && readMinQuantity(leastText, quantityStyle)) || 1;
    // Pairs of columns that a row does not need are filled with 0, or repeat an earlier one.
    if (typeof from === 'object' && (price === '0' || breaks?.some(([other]) => other === least))) continue;
    if (!breaks?.some(([other]) => other < least)) fields.price = price;
    if (price && text && !isBareFigure(text)) {
      addCurrencyOf(text, row, offer.headerCurrency);
      if (!hasOwnUnit && saysOnePiece(text)) fields.price_unit = '1';
    }
    if (least !== 1 || plan.hasBreakColumns) breaks = appended<PriceBreak>(breaks, [least, price]);
  }
  if (fields.price) {
    if (offer.unit) fields.price_unit ??= offer.unit;
    if (offer.headerCurrency && fields.currency === undefined) setCurrency(row, offer.headerCurrency);
    if (
      offer.defaultCurrency &&
      fields.currency === undefined &&
      mayBeOneCurrency(offer.defaultCurrency, row.currencySign ?? offer.defaultCurrency)
    ) {
      setCurrency(row, offer.defaultCurrency);
    }
  }
  return breaks ?? undefined;
}

/** Some shops export a price as their pages show it, with its currency in an element: `570<span>грн</span>`. */
function withoutMarkup(text: string | null | undefined): string | null | undefined {
  return text?.endsWith('>') ? text.replace(/(?<=\d ?)<\w+[^<>]*>([^<>\d]*)<\/\w+>$/, ' $1') : text;
}

/** A currency stands before or after its amount, so most cells need no search for one. */
function isBareFigure(text: string): boolean {
  return isDigit(text.charCodeAt(0)) && isDigit(text.charCodeAt(text.length - 1));
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

function addCurrencyOf(price: string, row: Row, ofHeader: string | undefined): void {
  const currency = currencyOrSignIn(price);
  if (currency === undefined) return;
  const ofRow = (row.fields.currency && currencyOrSignIn(`1 ${row.fields.currency}`)) ?? row.currencySign;
  const [other, where] = ofRow && !mayBeOneCurrency(currency, ofRow) ? [ofRow, 'row'] : [ofHeader, 'header'];
  if (other && !mayBeOneCurrency(currency, other)) {
    throw new RowFault(`The price ${quote(price)} is in ${currency}, but its ${where} names the currency ${other}.`);
  }
  setCurrency(row, currency);
}

function setCurrency(row: Row, currency: string): void {
  if (isCurrencyCode(currency)) row.fields.currency = currency;
  else row.currencySign ??= currency;
}
