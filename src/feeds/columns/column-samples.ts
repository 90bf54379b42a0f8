/** A few values of each column, by which a person can tell what it holds. */
import { PartlineError } from '../../model/errors.ts';
import type { ColumnSample } from '../../model/schemas/index.ts';
import { shortened } from '../../model/text.ts';
import { columnOf, type TableSample } from './cell-evidence.ts';
import { columnNames } from './header-names.ts';

const MOST_COLUMNS = 1000;
const MOST_VALUES = 3;
const LONGEST_NAME = 500;
const LONGEST_VALUE = 60;

export function samplesOf({ headers, rows }: TableSample): ColumnSample[] {
  return columnNames(headers.slice(0, MOST_COLUMNS)).flatMap((column, at) => {
    if (column === '' || column.length > LONGEST_NAME) return [];
    const values = [...new Set(columnOf(rows, at))].slice(0, MOST_VALUES);
    return { column, values: values.map((value) => shortened(value, LONGEST_VALUE)) };
  });
}

/** A question about a table's columns comes with their values. */
export function withSamples<Result>(table: TableSample, decide: () => Result): Result {
  try {
    return decide();
  } catch (error) {
    if (error instanceof PartlineError && error.option === 'map') error.columns = samplesOf(table);
    throw error;
  }
}
