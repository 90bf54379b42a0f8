import type { Command } from 'commander';
import type { FeedSummary } from '../../index.ts';
import { nameOfState } from '../../wording/outcomes.ts';
import type { WithCatalog } from '../context.ts';
import { feedArgument } from '../flags.ts';
import { withProgressBar } from '../progress-bar.ts';
import { adviseOnRejects, describeCounts, nameFeed } from '../text/feed-outcome.ts';

export function addFinish(program: Command, run: WithCatalog): void {
  program
    .command('finish')
    .description('finish a held or interrupted feed, without its file')
    .addArgument(feedArgument())
    .action((feed: number) =>
      run(async ({ catalog, by, signal, print, needsAttention }) => {
        const summary = await withProgressBar((onProgress) => catalog.finish(feed, { by, signal, onProgress }));
        if (summary.state === 'finished' && summary.rejected > 0) needsAttention();
        await print(summary, describeFinished);
      }),
    );
}

function describeFinished(summary: FeedSummary): string[] {
  const outcome = `${nameFeed(summary)} is ${nameOfState(summary)}.`;
  // Finishing an interrupted undo leaves its feed undone.
  if (summary.state !== 'finished') return [outcome];
  const hasRejects = summary.rejected > 0 && summary.undoUntil !== null;
  return [outcome, ...describeCounts('It has', summary), ...(hasRejects ? [adviseOnRejects(summary.feed)] : [])];
}
