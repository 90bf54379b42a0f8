import { PartlineError } from '../../model/errors.ts';
import { type Cell, textOf } from '../cells/cell.ts';
import { type DateOrder, type DateStyle, orderShownBy, statedDates, USUAL_DATES } from '../cells/day.ts';
import { type NumberStyle, statedNumbers, styleOf, UNKNOWN_STYLE } from '../cells/decimal.ts';
import type { ColumnPlan, Styles } from '../columns/column-plan.ts';
import type { ReadingOptions } from '../feed.ts';
import type { Table } from './table.ts';

/**
 * How a table writes numbers and dates, from all of its rows. It is only asked once a cell can be read in two ways,
 * so most files are read once. `usual` is the format's own style.
 */
export async function surveyStyles(
  table: Table,
  plan: ColumnPlan,
  usual: NumberStyle,
  options: ReadingOptions,
): Promise<Styles> {
  const price = plan.fields.find(({ field }) => field === 'price')?.at ?? -1;
  const { link_quantity = -1, link_from = -1, link_until = -1 } = plan.terms ?? {};
  const prices = new Set<NumberStyle | undefined>();
  const quantities = new Set<NumberStyle | undefined>();
  const orders = new Set<DateOrder | undefined>();
  for await (const records of soundRecords(table)) {
    const rows: readonly (readonly Cell[])[] = plan.extract ? records.map(plan.extract) : records;
    const column = (at: number): string[] => (at < 0 ? [] : rows.map((cells) => textOf(cells[at]) ?? ''));
    prices.add(styleOf(column(price)));
    quantities.add(styleOf(column(plan.quantity))).add(styleOf(column(link_quantity)));
    for (const at of [link_from, link_until]) for (const cell of column(at)) orders.add(orderShownBy(cell));
  }
  const [ofPrices, ofQuantities] = [agreed(prices), agreed(quantities)];
  const settle = (shown: NumberStyle | undefined): NumberStyle =>
    statedNumbers(options.decimal) ??
    (shown && usual['.'] && shown['.'] !== usual['.'] ? UNKNOWN_STYLE : (shown ?? usual));
  return {
    priceStyle: settle(ofPrices ?? ofQuantities),
    quantityStyle: settle(ofQuantities ?? ofPrices),
    dateStyle: statedDates(options.dateOrder) ?? dateStyleOf(orders),
  };
}

/** Where the file breaks off is for the reading proper to report. */
async function* soundRecords(table: Table): AsyncGenerator<string[][]> {
  try {
    for await (const { records } of table.records()) yield records;
  } catch (error) {
    if (!(error instanceof PartlineError)) throw error;
  }
}

function agreed(styles: Set<NumberStyle | undefined>): NumberStyle | undefined {
  styles.delete(undefined);
  return styles.size > 1 ? UNKNOWN_STYLE : [...styles][0];
}

function dateStyleOf(orders: Set<DateOrder | undefined>): DateStyle {
  const [order, contrary] = [...orders].filter((shown) => shown !== undefined);
  if (order === undefined) return USUAL_DATES;
  return contrary === undefined ? { dotted: order, slashed: order } : {};
}
