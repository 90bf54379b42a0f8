import type { Command } from 'commander';
import type { Problem } from '../../index.ts';
import type { Run } from '../context.ts';
import { printRows } from '../print-rows.ts';
import type { Column } from '../text/table.ts';

const COLUMNS: Column<Problem>[] = [
  { title: 'Kind', cell: (problem) => problem.kind },
  { title: 'SKU', cell: (problem) => problem.sku },
  { title: 'Problem', cell: (problem) => problem.message, maxWidth: 400 },
];

export function addProblems(program: Command, run: Run): void {
  program
    .command('problems')
    .description('list loops, dead ends, missing successors and hubs')
    .action(() =>
      run((context) =>
        printRows(context, context.catalog.problems({ signal: context.signal }), COLUMNS, 'No problems.'),
      ),
    );
}
