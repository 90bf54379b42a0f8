import type { Command } from 'commander';
import type { FeedSummary } from '../../index.ts';
import { FeedsOptions } from '../../model/schemas/index.ts';
import { nameOfState } from '../../wording/outcomes.ts';
import { formatNumber, formatSigned, formatTime, listOf } from '../../wording/values.ts';
import type { WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';
import { printRows } from '../print-rows.ts';
import type { Column } from '../text/table.ts';

const COLUMNS: Column<FeedSummary>[] = [
  { title: 'Feed', cell: (feed) => String(feed.feed), align: 'right' },
  { title: 'Source', cell: (feed) => feed.source, maxWidth: 30 },
  { title: 'As of', cell: (feed) => formatTime(feed.asOf) },
  { title: 'Kind', cell: (feed) => (feed.full ? 'full' : 'delta') },
  { title: 'State', cell: nameOfState },
  { title: 'Rows', cell: (feed) => formatNumber(feed.rows), align: 'right' },
  { title: 'Created', cell: (feed) => formatNumber(feed.created), align: 'right' },
  { title: 'Updated', cell: (feed) => formatNumber(feed.updated), align: 'right' },
  { title: 'Overruled', cell: (feed) => formatNumber(feed.outranked), align: 'right' },
  { title: 'Rejected', cell: (feed) => formatNumber(feed.rejected), align: 'right' },
  { title: 'Dropped', cell: (feed) => formatNumber(feed.delisted), align: 'right' },
  { title: 'Files', cell: (feed) => listOf(feed.files) },
  { title: 'Imported', cell: ({ at, by }) => formatSigned(at, by) },
  { title: 'Undone', cell: (feed) => (feed.isDiscarded ? null : takenOut(feed)) },
  { title: 'Discarded', cell: (feed) => (feed.isDiscarded ? takenOut(feed) : null) },
];

function takenOut({ undoneAt, undoneBy }: FeedSummary): string | null {
  return undoneAt && formatSigned(undoneAt, undoneBy);
}

export function addFeeds(program: Command, run: WithCatalog): void {
  withFlags(program.command('feeds'), FeedsOptions)
    .description('list the feeds so far, oldest first')
    .action((options: FeedsOptions) =>
      run(async (context) => {
        const none = options.source === undefined ? 'No feeds yet.' : `No feeds from ${options.source}.`;
        await printRows(context, await context.catalog.feeds(options), COLUMNS, none);
      }),
    );
}
