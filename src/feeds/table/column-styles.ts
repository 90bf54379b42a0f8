import { DECIMAL_MARKS, type ReadingOptions } from '../../model/schemas/index.ts';
import { type Cell, textOf } from '../cells/cell.ts';
import { type DateStyle, orderShownBy, statedDates, USUAL_DATES } from '../cells/day.ts';
import { decimalMarksIn, type NumberStyle, statedNumbers, styleShownBy, UNKNOWN_STYLE } from '../cells/decimal.ts';
import { commaStyleShownBy } from '../cells/link-cell.ts';
import type { ColumnPlan, Styles } from '../columns/column-plan.ts';
import { SIGNS, type Sign } from '../feed.ts';
import type { Table } from './table.ts';

/** What all the rows of a table show of how it writes numbers and dates, added to the `known` signs. */
export async function surveyColumns(table: Table, plan: ColumnPlan, known: readonly Sign[]): Promise<Sign[]> {
  let signs = [...known];
  for await (const { records } of table.records()) signs = signsIn(records, plan, signs);
  return signs;
}

export function signsIn(records: Table['rows'], plan: ColumnPlan, known: readonly Sign[]): Sign[] {
  const { prices, quantities, dates, numbers } = styledColumns(plan);
  const signs = new Set<Sign | undefined>(known);
  const rows: readonly (readonly Cell[])[] = plan.extract ? records.map(plan.extract) : records;
  const cellsAt = (columns: number[]): string[] =>
    columns.flatMap((at) => rows.map((cells) => textOf(cells[at]) ?? ''));
  for (const mark of decimalMarksIn(cellsAt(prices))) signs.add(`price-${mark}`);
  for (const mark of decimalMarksIn(cellsAt(quantities))) signs.add(`quantity-${mark}`);
  for (const cell of cellsAt(dates)) signs.add(orderShownBy(cell));
  for (const style of cellsAt(numbers).map(commaStyleShownBy)) signs.add(style && `comma-${style}`);
  return SIGNS.filter((sign) => signs.has(sign));
}

/** Whether the table has links, or numbers or dates whose style no option states. */
export function hasOpenStyles(plan: ColumnPlan, { decimal, dateOrder }: ReadingOptions): boolean {
  const { prices, quantities, dates, numbers } = styledColumns(plan);
  return numbers.length > 0 || (!decimal && prices.length + quantities.length > 0) || (!dateOrder && dates.length > 0);
}

/** The styles that the options state, or else that the columns show. `usual` is the format's style for numbers. */
export function stylesOf(shown: readonly Sign[], usual: NumberStyle, options: ReadingOptions): Styles {
  const [ofPrices, ofQuantities] = (['price', 'quantity'] as const).map((column) =>
    styleShownBy(DECIMAL_MARKS.filter((mark) => shown.includes(`${column}-${mark}`))),
  );
  const settle = (style: NumberStyle | undefined): NumberStyle =>
    statedNumbers(options.decimal) ??
    (style && usual['.'] && style['.'] !== usual['.'] ? UNKNOWN_STYLE : (style ?? usual));
  return {
    priceStyle: settle(ofPrices ?? ofQuantities),
    quantityStyle: settle(ofQuantities ?? ofPrices),
    dateStyle: statedDates(options.dateOrder) ?? dateStyleOf(shown),
    commaStyle: (['any', 'digits'] as const).find((style) => shown.includes(`comma-${style}`)) ?? 'parts',
  };
}

function styledColumns(plan: ColumnPlan): Record<'prices' | 'quantities' | 'dates' | 'numbers', number[]> {
  const { prices, stocks, terms = {} } = plan;
  const present = (...columns: (number | undefined)[]): number[] => columns.flatMap((at = -1) => (at < 0 ? [] : at));
  return {
    prices: prices.map(({ at }) => at),
    quantities: present(
      ...stocks.map(({ at }) => at),
      ...prices.map(({ from }) => (typeof from === 'object' ? from.at : -1)),
      plan.minQuantity,
      plan.priceUnit,
      terms.link_quantity,
    ),
    dates: present(terms.link_from, terms.link_until),
    numbers: plan.columns.links ? present(plan.sku) : [],
  };
}

function dateStyleOf(shown: readonly Sign[]): DateStyle {
  const [order, contrary] = shown.filter((sign) => sign === 'dmy' || sign === 'mdy');
  if (order === undefined) return USUAL_DATES;
  return contrary === undefined ? { dotted: order, slashed: order } : {};
}
