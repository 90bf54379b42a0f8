import type { ImportReport } from '../../model/schemas/index.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { recognise, register } from '../journal/register.ts';
import type { Services } from '../services.ts';
import { completeTask } from './apply.ts';
import { GUARD_PRODUCTS, Guard } from './guard.ts';
import { planOf } from './plan.ts';
import { findingsOf, type ReadFeed } from './read-feed.ts';
import { rehearse } from './rehearse.ts';
import { owns, type Shard, WHOLE } from './shard.ts';
import { readingIn, reportOf } from './stored-report.ts';
import { Tally } from './tally.ts';

/** The report of a feed that the guard holds. */
export async function heldReport(services: Services, read: ReadFeed): Promise<ImportReport | null> {
  const { options, arrival, staged } = read;
  if (options.force || (!arrival.full && staged.entries.size <= GUARD_PRODUCTS)) return null;
  return services.journal.reading(async (view) => {
    if (view.isBlank() || (await recognise(view, arrival))?.intake) return null;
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

export async function tryOut(
  services: Services,
  view: JournalView,
  read: ReadFeed,
  { isGuarded, shard, onlyStored }: { isGuarded: boolean; shard: Shard; onlyStored?: boolean },
): Promise<{ report: ImportReport; tally: Tally }> {
  const { record, commit } = await register(view, read.arrival, shard.count);
  const supposed = view.supposing(commit);
  const plan = await planOf(services.store, supposed, record.feed, {
    staged: read.staged.entries,
    shortlist: read.shortlist,
  });
  const [guard, tally] = [new Guard(plan), new Tally(readingIn(read.findings), shard.count === 1)];
  const options = { isSupposed: commit !== null, shard: WHOLE, onlyStored, signal: read.options.signal };
  const onProgress = read.options.dryRun ? read.options.onProgress : read.onEarlyProgress;
  for await (const { revisions, fraction } of rehearse(services, plan, options)) {
    for (const revision of revisions) {
      guard.watch(revision);
      if (!onlyStored && owns(shard, revision.work.key)) tally.count(revision);
    }
    onProgress?.({ phase: 'checking', rows: Math.round(fraction * read.findings.rows), fraction });
  }
  const verdict = isGuarded ? await guard.verdict() : null;
  return { report: await reportOf(supposed, record, findingsOf(read, shard.count > 1), tally, verdict), tally };
}
