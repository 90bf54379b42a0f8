/**
 * Tells a task that is being worked on from one whose process has died, and from one that a person has stopped.
 *
 * Taking a living task for dead does no harm, since any number of processes may carry out a task at once.
 */
import { PartlineError } from '../../model/errors.ts';
import type { RecordStore } from '../../stores/store.ts';
import { type TaskOwner, taskIn } from '../journal/journal-record.ts';
import { feedName } from '../journal/record-names.ts';
import type { Task } from '../journal/task-record.ts';
import { Records } from '../records.ts';

const BEAT_MS = 15_000;
const DEAD_AFTER_MS = 120_000;

export function livenessOf(record: TaskOwner, task: number): 'running' | 'dead' | 'cancelled' {
  const { aliveAt = record.keptSince, isCancelled } = taskIn(record, task);
  if (isCancelled) return 'cancelled';
  // A heartbeat in the future is from a wrong clock, and would otherwise keep a dead task alive until then.
  return Math.abs(Date.now() - aliveAt) > DEAD_AFTER_MS ? 'dead' : 'running';
}

/** Does the work, and says all the while that the task is alive. */
export async function withHeartbeat<T>(
  store: RecordStore,
  record: TaskOwner,
  task: number,
  work: () => Promise<T>,
): Promise<T> {
  let last = taskIn(record, task).aliveAt ?? 0;
  let beating: Promise<unknown> | undefined;
  const beatIfDue = (): void => {
    if (beating || Math.abs(Date.now() - last) < BEAT_MS) return;
    last = Date.now();
    beating = amendTask(store, task, (held) => ({ ...held, aliveAt: last }))
      // If the store is down, the work itself reports that.
      .catch(() => {})
      .finally(() => {
        beating = undefined;
      });
  };
  beatIfDue();
  await beating;
  const timer = setInterval(beatIfDue, 1000).unref();
  try {
    return await work().finally(() => {
      clearInterval(timer);
      return beating;
    });
  } catch (error) {
    // Saying that the work has stopped spares others the wait. A store that is down would only be waited for again.
    const isDown = error instanceof PartlineError && error.code === 'STORE_UNAVAILABLE';
    if (!isDown) await amendTask(store, task, (held) => ({ ...held, aliveAt: 0 })).catch(() => {});
    throw error;
  }
}

/** A process that is shut down or runs out of time says nothing about whether its feed is wanted. */
export function isCancelledByPerson(signal: AbortSignal | undefined): boolean {
  return signal?.aborted === true && signal.reason !== 'shutdown' && signal.reason?.name !== 'TimeoutError';
}

/** Changes a task in its record, without a commit of the journal. `change` may be called more than once. */
export async function amendTask(store: RecordStore, task: number, change: (held: Task) => Task): Promise<Task> {
  const field = task > 0 ? 'intake' : 'undo';
  const record = await new Records<Record<typeof field, Task>>(store, 'feed').update(
    feedName(Math.abs(task)),
    (held) => {
      const stored = held as Record<typeof field, Task>;
      return { ...stored, [field]: change(stored[field]) };
    },
  );
  return record[field];
}
