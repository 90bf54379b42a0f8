/** What a person does with a feed that is in the store: finish it, or undo it. Neither needs its file. */
import type { FeedSummary, Signed, UndoOptions, UndoReport, Watched } from '../model/schemas/index.ts';
import { admitHeld, beginUndo } from './journal/admit.ts';
import { stateOf, summaryOf } from './journal/feed-state.ts';
import { headingOf } from './journal/journal-record.ts';
import type { JournalView } from './journal/journal-view.ts';
import type { Services } from './services.ts';
import { carryOut } from './tasks/carry-out.ts';
import { Tally } from './tasks/tally.ts';
import { dryRunTally, storedTally } from './tasks/task-tally.ts';

/** Lets a held feed in, or takes an interrupted import or undo to its end. */
export async function finishFeed(services: Services, feed: number, options: Signed): Promise<FeedSummary> {
  const { journal } = services;
  const admitted = await journal.commit((view) => admitHeld(view, feed, options.by));
  await carryOut(services, admitted, feed, options);
  if (admitted.isOpen(-feed)) await carryOut(services, admitted, -feed, options);
  const view = await journal.read();
  return summaryOf(view, await view.requireImport(feed));
}

export async function undoFeed(services: Services, feed: number, options: UndoOptions): Promise<UndoReport> {
  const { journal } = services;
  if (options.dryRun) return journal.reading((view) => dryRunUndo(services, view, feed, options));
  const begun = await journal.commit((view) => beginUndo(view, feed, options.by));
  const own = await carryOut(services, begun, -feed, options);
  return journal.reading(async (view) => reportOf(view, view, feed, own ?? (await storedTally(services, view, -feed))));
}

async function dryRunUndo(services: Services, view: JournalView, feed: number, options: Watched): Promise<UndoReport> {
  const commit = await beginUndo(view, feed);
  const after = view.asIf(commit);
  const tally = after.isOpen(-feed) ? await dryRunTally(services, view, commit, -feed, options) : Tally.withoutRows();
  return { ...(await reportOf(view, after, feed, tally)), dryRun: true };
}

/** In a dry run, only `after` has the undo. */
async function reportOf(view: JournalView, after: JournalView, feed: number, tally: Tally): Promise<UndoReport> {
  const record = await view.requireImport(feed);
  const { removed, changed: updated, written } = tally.counts;
  return {
    ...headingOf(record),
    state: stateOf(view, record),
    dryRun: false,
    restored: (await after.feed(feed))?.undo?.restores ?? null,
    removed,
    updated,
    written,
    changes: tally.samples(),
  };
}
