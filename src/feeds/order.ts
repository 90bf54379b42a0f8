/** A customer's list of numbers, or an order sheet with quantities. */

import { PartlineError } from '../model/errors.ts';
import { quantityFault } from '../model/limits.ts';
import type { ReadingOptions, ResolvedOrder } from '../model/schemas/index.ts';
import { type Cell, RowFault, textOf } from './cells/cell.ts';
import { type NumberStyle, readQuantity, statedNumbers, styleOf } from './cells/decimal.ts';
import { readSku } from './cells/part-number.ts';
import { claimedRoles, noUsableColumn, requireSingleClaims } from './columns/assign-roles.ts';
import { extractorFor } from './columns/extract.ts';
import { NO_DELIMITER } from './csv/headerless.ts';
import type { FeedFile } from './feed.ts';
import { openTable } from './formats.ts';
import { type LocalFile, openLocalFile } from './input/local-file.ts';
import { Spool } from './input/spool.ts';
import { normaliseOptions } from './reading-options.ts';
import { isFiller, type Table } from './table/table.ts';

type OrderLine = Omit<ResolvedOrder['lines'][number], 'resolution'>;
export type Order = Omit<ResolvedOrder, 'lines'> & { lines: OrderLine[] };

const MOST_ORDER_LINES = 100_000;
const ORDER_QUANTITY =
  /^(?:order(?:ed)? ?(?:qty|quantity)?|(?:qty|quantity) ordered|amount|count|pcs|anzahl|stück|bestellmenge|sztuk)$/i;

export async function readOrder(
  given: FeedFile,
  reading: ReadingOptions,
  signal: AbortSignal | undefined,
): Promise<Order> {
  const spool = new Spool();
  try {
    const options = normaliseOptions(reading);
    return await orderOf(await openOrderTable(await openLocalFile(given, spool, signal), options), options);
  } finally {
    await spool.remove();
  }
}

/** Without a header that is known, a file is numbers with quantities if most lines look so, and else bare numbers. */
async function openOrderTable(file: LocalFile, options: ReadingOptions): Promise<Table> {
  try {
    return await openTable(file, options);
  } catch (error) {
    if ((error as PartlineError).code !== 'FEED_UNUSABLE' || options.map) throw error;
    const pairs = await openTable(file, { ...options, columns: ['sku', 'quantity'] });
    const rows = pairs.rows.filter((cells) => !isFiller(cells, pairs.headers));
    const isPair = ([, quantity = '', ...more]: readonly string[]): boolean =>
      /^\s*[\d.,]*\s*$/.test(quantity) && more.join('').trim() === '';
    const isSplit = rows.every(({ length }) => length > 1);
    // A slip in one line must not cost the others. An odd first line is more likely a header.
    const arePairs = isPair(rows[0] ?? []) && rows.filter(isPair).length > rows.length / 2;
    if (isSplit && arePairs) return pairs;
    if (isSplit) throw error;
    // A comma in only some lines may be part of a number such as M8x1,25, unless a space follows it.
    const numbers = await openTable(file, { ...options, columns: ['sku'] });
    const hasColumns = pairs.delimiter !== ',' || numbers.rows.some(([line = '']) => /, +\d+\s*$/.test(line));
    return hasColumns && arePairs ? pairs : numbers;
  }
}

async function orderOf(table: Table, options: ReadingOptions): Promise<Order> {
  const { file, headers } = table;
  const roles = claimedRoles(table, options).map((role) => (role === 'sku' || role === 'quantity' ? role : undefined));
  requireSingleClaims(headers, roles, { file, line: table.headerLine });
  const skuAt = roles.indexOf('sku');
  if (skuAt < 0) throw noUsableColumn(file, headers);
  const quantityAt = roles.includes('quantity')
    ? roles.indexOf('quantity')
    : headers.findIndex((name) => ORDER_QUANTITY.test(name));
  const extract = extractorFor(headers, options);

  const found: Pick<OrderLine, 'line' | 'cells'>[] = [];
  for await (const chunk of table.records()) {
    for (const [at, cells] of chunk.records.entries()) {
      if (isFiller(cells, headers)) continue;
      found.push({ line: chunk.lines[at] as number, cells });
    }
    if (found.length > MOST_ORDER_LINES) {
      throw new PartlineError('LIMIT_EXCEEDED', `An order may have ${MOST_ORDER_LINES} lines; split it.`, { file });
    }
  }
  const rows = found.map(({ cells }) => extract?.(cells) ?? cells);
  const quantities = rows.map((cells) => textOf(cells[quantityAt]) ?? '');
  const style = statedNumbers(options.decimal) ?? styleOf(quantities) ?? table.numberStyle;
  const lines = found.map((line, at) => ({
    ...line,
    ...readOrderLine(rows[at]?.[skuAt], quantities[at], style, options),
  }));
  return { file, headers, lines, delimiter: table.delimiter === NO_DELIMITER ? ',' : table.delimiter };
}

function readOrderLine(
  skuCell: Cell,
  quantityCell: string | undefined,
  style: NumberStyle,
  { prefix = '' }: ReadingOptions,
): Omit<OrderLine, 'line' | 'cells'> {
  try {
    const sku = readSku(skuCell);
    if (sku === null) throw new RowFault('The line has no part number.');
    const text = textOf(quantityCell);
    const quantity = text ? (readQuantity(text, style) ?? null) : null;
    return { sku: prefix + sku, quantity, fault: quantity === null ? null : quantityFault(quantity) };
  } catch (fault) {
    if (!(fault instanceof RowFault)) throw fault;
    return { sku: textOf(skuCell) ?? '', quantity: null, fault: fault.message, option: fault.option };
  }
}
