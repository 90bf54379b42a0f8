import type { Command } from 'commander';
import { FeedOptions } from '../../model/schemas/index.ts';
import type { WithCatalog } from '../context.ts';
import { feedArgument, withFlags } from '../flags.ts';
import { printRows } from '../print-rows.ts';
import { CHANGE_COLUMNS, SKU_COLUMN } from '../text/changes.ts';
import { describeFeed } from '../text/feed-details.ts';

export function addFeed(program: Command, run: WithCatalog): void {
  withFlags(program.command('feed'), FeedOptions)
    .description("show a feed's state, report and reading options")
    .addArgument(feedArgument())
    .option('--changes', 'list every change that it made instead; for a held feed, those that it would make')
    .action((feed: number, { rejects, changes }: FeedOptions & { changes?: boolean }) =>
      run(async (context) => {
        const { catalog, signal, print } = context;
        if (!changes) return print(await catalog.feed(feed, { rejects, signal }), describeFeed);
        if (rejects !== undefined) await catalog.feed(feed, { rejects, signal });
        await printRows(context, catalog.feedChanges(feed, { signal }), [SKU_COLUMN, ...CHANGE_COLUMNS], 'No changes.');
      }),
    );
}
