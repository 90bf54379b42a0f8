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
  { title: 'By', cell: ({ by }) => by, maxWidth: 30 },
  { title: 'Done', cell: ({ at }) => formatTime(at) },
  { title: 'Why', cell: ({ why }) => why ?? null, maxWidth: 60 },
];

export function addHistory(program: Command, run: WithCatalog): void {
  program
    .command('history')
    .description(
      'list what has changed for one number, when and by whom, newest first; of stock, only the latest changes',
    )
    .argument('<sku>', 'a part number')
    .action((sku: string) =>
      run(async (context) => {
        const changes = await context.catalog.history(sku, { signal: context.signal });
        await printRows(context, changes, COLUMNS, `No change of ${sku} is on record.`);
      }),
    );
}
