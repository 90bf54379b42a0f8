/** What a feed would do: for the guard, and for a dry run. */

import type { ImportReport } from '../../model/schemas/index.ts';
import type { FeedRecord } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { findSameFeed, register } from '../journal/register.ts';
import type { Services } from '../services.ts';
import { SIZES } from '../sizes.ts';
import { completeTask } from '../tasks/complete-task.ts';
import { rehearse } from '../tasks/dry-run.ts';
import { owns, type Shard, WHOLE } from '../tasks/shard.ts';
import { readingIn, reportOf, summaryOfShard } from '../tasks/stored-report.ts';
import { Tally } from '../tasks/tally.ts';
import { writePlanOf } from '../tasks/write-plan.ts';
import { Guard } from './guard.ts';
import { type KnownFeed, type ReadFeed, tellRefused } from './read-feed.ts';

/** The report of a feed that the guard holds. */
export async function heldReport(services: Services, read: ReadFeed): Promise<ImportReport | null> {
  const { options, newFeed, staged } = read;
  if (options.force || (!newFeed.full && staged.entries.size <= SIZES.guardedProducts)) return null;
  return services.journal.reading(async (view) => {
    if (view.isBlank() || (await findSameFeed(view, newFeed))?.intake) return null;
    // Half an undo would be taken for what the feed meets.
    for (const { task, rebuilds } of view.state.open)
      if (rebuilds) await completeTask(services, task, { signal: options.signal });
    // New SKUs cannot be harmed, so they are merged only for the report of a feed that is held.
    const trial = { isGuarded: true, shard: WHOLE };
    if (!(await tryOut(services, view, read, { ...trial, onlyStored: true })).report.held) return null;
    const { report } = await tryOut(services, view, read, trial);
    return report.held ? report : null;
  });
}

export function dryRun(services: Services, read: ReadFeed): Promise<ImportReport> {
  return services.journal.reading(async (view) => {
    const known = await findSameFeed(view, read.newFeed);
    const run = runOf(known);
    if (known && run === 'repeated') return { ...(await repeatedReport(view, known, read)), run, dryRun: true };
    const isGuarded = !read.options.force && !known?.intake;
    const { report, tally } = await tryOut(services, view, read, { isGuarded, shard: read.shard });
    await tellRefused(read, tally);
    return { ...report, run, dryRun: true };
  });
}

export function runOf(known: FeedRecord | null): ImportReport['run'] {
  if (!known) return 'first';
  return known.intake?.finishedAt ? 'repeated' : 'continued';
}

/** Of a feed that is in already, and so changes nothing. */
export function repeatedReport(view: JournalView, record: FeedRecord, known: KnownFeed): Promise<ImportReport> {
  const tally = new Tally({ ...readingIn(known.findings), notices: [], noticeCounts: {} }, true);
  return reportOf(view, record, summaryOfShard(known.findings, known.shard), tally);
}

async function tryOut(
  services: Services,
  view: JournalView,
  read: ReadFeed,
  { isGuarded, shard, onlyStored }: { isGuarded: boolean; shard: Shard; onlyStored?: boolean },
): Promise<{ report: ImportReport; tally: Tally }> {
  const { record, commit } = await register(view, read.newFeed, shard.count);
  const supposed = view.supposing(commit);
  const plan = await writePlanOf(services.store, supposed, record.feed, {
    staged: read.staged.entries,
    changedKeys: read.changedKeys,
  });
  const [guard, tally] = [new Guard(plan), new Tally(readingIn(read.findings), shard.count === 1)];
  const options = { isSupposed: commit !== null, shard: WHOLE, onlyStored, signal: read.options.signal };
  const onProgress = read.options.dryRun ? read.options.onProgress : read.onEarlyProgress;
  for await (const { updates, fraction } of rehearse(services, plan, options)) {
    for (const revision of updates) {
      guard.watch(revision);
      if (!onlyStored && owns(shard, revision.work.key)) tally.count(revision);
    }
    onProgress?.({ phase: 'checking', rows: Math.round(fraction * read.findings.rows), fraction });
  }
  const verdict = isGuarded ? await guard.verdict() : null;
  return { report: await reportOf(supposed, record, summaryOfShard(read.findings, shard), tally, verdict), tally };
}
