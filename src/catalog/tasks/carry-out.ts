/** Who finishes a task: the call that asked for it, or else whoever finds that its process has died. */
import { PartlineError } from '../../model/errors.ts';
import type { UndoOptions, Watched } from '../../model/schemas/index.ts';
import { isFeed, type TaskOwner, taskIn } from '../journal/journal-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import type { Services } from '../services.ts';
import { completeTask, type TaskOptions } from './complete-task.ts';
import { amendTask, isCancelledByPerson, livenessOf } from './heartbeat.ts';
import type { Tally } from './tally.ts';

/** Completes a task that the caller has asked for, and those that follow from it. `view` must know of the task. */
export async function carryOut(
  services: Services,
  view: JournalView,
  task: number,
  options: TaskOptions,
): Promise<Tally | null> {
  const { store } = services;
  const record = await view.ownerOf(task);
  if (taskIn(record, task)?.isCancelled) await amendTask(store, task, ({ isCancelled, ...held }) => held);
  try {
    const tally = await completeTask(services, task, options);
    await completeFollowers(services, record, options.signal);
    return tally;
  } catch (error) {
    if (isCancelledByPerson(options.signal) && view.isOpen(task)) {
      await amendTask(store, task, (held) => ({ ...held, isCancelled: true }));
    }
    throw error;
  }
}

async function completeFollowers(
  services: Services,
  record: TaskOwner,
  signal: AbortSignal | undefined,
): Promise<void> {
  // Only a BMEcat feed has tasks that follow from it, so all others are spared the look.
  if (!isFeed(record) || !record.bmecat) return;
  const next = (await services.journal.read()).state.open.find(({ follows }) => follows === record.feed);
  if (!next) return;
  await completeTask(services, next.task, { signal });
  await completeFollowers(services, record, signal);
}

/** Finishes each task whose process has died, and returns how many there were. */
export async function finishDeadTasks(services: Services, options: UndoOptions, except?: number): Promise<number> {
  let dead = 0;
  const view = await services.journal.read();
  for (const { task } of view.state.open) {
    const record = await view.ownerOf(task);
    if (task === except || livenessOf(record, task) !== 'dead') continue;
    dead++;
    if (options.dryRun) continue;
    await completeTask(services, task, options);
    await completeFollowers(services, record, options.signal);
  }
  return dead;
}

/**
 * What every writer does after its own work. That work has succeeded, so a dead task that cannot be finished must not
 * fail the call. The task stays open, and `status` names it.
 */
export async function helpDeadTasks(services: Services, { signal }: Watched, except?: number): Promise<void> {
  await finishDeadTasks(services, { signal }, except).catch((error: unknown) => {
    if (!(error instanceof PartlineError)) throw error;
  });
}
