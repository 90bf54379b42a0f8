/** What a task without rows, an undo or an act, would do or has done. */
import type { Watched } from '../../model/schemas/index.ts';
import { taskIn } from '../journal/feed-record.ts';
import type { Commit, JournalView } from '../journal/journal-view.ts';
import type { Services } from '../services.ts';
import { rehearse } from './dry-run.ts';
import { WHOLE } from './shard.ts';
import { NO_READING, Tally } from './tally.ts';
import { writePlanOf } from './write-plan.ts';

/** `commit` is the one that would open the task, where it is not open yet. */
export async function rehearsedTally(
  services: Services,
  view: JournalView,
  commit: Commit | null,
  task: number,
  { signal, onProgress }: Watched,
): Promise<Tally> {
  const tally = Tally.withoutRows();
  const plan = await writePlanOf(services.store, view.supposing(commit), task);
  for await (const { updates, fraction } of rehearse(services, plan, {
    isSupposed: commit !== null,
    shard: WHOLE,
    signal,
  })) {
    for (const revision of updates) tally.count(revision);
    onProgress?.({ phase: 'checking', rows: 0, fraction });
  }
  return tally;
}

/** Of a task that another call has done. Its counts outlive its outcomes. */
export async function keptTally({ store }: Services, view: JournalView, task: number): Promise<Tally> {
  const record = await view.requireFeed(Math.abs(task));
  const { shares, counts } = taskIn(record, task);
  const tally = await Tally.ofShares(store, view.keptUntil(record) === null ? [] : shares, NO_READING, true);
  Object.assign(tally.counts, counts);
  return tally;
}
