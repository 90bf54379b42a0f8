import type { Command } from 'commander';
import type { PastChange } from '../../index.ts';
import { formatTime } from '../../wording/values.ts';
import type { WithCatalog } from '../context.ts';
import { printRows } from '../print-rows.ts';
import { CHANGE_COLUMNS } from '../text/changes.ts';
import type { Column } from '../text/table.ts';

const COLUMNS: Column<PastChange>[] = [
  {
    title: 'Feed',
    cell: ({ cause, feed }) => (cause === 'feed' ? String(feed) : `${cause} ${feed ?? ''}`.trim()),
    align: 'right',
  },
  { title: 'Source', cell: ({ source }) => source, maxWidth: 30 },
  { title: 'As of', cell: ({ asOf }) => formatTime(asOf) },
  ...CHANGE_COLUMNS,
  { title: 'Why', cell: ({ why }) => why ?? null, maxWidth: 60 },
];

export function addHistory(program: Command, run: WithCatalog): void {
  program
    .command('history')
    .description('list what corrections, and the feeds that are still kept, changed for one number, newest first')
    .argument('<sku>', 'a part number')
    .action((sku: string) =>
      run(async (context) => {
        const changes = await context.catalog.history(sku, { signal: context.signal });
        await printRows(context, changes, COLUMNS, `No feed that is still kept has changed ${sku}.`);
      }),
    );
}
