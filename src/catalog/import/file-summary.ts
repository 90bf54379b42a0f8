import { priceOfRow } from '../../model/items/prices.ts';
import { isRealLink, isRejected, isSamePart, type RejectedRow, type Row } from '../../model/rows/row.ts';
import type { FileReading } from '../../model/schemas/index.ts';

const FIRST_SHOWN = 3;

/** What the rows of one file or sheet gave, so that a person can see at a glance whether it was understood. */
export class FileSummary implements Pick<FileReading, 'counts' | 'products'> {
  readonly counts = { rows: 0, priced: 0, stocked: 0, linked: 0 };
  readonly products: NonNullable<FileReading['products']> = [];

  add(row: Row | RejectedRow, isSound: boolean): void {
    const { counts, products } = this;
    counts.rows++;
    if (!isSound || isRejected(row)) return;
    let isShown = products.length < FIRST_SHOWN;
    if (row.fields.price && ++counts.priced === 1) isShown = true;
    if (row.stock?.some(isCounted) && ++counts.stocked === 1) isShown = true;
    if (row.links.some(isRealLink) && ++counts.linked === 1) isShown = true;
    if (isShown) products.push(productOf(row));
  }
}

function isCounted(stock: [string, number | null]): stock is [string, number] {
  return stock[1] !== null;
}

/** A row without a SKU is shown as the old part of its first link. */
function productOf(row: Row): FileSummary['products'][number] {
  const { sku: own, fields, stock, links } = row;
  const { name = null } = fields;
  const { amount: price, currency } = priceOfRow(row);
  const sku = own ?? links[0]?.old ?? '';
  return {
    sku,
    name,
    price,
    currency,
    stock: Object.fromEntries(stock?.filter(isCounted) ?? []),
    successors: links.flatMap((link) => (isRealLink(link) && isSamePart(link.old, sku) ? (link.new ?? []) : [])),
  };
}
