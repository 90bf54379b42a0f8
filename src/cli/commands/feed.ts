import type { Command } from 'commander';
import type { Run } from '../context.ts';
import { feedArgument, nonBlank } from '../option-values.ts';
import { printRows } from '../print-rows.ts';
import { CHANGE_COLUMNS, SKU_COLUMN } from '../text/changes.ts';
import { describeFeed } from '../text/feed-details.ts';

interface Flags {
  rejects?: string;
  changes?: boolean;
}

export function addFeed(program: Command, run: Run): void {
  program
    .command('feed')
    .description("show a feed's state, report and reading options")
    .addArgument(feedArgument())
    .option('--rejects <file>', 'write its rejected rows there, to be mended and imported', nonBlank)
    .option('--changes', 'list every change that it made instead; for a held feed, those that it would make')
    .action((feed: number, { rejects, changes }: Flags) =>
      run(async (context) => {
        const { catalog, signal, print } = context;
        if (!changes) return print(await catalog.feed(feed, { rejects, signal }), describeFeed);
        if (rejects !== undefined) await catalog.feed(feed, { rejects, signal });
        await printRows(context, catalog.feedChanges(feed, { signal }), [SKU_COLUMN, ...CHANGE_COLUMNS], 'No changes.');
      }),
    );
}
