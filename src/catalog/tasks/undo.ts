import type { FeedSummary, UndoOptions, UndoReport, Watched } from '../../model/schemas/index.ts';
import { restateOthers } from '../import/bmecat-feeds.ts';
import { type FeedRecord, headingOf } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { release, withdraw } from '../journal/register.ts';
import type { Services } from '../services.ts';
import { completeTask } from './complete-task.ts';
import { Tally } from './tally.ts';
import { keptTally, rehearsedTally } from './tally-of-task.ts';

/** Lets a held feed in, or takes an interrupted import or undo to its end. None of them needs a file. */
export async function finishFeed(services: Services, feed: number, options: Watched): Promise<FeedSummary> {
  const { journal } = services;
  const released = await journal.commit(async (view) => (await release(view, feed)).commit);
  const { bmecat, source } = await released.requireFeed(feed);
  for (const task of [feed, -feed]) await completeTask(services, task, options);
  if (bmecat) await restateOthers(services, source, options.signal);
  const view = await journal.read();
  return view.summaryOf(await view.requireFeed(feed));
}

export async function undoFeed(services: Services, feed: number, options: UndoOptions): Promise<UndoReport> {
  const { journal } = services;
  if (options.dryRun) return journal.reading((view) => rehearseUndo(services, view, feed, options));
  await journal.commit(async (view) => (await withdraw(view, feed)).commit);
  const own = await completeTask(services, -feed, options);
  return journal.reading(async (view) => {
    const record = await view.requireFeed(feed);
    return reportOf(view, record, own ?? (await keptTally(services, view, -feed)), false);
  });
}

async function rehearseUndo(
  services: Services,
  view: JournalView,
  feed: number,
  options: Watched,
): Promise<UndoReport> {
  const { record, commit } = await withdraw(view, feed);
  const tally = record.undo?.finishedAt
    ? Tally.withoutRows()
    : await rehearsedTally(services, view, commit, -feed, options);
  return reportOf(view, await view.requireFeed(feed), tally, true);
}

function reportOf(view: JournalView, record: FeedRecord, tally: Tally, dryRun: boolean): UndoReport {
  const { removed, changed: updated, written } = tally.counts;
  return {
    ...headingOf(record),
    state: view.stateOf(record),
    dryRun,
    removed,
    updated,
    written,
    changes: tally.samples(),
  };
}
