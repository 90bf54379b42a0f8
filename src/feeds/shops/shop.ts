import type { TableSample } from '../columns/assign-roles.ts';

/** Turns a shop's row into an ordinary one, or into `null` where it is no product. It may remember earlier rows. */
export type RowMender = (cells: string[]) => string[] | null;

/** What is peculiar to one shop system's product export. */
export interface Shop {
  /** `at` gives the position of the first of the named columns that the table has, or -1. */
  matches(at: ColumnFinder): boolean;
  /** The column that says whether a product is on sale, where no header tells. */
  status?: string;
  /** Columns whose header suggests a field that they do not hold. */
  attributes: readonly string[];
  mender(at: ColumnFinder, sample: TableSample): RowMender;
}

export type ColumnFinder = (...names: string[]) => number;

export function isBlank(cell: string | undefined): boolean {
  return cell === undefined || cell.trim() === '';
}
