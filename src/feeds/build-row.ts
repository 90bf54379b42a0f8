import { keyOf } from '../model/keys.ts';
import { appended, NONE } from '../model/lists.ts';
import { cellsAmong, listsOf, type NumberCell, unpacked } from '../model/numbers/number-cells.ts';
import { type Field, isSelfLink, OWN_BIN, type RejectedRow, type Row } from '../model/rows/row.ts';
import { type Cell, checkLabel, isBlankMark, quote, RowFault, textOf } from './cells/cell.ts';
import { isCurrencyCode, readCurrency } from './cells/currency.ts';
import { readDay } from './cells/day.ts';
import { readExportedLink, readLinks } from './cells/links.ts';
import { readNameAsSku, readSku } from './cells/part-number.ts';
import { statusOfAnswer, statusWordOf } from './cells/status.ts';
import { readStock } from './cells/stock.ts';
import type { ColumnPlan } from './columns/column-plan.ts';
import { addOffer } from './row-offer.ts';

const NO_BRAND =
  /^(?:no brand|unbranded|unassigned|ohne marke|brak|sans marque|sin (?:marca|asignar)|sem marca|без бренд[ау])$/iu;

/** A row that has no SKU, and no link between two parts. */
export class NoLink extends RowFault {}

/**
 * Applies the cell rules, which are the same in every format. Throws a `RowFault` for a row that breaks one.
 * `numbers` are those that the record has outside its cells.
 */
export function buildRow(
  given: readonly Cell[],
  plan: ColumnPlan,
  file: string,
  line: number,
  numbers: readonly NumberCell[] = NONE,
): Row {
  const cells = plan.extract === undefined ? given : plan.extract(given);
  const sku = plan.sku < 0 ? null : skuIn(cells, plan);
  const row: Row = {
    file,
    line,
    sku,
    columns: plan.columns,
    fields: {},
    attributes: null,
    stock: null,
    links: [],
    original: undefined,
  };
  if (plan.isExport) readExportedLink(row, cells, plan);
  else if (plan.columns.links) readLinks(row, cells, plan);
  if (sku === null) {
    const [first] = row.links;
    if (first === undefined) throw new NoLink('The row has no SKU and states no link.');
    if (row.links.every(isSelfLink)) {
      throw new NoLink(`The row has no SKU and states no link but that of ${quote(first.old)} to itself.`);
    }
    row.fields.brand = brandIn(cells[plan.brand]);
    return row;
  }
  if (plan.ownNumber >= 0) row.bare = readSku(cells[plan.ownNumber]) ?? undefined;
  for (const { field, at } of plan.fields) {
    const text = textOf(cells[at]);
    const value = typeof text === 'string' ? readField(row, field, text, plan) : text;
    if (value !== undefined) row.fields[field] = value;
  }
  addOffer(row, cells, given, plan);
  for (const { name, at } of plan.attributes) addAttribute(row, name, cells[at]);
  if (plan.numbers.length + numbers.length > 0 || plan.isPacked) addNumbers(row, cells, plan, [...numbers]);
  for (const { at, warehouse, hasSigns } of plan.stocks) {
    const cell = hasSigns && textOf(cells[at]) === '-' ? '0' : cells[at];
    addStock(row, warehouse ?? (plan.warehouse < 0 ? undefined : cells[plan.warehouse]), cell, plan);
  }
  if (plan.addsEachRow) row.bin = OWN_BIN;
  else if (plan.columns.hasSplitRows) row.bin = plan.bins.map((at) => keyOf(textOf(cells[at]) ?? '')).join('\n');
  return row;
}

/** Keeps the SKU where it is readable, so that a full feed does not drop the product. Other errors pass through. */
export function rejectRow(
  fault: unknown,
  cells: readonly Cell[],
  plan: Pick<ColumnPlan, 'sku' | 'columns'> & Partial<ColumnPlan>,
  file: string,
  line: number,
): RejectedRow {
  if (!(fault instanceof RowFault)) throw fault;
  const { message: cause, option, unread } = fault;
  const { brand = -1, columns, extract } = plan;
  const rejected: RejectedRow = { file, line, cause, option, unread, sku: null, columns };
  try {
    const all = extract?.(cells) ?? cells;
    return { ...rejected, sku: skuIn(all, plan), brand: brandIn(all[brand]) };
  } catch {
    return rejected;
  }
}

/** A part without the shared number, such as freight, goes by the source's own. */
function skuIn(
  cells: readonly Cell[],
  {
    sku,
    isNameTheSku,
    ownNumber = -1,
    variant = -1,
    fallbackSkus = NONE,
  }: Pick<ColumnPlan, 'sku'> & Partial<ColumnPlan>,
): string | null {
  const cell = fallbackSkus.length > 0 && isBlankMark(textOf(cells[sku]) ?? '') ? undefined : cells[sku];
  let number = (isNameTheSku ? readNameAsSku(cell) : readSku(cell)) ?? readSku(cells[ownNumber]);
  for (const at of fallbackSkus) number ??= readNameAsSku(cells[at]);
  const suffix = variant < 0 ? undefined : textOf(cells[variant]);
  return number && suffix && !isBlankMark(suffix) ? readNameAsSku(`${number} ${suffix}`) : number;
}

export function addAttribute(row: Row, name: string, cell: Cell): void {
  const value = textOf(cell);
  if (value === undefined) return;
  row.attributes ??= [];
  row.attributes.push([name, value]);
}

function addNumbers(row: Row, cells: readonly Cell[], plan: ColumnPlan, numbers: NumberCell[]): void {
  for (const { kind, at } of plan.numbers) {
    const text = textOf(cells[at]);
    if (text !== undefined) numbers.push([kind, text]);
  }
  const packed = plan.isPacked ? cellsAmong(unpacked(row.attributes ?? [])) : [];
  Object.assign(row.fields, listsOf(numbers.concat(packed)));
}

export function addStock(row: Row, warehouse: Cell, cell: Cell, { quantityStyle, defaultWarehouse }: ColumnPlan): void {
  const text = textOf(cell);
  const quantity = typeof text === 'string' ? readStock(text, quantityStyle) : text;
  if (quantity === undefined) return;
  row.stock = appended(row.stock, [checkLabel(textOf(warehouse) ?? defaultWarehouse, 'warehouse'), quantity]);
}

export function brandIn(cell: Cell): string | undefined {
  const text = textOf(cell);
  return text && !isBlankMark(text) && !NO_BRAND.test(text) ? text : undefined;
}

function readField(row: Row, field: Field, text: string, plan: ColumnPlan): string | undefined {
  switch (field) {
    case 'name':
      return text;
    case 'brand':
      return brandIn(text);
    case 'currency':
      return plan.isExport && !isCurrencyCode(text.toUpperCase()) ? checkLabel(text, field) : readCurrency(text);
    case 'status': {
      const word = statusWordOf((plan.asksIfEnded && (statusOfAnswer(text) ?? statusByEnd(text, plan))) || text);
      if (word?.isStage) row.lifecycle = checkLabel(text, field);
      return word?.status;
    }
    default:
      return checkLabel(text, field);
  }
}

/** Under a header such as "End of Life Date". */
function statusByEnd(text: string, { dateStyle, time = Date.now() }: ColumnPlan): string | undefined {
  const day = /\d\d/.test(text) ? readDay(text, dateStyle, 'end of life') : undefined;
  return day && (Date.parse(day) <= time ? 'discontinued' : 'active');
}
