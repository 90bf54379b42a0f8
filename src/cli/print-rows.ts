import type { Context } from './context.ts';
import { type Column, TextTable } from './text/table.ts';

const ROWS_ALIGNED_AT_ONCE = 1000;

/** Prints any number of rows in constant memory: as lines of JSON, as a table, or else the sentence `none`. */
export async function printRows<Row>(
  { output, json }: Context,
  rows: Iterable<Row> | AsyncIterable<Row>,
  columns: Column<Row>[],
  none: string,
): Promise<void> {
  if (json) {
    for await (const row of rows) await output.json(row);
    return;
  }
  const table = new TextTable(columns);
  let block: Row[] = [];
  for await (const row of rows) {
    if (block.length === ROWS_ALIGNED_AT_ONCE) {
      await output.lines(table.format(block));
      block = [];
    }
    block.push(row);
  }
  await output.lines(block.length === 0 ? [none] : table.format(block));
}
