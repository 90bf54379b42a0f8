import type { Command } from 'commander';
import type { Problem } from '../../index.ts';
import { type Dated, DatedAhead } from '../../model/schemas/index.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';
import { printRows } from '../print-rows.ts';
import type { Column } from '../text/table.ts';

const COLUMNS: Column<Problem>[] = [
  { title: 'Kind', cell: (problem) => problem.kind },
  { title: 'SKU', cell: (problem) => problem.sku },
  { title: 'Problem', cell: (problem) => problem.message, maxWidth: 400 },
];

export function addProblems(program: Command, run: WithCatalog): void {
  withFlags(program.command('problems'), DatedAhead)
    .description(
      'list loops, dead ends, missing successors, hubs, mixed kinds of links, sources that disagree, collisions, and numbers that differ only in punctuation',
    )
    .action(({ at }: Dated) =>
      run((context) =>
        printRows(context, context.catalog.problems({ at, signal: context.signal }), COLUMNS, 'No problems.'),
      ),
    );
}
