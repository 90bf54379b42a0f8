import type { TableSample } from '../columns/cell-evidence.ts';
import type { Role } from '../columns/header-names.ts';

/** The position of the first of the named columns that the table has, or -1. */
export type ColumnFinder = (...names: string[]) => number;

/**
 * Turns a shop's row into an ordinary one, or into `null` where it is no product. It may remember earlier rows.
 * A rejected row is written out as mended, so mending it again must change nothing.
 */
export type RowMender = (cells: string[]) => string[] | null;

/** What is peculiar to one export of a shop system. */
export interface Shop {
  matches(at: ColumnFinder, sample: TableSample): boolean;
  /** Each field's headers, best first. */
  fields: Partial<Record<Role, readonly string[]>>;
  /** For a field whose column holds a list, the member that counts. The whole list stays an attribute. */
  lists?: Partial<Record<Role, (list: string) => string>>;
  /** The headers of columns that each hold the stock of the warehouse that they name. */
  warehouses?(at: ColumnFinder, sample: TableSample): string[];
  /** Columns whose header suggests a field that they do not hold. */
  attributes?: readonly string[];
  ignore?: readonly string[];
  mender(at: ColumnFinder, sample: TableSample): RowMender;
}

/** The trimmed cell, or '' where the table or the row lacks the column. */
export function cellAt(cells: readonly string[], column: number): string {
  return cells[column]?.trim() ?? '';
}

/** A flag or an id, also where a spreadsheet has made `0.0` of `0`. */
export function codeAt(cells: readonly string[], column: number): string {
  const cell = cellAt(cells, column);
  const number = Number(cell.replace(',', '.'));
  return cell !== '' && Number.isInteger(number) ? String(number) : cell.toLowerCase();
}
