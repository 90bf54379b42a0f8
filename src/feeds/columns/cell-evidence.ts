/** What a table's first rows show of its columns. */
import { AmbiguousCell, isBlankMark, RowFault } from '../cells/cell.ts';
import { POINT_IS_DECIMAL } from '../cells/decimal.ts';
import { isWordyNumber, type LinkRole, numbersInCell } from '../cells/link-cell.ts';
import { readMinQuantity, readPrice, readPriceUnit } from '../cells/price.ts';
import { statusWordOf } from '../cells/status.ts';
import { readStock } from '../cells/stock.ts';
import type { Role } from './header-names.ts';

/** A header, and the first rows under it. */
export interface TableSample {
  headers: readonly string[];
  rows: readonly (readonly string[])[];
}

const FLAG = /^(?:[ynj01]|yes|no|true|false|ja|nein|tak|nie)$/i;
const DATE = /^(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})(?:[T ].*)?$/;
const MONEY = /^(?:\p{Sc} ?\d[\d.,' ]*|\d[\d.,' ]*(?:[.,]\d\d| ?\p{Sc}))$/u;
const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));
const BIN_CODE =
  /^\p{L}{0,3}\d+(?:[-./ ]\p{L}{0,2}\d+|[-./ ]?\p{L}\d*$)|^\p{L}[-./ ]?\d|^(?:bin|shelf|rack|aisle|row|regal|fach)\b/iu;
const CELLS_JUDGED = 200;
/** Fewer rows show too little to go against a header, or to do without one. */
export const LEAST_JUDGED = 10;
const MOST_WAREHOUSES = 100;

/** The cells of a column that are not blank. */
export function columnOf(rows: TableSample['rows'], at: number): string[] {
  return rows.map((row) => row[at]?.trim() ?? '').filter((cell) => cell !== '');
}

/** How many different pairs of cells two columns have. */
export function countPairs(rows: TableSample['rows'], one: number, other: number): number {
  return new Set(rows.map((cells) => `${cells[one]}\n${cells[other]}`)).size;
}

export function isFlag(cell: string): boolean {
  return FLAG.test(cell);
}

export function shareOf(cells: readonly string[], test: (cell: string) => boolean): number {
  const judged = cells.filter((cell) => !isBlankMark(cell)).slice(0, CELLS_JUDGED);
  return judged.length === 0 ? 0 : judged.filter(test).length / judged.length;
}

function isReadBy(read: (text: string, style: typeof POINT_IS_DECIMAL) => unknown): (cell: string) => boolean {
  return (cell) => {
    try {
      read(cell, POINT_IS_DECIMAL);
      return true;
    } catch (fault) {
      if (!(fault instanceof RowFault)) throw fault;
      return fault instanceof AmbiguousCell;
    }
  };
}

function readsAs(role: LinkRole): (cell: string) => boolean {
  return isReadBy((cell) => numbersInCell(cell, role, { commaStyle: 'parts', hasWordyNumbers: false }, null));
}

/** Such as `Pump kit A`: words, and none that are understood around a number. */
export function isWordyPredecessor(cell: string): boolean {
  return cell.includes(' ') && !readsAs('predecessor')(cell);
}

function isLink(cell: string): boolean {
  return !isFlag(cell) && !DATE.test(cell) && !isMoney(cell) && readsAs('successor')(cell);
}

const FITS: Partial<Record<Role, (cell: string) => boolean>> = {
  sku: (cell) => /[\d_]|^[^\p{Ll}\s]{2,}$/u.test(cell) && !isWordyNumber(cell) && !DATE.test(cell) && !isMoney(cell),
  name: (cell) => /\p{L}{2}/u.test(cell),
  price: isReadBy(readPrice),
  quantity: isReadBy(readStock),
  min_quantity: (cell) => !isMoney(cell.replace(/[.,]00$/, '')) && isReadBy(readMinQuantity)(cell),
  price_unit: (cell) => !/[.,]\d?[1-9]0?$/.test(cell) && (cell === 'M' || isReadBy(readPriceUnit)(cell)),
  status: (cell) => !isFlag(cell) && isReadBy(statusWordOf)(cell),
  currency: (cell) => cell.length <= 4 && !/\d/.test(cell),
  successor: isLink,
  predecessor: (cell) => isLink(cell.replace(/^\p{L}+ /u, '')),
};

/** Whether the cell could be a value of that field. */
export function fits(role: Role, cell: string): boolean {
  return FITS[role]?.(cell) ?? true;
}

export function isMoney(cell: string): boolean {
  return MONEY.test(cell);
}

export function areCurrencies(cells: readonly string[]): boolean {
  return shareOf(cells, (cell) => CURRENCY_CODES.has(cell)) === 1;
}

/** Few values, each of them often, as in a column of categories. */
export function areRepeated(cells: readonly string[]): boolean {
  return 4 * new Set(cells).size < cells.length;
}

/** Nearly every one of so many rows has a value of its own, and not just its place in the list. */
export function areKeys(cells: readonly string[], rows: number): boolean {
  return cells.length >= 0.9 * rows && new Set(cells).size >= 0.8 * cells.length && !arePositions(cells);
}

export function isBarcode(cell: string): boolean {
  return /^\d{12,14}$/.test(cell);
}

export function isProse(cell: string): boolean {
  return /\p{L}{3}.* \S|\S .*\p{L}{3}/u.test(cell.slice(0, 100));
}

/** A supplier's own codes for statuses, such as `00` and `12`, among which a `0` or a `D` may mean anything. */
export function areStatusCodes(cells: readonly string[]): boolean {
  const isKnown = isReadBy(statusWordOf);
  const hasWords = [...new Set(cells)].some((cell) => cell.length > 1 && !isBlankMark(cell) && isKnown(cell));
  return cells.length >= LEAST_JUDGED && !hasWords && shareOf(cells, (cell) => !isKnown(cell)) > 0.1;
}

/** Rows that are counted through: 1, 2, 3. */
export function arePositions(cells: readonly string[]): boolean {
  const isNext = (cell: string, at: number): boolean => Number(cell) === Number(cells[at - 1] ?? 0) + 1;
  return (cells[0] === '1' || cells[0] === '0') && 2 * cells.filter(isNext).length > cells.length;
}

/** Places within a warehouse, such as `A-01-03`, as against the names of warehouses. */
export function areBins(cells: readonly string[]): boolean {
  return shareOf(cells, (cell) => BIN_CODE.test(cell)) > 0.5 || new Set(cells).size > MOST_WAREHOUSES;
}
