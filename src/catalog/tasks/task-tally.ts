/** What an undo or a change of a source would do, or has done. Neither has rows of its own. */
import type { Watched } from '../../model/schemas/index.ts';
import { isKept } from '../journal/feed-state.ts';
import { taskIn } from '../journal/journal-record.ts';
import type { Commit } from '../journal/journal-state.ts';
import type { JournalView } from '../journal/journal-view.ts';
import type { Services } from '../services.ts';
import { dryRun } from './dry-run.ts';
import { NO_ROWS, Tally } from './tally.ts';
import { writePlanOf } from './write-plan.ts';

/** `commit` is the one that would open the task, where it is not open yet. */
export async function dryRunTally(
  services: Services,
  view: JournalView,
  commit: Commit | null,
  task: number,
  { signal, onProgress }: Watched,
): Promise<Tally> {
  const tally = Tally.withoutRows();
  const plan = await writePlanOf(services.store, view.asIf(commit), task);
  for await (const { updates, fraction } of dryRun(services, view, plan, { signal })) {
    for (const update of updates) tally.count(update);
    onProgress?.({ phase: 'checking', rows: 0, fraction });
  }
  return tally;
}

/** Of a task that another call has done. Once its outcomes have expired, only its counts are left. */
export async function storedTally({ store }: Services, view: JournalView, task: number): Promise<Tally> {
  const record = await view.ownerOf(task);
  const { shares = [], counts } = taskIn(record, task) ?? {};
  const tally = await Tally.ofShares(store, isKept(view, record) ? shares : [], NO_ROWS, true);
  Object.assign(tally.counts, counts);
  return tally;
}
