import type { Command } from 'commander';
import type { UndoReport } from '../../index.ts';
import { UndoOptions } from '../../model/schemas/index.ts';
import { notesOnRestoring } from '../../wording/outcomes.ts';
import type { WithCatalog } from '../context.ts';
import { feedArgument, withFlags } from '../flags.ts';
import { withProgressBar } from '../progress-bar.ts';
import { describeSamples } from '../text/changes.ts';
import { DRY_RUN, describeEffect, nameFeed } from '../text/feed-outcome.ts';

export function addUndo(program: Command, run: WithCatalog): void {
  withFlags(program.command('undo'), UndoOptions)
    .description('take a feed out, as if it had never come; discard a held one')
    .addArgument(feedArgument())
    .action((feed: number, { dryRun }: UndoOptions) =>
      run(async ({ catalog, by, signal, print }) => {
        const report = await withProgressBar((onProgress) => catalog.undo(feed, { dryRun, by, signal, onProgress }));
        await print(report, describeUndo);
      }),
    );
}

function describeUndo(report: UndoReport): string[] {
  const { state, dryRun, changes, restored } = report;
  if (state === 'failed')
    return [`${nameFeed(report)} changed nothing; its failure ${dryRun ? 'would be' : 'is'} dismissed.`];
  if (dryRun && state === 'undone') return [`${nameFeed(report)} is undone already.`];
  return [
    ...describeSamples(changes),
    `${nameFeed(report)} ${dryRun ? 'would be' : 'is'} undone, with ${describeEffect(report)}.`,
    ...notesOnRestoring(restored, dryRun),
    ...(dryRun ? [DRY_RUN] : []),
  ];
}
