import { LIMITS } from '../model/limits.ts';
import { appended } from '../model/lists.ts';
import { type Field, isRejected, isSelfLink, type RejectedRow, type Row } from '../model/row.ts';
import { type Cell, checkLabel, quote, RowFault, textOf } from './cells/cell.ts';
import { type NumberStyle, readDecimal, readQuantity } from './cells/decimal.ts';
import { readExportedLink, readLinks } from './cells/links.ts';
import { readSku } from './cells/part-number.ts';
import { readStatus } from './cells/status.ts';
import type { ColumnPlan } from './columns/column-plan.ts';

const DEFAULT_WAREHOUSE = 'default';

/** Applies the cell rules, which are the same in every format. Throws a `RowFault` for a row that breaks one. */
export function buildRow(given: readonly Cell[], plan: ColumnPlan, file: string, line: number): Row {
  const cells = plan.extract === undefined ? given : plan.extract(given);
  const sku = plan.sku < 0 ? null : readSku(cells[plan.sku]);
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
    if (first === undefined) throw new RowFault('The row has no SKU and states no link.');
    if (row.links.every(isSelfLink)) {
      throw new RowFault(`The row has no SKU and states no link but that of ${quote(first.old)} to itself.`);
    }
    return row;
  }
  for (const { field, at } of plan.fields) {
    const text = textOf(cells[at]);
    const value = typeof text === 'string' ? readField(field, text, plan) : text;
    if (value !== undefined) row.fields[field] = value;
  }
  if (plan.currency !== undefined && row.fields.price) row.fields.currency = plan.currency;
  for (const { name, at } of plan.attributes) addAttribute(row, name, cells[at]);
  if (plan.quantity >= 0) {
    addStock(row, plan.warehouse < 0 ? undefined : cells[plan.warehouse], cells[plan.quantity], plan.quantityStyle);
  }
  return row;
}

/** Keeps the SKU where it is readable, so that a full feed does not drop the product. Other errors pass through. */
export function rejectRow(
  fault: unknown,
  cells: readonly Cell[],
  { sku, columns, extract }: Pick<ColumnPlan, 'sku' | 'columns'> & Partial<ColumnPlan>,
  file: string,
  line: number,
): RejectedRow {
  if (!(fault instanceof RowFault)) throw fault;
  const rejected: RejectedRow = { file, line, cause: fault.message, option: fault.option, sku: null, columns };
  try {
    return { ...rejected, sku: readSku((extract?.(cells) ?? cells)[sku]) };
  } catch {
    return rejected;
  }
}

/** Puts the prefix before every part number of a row, whatever format it came in. */
export function prefixRow(row: Row | RejectedRow, prefix: string): Row | RejectedRow {
  const isTooLong = (number: string | null): boolean => prefix.length + (number?.length ?? 0) > LIMITS.skuLength;
  const sku = row.sku === null || isTooLong(row.sku) ? null : prefix + row.sku;
  if (isRejected(row)) return { ...row, sku };

  const tooLong = [row.sku, ...row.links.flatMap((link) => [link.old, link.new])].find(isTooLong);
  if (tooLong) {
    const { file, line, columns, original } = row;
    const cause = `With its prefix, the part number ${quote(tooLong)} is longer than ${LIMITS.skuLength} characters.`;
    return { file, line, cause, sku, columns, original };
  }
  const links = row.links.map((link) => ({ ...link, old: prefix + link.old, new: link.new && prefix + link.new }));
  const prefixed = { ...row, sku, links };
  if (row.chain) prefixed.chain = row.chain.map((number) => prefix + number);
  return prefixed;
}

export function addAttribute(row: Row, name: string, cell: Cell): void {
  const value = textOf(cell);
  if (value === undefined) return;
  row.attributes ??= [];
  row.attributes.push([name, value]);
}

export function addStock(row: Row, warehouse: Cell, cell: Cell, style: NumberStyle): void {
  const text = textOf(cell);
  const quantity = typeof text === 'string' ? readQuantity(text, style) : text;
  if (quantity === undefined) return;
  row.stock = appended(row.stock, [checkLabel(textOf(warehouse) ?? DEFAULT_WAREHOUSE, 'warehouse'), quantity]);
}

function readField(field: Field, text: string, plan: ColumnPlan): string | undefined {
  switch (field) {
    case 'name':
      return text;
    case 'price':
      return readDecimal(text, plan.priceStyle, field);
    case 'status':
      return readStatus(text);
    default:
      return checkLabel(text, field);
  }
}
