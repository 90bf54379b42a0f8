/** Joins a quantity on a line of its own to the number above or below it. */

import { figureIn } from './evidence.ts';
import type { Side } from './figures.ts';
import type { OrderRow } from './order-rows.ts';
import { profileOf, roleOfHeader } from './signs.ts';
import { isFarewell, patternOf, type Wish } from './written-line.ts';

export type ReadRow = OrderRow & { wishes: Wish[] };

interface LoneQuantity {
  row: ReadRow;
  figure: string;
  /** By an x, a unit or a word such as "qty". */
  isMarked: boolean;
}

interface Pair {
  number: ReadRow;
  quantity: LoneQuantity;
  side: Side;
}

const LONE = /^(?:[-–•*>] )*\(?(?:(?<label>\p{L}[\p{L} .]{2,30}?)[ :=]+)?(?<count>(?:[x×] ?)?-?\d.{0,30}?)\)?$/iu;
const WHICH_PART: Omit<Wish, 'sku'> = {
  doubt: 'Which part is this quantity for? Write it on the line of its number.',
};
const WHICH_SIDE: Omit<Wish, 'sku'> = {
  doubt: 'Is this quantity for the number above or below? Give `columns` sku,quantity or `columns` quantity,sku.',
  option: 'columns',
};

/** The quantity's line becomes part of its number's. `stated` is the side that the user has given. */
export function withLoneQuantities(rows: readonly ReadRow[], stated: Side | undefined): readonly ReadRow[] {
  const all = stated === 'none' ? [] : rows.flatMap((row) => loneQuantityIn(row) ?? []);
  if (all.length === 0) return rows;
  const quantities = areFiguresQuantities(rows, all, stated) ? all : all.filter(({ isMarked }) => isMarked);
  const pairs = pairsOf(rows, quantities, stated);
  const changed = new Map<ReadRow, ReadRow | []>();
  for (const { row } of quantities) {
    changed.set(row, { ...row, wishes: [{ sku: textOf(row), ...(pairs ? WHICH_PART : WHICH_SIDE) }] });
  }
  for (const pair of pairs ?? []) changed.set(pair.number, joined(pair)).set(pair.quantity.row, []);
  return rows.flatMap((row) => changed.get(row) ?? row);
}

function textOf({ cells }: ReadRow): string {
  return cells.join(' ').replace(/\s+/g, ' ').trim();
}

function loneQuantityIn(row: ReadRow): LoneQuantity | undefined {
  const text = textOf(row);
  if (/^\d{1,3}$/.test(text)) return { row, figure: text, isMarked: false };
  const { label, count = '' } = LONE.exec(text)?.groups ?? {};
  const figure = figureIn(count);
  const isMarked = label ? namesQuantity(label) : figure !== count;
  // The catalog may have a part X2, and "3001 10x" has a number of its own.
  return figure && isMarked && !isBareNumber(row) && !/\d{4}\s|\s(?!\d{3}(?!\d))/.test(figure)
    ? { row, figure, isMarked }
    : undefined;
}

/** "Order" and "Total Qty" may head a column of quantities, but "Order 17" and "Total qty: 5" are no part's. */
function namesQuantity(label: string): boolean {
  const { kinds } = profileOf(label);
  return kinds.has('quantity') && !kinds.has('total') && roleOfHeader(label) === 'quantity';
}

function isBareNumber({ wishes }: ReadRow): boolean {
  return wishes.length === 1 && wishes[0]?.pattern === 'number';
}

/** Bare figures may be parts in a list. They count if the catalog lacks one of them, and every number has its quantity. */
function areFiguresQuantities(rows: readonly ReadRow[], all: LoneQuantity[], stated: Side | undefined): boolean {
  if (!stated && all.every(({ row, isMarked }) => isMarked || isBareNumber(row))) return false;
  const numbers = rows.filter(isBareNumber).length - all.filter(({ row }) => isBareNumber(row)).length;
  return numbers === all.length && pairsOf(rows, all, stated)?.length === numbers;
}

/** An order keeps to one side: that which pairs more within paragraphs, or else more in all. `undefined` for a tie. */
function pairsOf(rows: readonly ReadRow[], quantities: LoneQuantity[], stated: Side | undefined): Pair[] | undefined {
  if (stated) return pairsOn(stated, rows, quantities).pairs;
  const [after, before] = [pairsOn('after', rows, quantities), pairsOn('before', rows, quantities)];
  const lead = after.unparted - before.unparted || after.pairs.length - before.pairs.length;
  if (lead === 0 && after.pairs.length > 0) return undefined;
  return (lead > 0 ? after : before).pairs;
}

/** `unparted` counts the pairs without an empty line between them. */
function pairsOn(
  side: Side,
  rows: readonly ReadRow[],
  quantities: LoneQuantity[],
): { pairs: Pair[]; unparted: number } {
  const byRow = new Map(quantities.map((quantity) => [quantity.row, quantity]));
  const pairs: Pair[] = [];
  let unparted = 0;
  let open: { number: ReadRow; at: number } | undefined;
  for (const [at, row] of (side === 'after' ? rows : rows.toReversed()).entries()) {
    const quantity = byRow.get(row);
    if (quantity && open) {
      pairs.push({ number: open.number, quantity, side });
      if (Math.abs(row.line - open.number.line) === at - open.at) unparted++;
    }
    if (!isDescription(row)) open = !quantity && isBareNumber(row) ? { number: row, at } : undefined;
  }
  return { pairs, unparted };
}

/** It may stand between the two. A line with a digit may hold a number that was not recognised. */
function isDescription(row: ReadRow): boolean {
  return row.wishes.length === 0 && !/\d/.test(textOf(row)) && !isFarewell(textOf(row));
}

function joined({ number, quantity: { row, figure, isMarked }, side }: Pair): ReadRow {
  return {
    line: number.line,
    cells: [(side === 'after' ? [number, row] : [row, number]).map(textOf).join(' ')],
    wishes: number.wishes.map((wish) => ({ ...wish, quantity: figure, pattern: patternOf(side, isMarked) })),
  };
}
