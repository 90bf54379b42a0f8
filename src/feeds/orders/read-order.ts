/** A customer's order: a list of numbers, the lines of an e-mail, or a sheet. */

import { PartlineError, throwIfAborted } from '../../model/errors.ts';
import { quantityFault } from '../../model/limits.ts';
import { batchesOf } from '../../model/lists.ts';
import type { Attention, ReadingOptions, ResolvedOrder } from '../../model/schemas/index.ts';
import { quote, RowFault, textOf } from '../cells/cell.ts';
import { type NumberStyle, readQuantity, statedNumbers, styleOf, UNKNOWN_STYLE } from '../cells/decimal.ts';
import { readSku } from '../cells/part-number.ts';
import { extractorFor } from '../columns/extract.ts';
import type { FeedFile } from '../feed.ts';
import { openLocalFile } from '../input/local-file.ts';
import { Spool } from '../input/spool.ts';
import { normaliseOptions } from '../reading-options.ts';
import { namesFor } from './choose-columns.ts';
import { arePositions, figureIn, type KnownAmong, strengthOf } from './evidence.ts';
import type { Side } from './figures.ts';
import { type ReadRow, withLoneQuantities } from './lone-quantities.ts';
import { filled, type Layout, layoutOf } from './order-layout.ts';
import { withQuotations } from './quotations.ts';
import { roleOfHeader } from './signs.ts';
import { anyOf } from './vocabulary.ts';
import { candidatesIn, hasCount, isFarewell, isLabelled, type Wish, wishesBeside, wishesIn } from './written-line.ts';

type OrderLine = Omit<ResolvedOrder['lines'][number], 'resolution'>;
/** A line's `attention` has only what the reading shows. */
export type Order = Omit<ResolvedOrder, 'lines' | 'shortage'> & { lines: OrderLine[] };

const LINES_AT_ONCE = 500;
const UNIT_HEADER = new RegExp(`^(?:\\p{L}+ )?${anyOf('unitHeader')}\\.?(?: of measure)?$`, 'iu');
const PIECES = new RegExp(`^(?:${anyOf('unit')}\\.?|\\P{L}*)$`, 'iu');
const PACK = new RegExp(`^${anyOf('pack')}\\.?$`, 'iu');

export async function readOrder(
  given: FeedFile,
  reading: ReadingOptions,
  knownInCatalog: KnownAmong,
  signal: AbortSignal | undefined,
): Promise<Order> {
  const spool = new Spool();
  try {
    const options = normaliseOptions(reading);
    const { prefix = '' } = options;
    const knownAmong: KnownAmong = async (texts) => {
      throwIfAborted(signal);
      const known = await knownInCatalog([...new Set(texts)].filter(Boolean).map((text) => prefix + text));
      return { has: (text) => known.has(prefix + text), hasNearly: (text) => known.hasNearly(prefix + text) };
    };
    const file = await openLocalFile(given, spool, signal);
    const layout = await layoutOf(file, options, knownAmong);
    return orderOf(file.name, layout, await readRows(layout, options, knownAmong), options);
  } finally {
    await spool.remove();
  }
}

async function readRows(layout: Layout, options: ReadingOptions, knownAmong: KnownAmong): Promise<readonly ReadRow[]> {
  const { rows, header, headers, columns, delimiter } = layout;
  const extract = extractorFor(headers, options);
  const side = columns ? undefined : statedSide(options);
  const unitAt = header?.cells.findIndex((cell, at) => UNIT_HEADER.test(cell) && !columns?.includes(at)) ?? -1;
  const read: ReadRow[] = [];
  let hasOrdered = false;
  let isSigned = false;
  for (const batch of batchesOf(rows, LINES_AT_ONCE)) {
    const some = batch.map((row) => {
      const isAbove = row.line < (header?.line ?? 0);
      const cells = extract?.(row.cells) ?? row.cells;
      const [sku = '', quantity = ''] = columns?.map((at) => textOf(cells[at]) ?? '') ?? [];
      const inCells =
        columns && !isAbove ? { sku, quantity, caution: cautionOnUnit(row.cells, unitAt, sku) } : undefined;
      const text = filled(row.cells).join(delimiter === ',' ? ', ' : '  ');
      const remarks = inCells ? row.cells.filter((cell, at) => !columns?.includes(at) && hasCount(cell)) : [];
      return { row, isAbove, inCells, text, remarks, isPlain: inCells && isPlainRow(inCells, text) };
    });
    const known = await knownAmong(
      some.flatMap(({ inCells, text, remarks, isPlain }) => [
        ...remarks.flatMap(candidatesIn),
        ...(isPlain ? [] : [inCells?.sku ?? '', ...candidatesIn(text)]),
      ]),
    );
    for (const { row, isAbove, inCells, text, remarks, isPlain } of some) {
      const isAlone =
        filled(row.cells).length === 1 &&
        !figureIn(inCells?.quantity ?? '') &&
        (headers.length > 1 || !options.columns);
      let wishes: Wish[] = inCells ? [inCells] : [];
      if (!isPlain && !(inCells && known.has(inCells.sku))) {
        const written = wishesIn(text, { known, side, isAside: isSigned || isAbove });
        if (!inCells || (isAlone && !extract) || isLabelled(text)) wishes = written;
        else if (written.length === 0 && !figureIn(inCells.quantity) && !/\d/.test(inCells.sku)) wishes = [];
        else if (!header && !figureIn(inCells.quantity) && !strengthOf(inCells.sku, known) && written.length > 0)
          wishes = written;
      }
      if (inCells && wishes[0] === inCells) {
        wishes.push(...remarks.flatMap((cell) => wishesBeside(cell, known)).filter(({ sku }) => sku !== inCells.sku));
      } else if (
        inCells &&
        wishes.length === 0 &&
        !isAlone &&
        !isLabelled(text) &&
        row.cells.some((cell) => roleOfHeader(cell) === 'quantity')
      ) {
        wishes = [{ sku: text, doubt: 'Is this the header of another table? Give each table as an order of its own.' }];
      }
      hasOrdered ||= wishes.length > 0;
      isSigned ||= hasOrdered && wishes.length === 0 && isFarewell(text);
      read.push({ ...row, wishes });
    }
  }
  return withQuotations(columns ? read : withLoneQuantities(read, side));
}

/** The catalog counts pieces, and does not know how many are in a box. */
function cautionOnUnit(cells: readonly string[], unitAt: number, sku: string): Attention | undefined {
  const unit = (cells[unitAt] ?? cells.find((cell) => cell.trim() !== sku && PACK.test(cell.trim())) ?? '').trim();
  if (PIECES.test(unit)) return undefined;
  return { kind: 'unit', text: `The unit is ${quote(unit)}, but the answer counts pieces.` };
}

/** A row with something like a number and a quantity in their cells needs no word from the catalog. */
function isPlainRow({ sku, quantity }: { sku: string; quantity: string }, text: string): boolean {
  return /\d/.test(sku) && figureIn(quantity) !== undefined && !(/\s/.test(sku) && isLabelled(text));
}

function statedSide({ columns }: ReadingOptions): Side | undefined {
  if (!columns) return undefined;
  const roles = columns.map(roleOfHeader);
  const quantityAt = roles.indexOf('quantity');
  if (quantityAt < 0) return 'none';
  return roles.slice(0, quantityAt).includes('sku') ? 'after' : 'before';
}

function orderOf(file: string, layout: Layout, rows: readonly ReadRow[], options: ReadingOptions): Order {
  const { header, columns, delimiter = ',' } = layout;
  // The answer keeps the sheet's own header, also where `columns` has said what is under it.
  const headers = header?.cells ?? layout.headers;
  const wishes = rows.flatMap((row) => row.wishes);
  if (!options.columns) requireOneReading(file, wishes);
  const style =
    statedNumbers(options.decimal) ??
    styleOf(wishes.map(({ quantity = '' }) => figureIn(quantity) ?? '')) ??
    UNKNOWN_STYLE;
  const columnAt = (at = -1): Order['reading']['sku'] =>
    at < 0 ? null : { column: at + 1, header: headers[at] || null };
  return {
    file,
    headers: headers.length > 0 ? headers : namesFor(columns ?? [0], ''),
    delimiter,
    reading: {
      headerLine: header?.line ?? null,
      sku: columnAt(columns?.[0]),
      quantity: columnAt(columns?.[1]),
      patterns: [...new Set(wishes.flatMap(({ pattern }) => pattern ?? []))],
    },
    lines: rows.flatMap(({ line, cells, wishes }) =>
      wishes.map((wish) => ({
        line,
        cells,
        ...checkedWish(wish, style, options),
        attention: wish.caution ? [wish.caution] : [],
      })),
    ),
    skipped: rows.flatMap(({ line, cells, wishes }) => (wishes.length === 0 ? { line, cells } : [])),
  };
}

/** A doubt about one line costs only that line. One about them all is a question about the order. */
function requireOneReading(file: string, wishes: readonly Wish[]): void {
  const asked = (message: string): PartlineError =>
    new PartlineError('FEED_AMBIGUOUS', message, { file, option: 'columns' });
  if (wishes[0]?.doubt && wishes.every(({ option }) => option)) throw asked(wishes[0].doubt);
  if (arePositions(wishes.map(({ pattern, quantity = '' }) => (pattern === 'quantity number' ? quantity : '')))) {
    throw asked(
      'Do the lines begin with quantities or with positions? Give `columns` quantity,sku or `columns` other,sku.',
    );
  }
}

function checkedWish(
  wish: Wish,
  style: NumberStyle,
  { prefix = '' }: ReadingOptions,
): Omit<OrderLine, 'line' | 'cells' | 'attention'> {
  try {
    if (wish.doubt) throw new RowFault(wish.doubt, wish.option);
    const sku = readSku(wish.sku);
    if (sku === null) throw new RowFault('The line has no part number.');
    const quantity = wish.quantity ? (readQuantity(figureIn(wish.quantity) ?? wish.quantity, style) ?? null) : null;
    return { sku: prefix + sku, quantity, fault: quantity === null ? null : quantityFault(quantity) };
  } catch (fault) {
    if (!(fault instanceof RowFault)) throw fault;
    return { sku: wish.sku, quantity: null, fault: fault.message, option: fault.option };
  }
}
