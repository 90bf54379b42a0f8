import type { Command } from 'commander';
import type { FeedSummary } from '../../index.ts';
import type { Run } from '../context.ts';
import { printRows } from '../print-rows.ts';
import { formatNumber, formatTime, listOf } from '../text/phrases.ts';
import type { Column } from '../text/table.ts';

const COLUMNS: Column<FeedSummary>[] = [
  { title: 'Feed', cell: (feed) => String(feed.feed), align: 'right' },
  { title: 'Source', cell: (feed) => feed.source, maxWidth: 30 },
  { title: 'As of', cell: (feed) => formatTime(feed.asOf) },
  { title: 'Kind', cell: (feed) => (feed.full ? 'full' : 'delta') },
  { title: 'State', cell: (feed) => feed.state },
  { title: 'Rows', cell: (feed) => formatNumber(feed.rows), align: 'right' },
  { title: 'Created', cell: (feed) => formatNumber(feed.created), align: 'right' },
  { title: 'Updated', cell: (feed) => formatNumber(feed.updated), align: 'right' },
  { title: 'Rejected', cell: (feed) => formatNumber(feed.rejected), align: 'right' },
  { title: 'Delisted', cell: (feed) => formatNumber(feed.delisted), align: 'right' },
  { title: 'Files', cell: (feed) => listOf(feed.files) },
];

export function addFeeds(program: Command, run: Run): void {
  program
    .command('feeds')
    .description('list the imports so far')
    .action(() => run(async (context) => printRows(context, await context.catalog.feeds(), COLUMNS, 'No feeds yet.')));
}
