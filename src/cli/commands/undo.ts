import type { Command } from 'commander';
import type { UndoReport } from '../../index.ts';
import { UndoOptions } from '../../model/schemas/index.ts';
import type { WithCatalog } from '../context.ts';
import { feedArgument, withFlags } from '../flags.ts';
import { ProgressBar } from '../progress-bar.ts';
import { describeSamples } from '../text/changes.ts';
import { DRY_RUN, nameFeed } from '../text/feed-outcome.ts';
import { countOf, formatNumber } from '../text/phrases.ts';

export function addUndo(program: Command, run: WithCatalog): void {
  withFlags(program.command('undo'), UndoOptions)
    .description('take a feed out, as if it had never come; discard a held one')
    .addArgument(feedArgument())
    .action((feed: number, { dryRun }: UndoOptions) =>
      run(async ({ catalog, signal, print }) => {
        const bar = new ProgressBar();
        const report = await catalog
          .undo(feed, { dryRun, signal, onProgress: (progress) => bar.update(progress) })
          .finally(() => bar.clear());
        await print(report, describeUndo);
      }),
    );
}

function describeUndo(report: UndoReport): string[] {
  const { state, dryRun, removed, updated, changes } = report;
  if (dryRun && state === 'undone') return [`${nameFeed(report)} is undone already.`];
  const effect =
    removed + updated === 0
      ? 'no product changed'
      : `${countOf(removed, 'product')} removed, ${formatNumber(updated)} updated`;
  return [
    ...describeSamples(changes),
    `${nameFeed(report)} ${dryRun ? 'would be' : 'is'} undone, with ${effect}.`,
    ...(dryRun ? [DRY_RUN] : []),
  ];
}
