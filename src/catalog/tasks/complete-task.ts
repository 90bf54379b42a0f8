/**
 * Carries out a task of the journal.
 *
 * A task is *open* from its registration. Each shard's *share* of it is done when all its items are written and its
 * outcomes stored. When all shares are done, the task is *finished*, and is then taken off the open list. Any process
 * may do any of this, at any time and twice: an item that has the task's receipt is counted, and not written again.
 */
import { throwIfAborted } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import type { Watched } from '../../model/schemas/index.ts';
import type { RecordStore } from '../../stores/store.ts';
import { restateBmecatFeeds } from '../bmecat/restate-feeds.ts';
import { isFeed, type TaskOwner, taskIn } from '../journal/journal-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { countsOn } from '../journal/skipped-rows.ts';
import type { ShareProgress, Task, TaskCounts } from '../journal/task-record.ts';
import { removeRuns, requireFresh, storeRun } from '../runs/pages.ts';
import { RunWriter } from '../runs/run.ts';
import { Scratch } from '../runs/scratch.ts';
import { tidySearchIndex } from '../search-index/upkeep.ts';
import type { Services } from '../services.ts';
import { SIZES } from '../sizes.ts';
import { startMeter } from '../usage.ts';
import type { ChangedKeys } from './changed-keys.ts';
import { amendTask, withHeartbeat } from './heartbeat.ts';
import type { ItemUpdate } from './item-update.ts';
import { type Shard, sharesFor, WHOLE } from './shard.ts';
import { writeSlices } from './slices.ts';
import { loadRowsRead } from './stored-report.ts';
import { type RowsRead, Tally } from './tally.ts';
import { writePlanOf } from './write-plan.ts';

export interface TaskOptions extends Watched {
  shard?: Shard;
  /** An importer that has just read the feed has the next three in hand. */
  rowsRead?: RowsRead;
  changedKeys?: ChangedKeys | undefined;
  /** The shard's rows that were not rejected. */
  soundRows?: number | undefined;
}

/** Returns the tally where this call has done the task's only share. */
export function completeTask(services: Services, task: number, options: TaskOptions): Promise<Tally | null> {
  const { store, journal } = services;
  return journal.reading(async (view) => {
    if (!view.isOpen(task)) return null;
    await journal.writeOut(view);
    const record = await view.ownerOf(task);
    return withHeartbeat(store, record, task, () => completeOpenTask(services, view, record, task, options));
  });
}

async function completeOpenTask(
  services: Services,
  view: JournalView,
  record: TaskOwner,
  task: number,
  options: TaskOptions,
): Promise<Tally | null> {
  const { store, journal } = services;
  const { signal } = options;
  for (const earlier of await prerequisites(view, record, task)) await completeTask(services, earlier, { signal });

  const rowsRead = options.rowsRead ?? (await loadRowsRead(store, task > 0 && isFeed(record) ? record : null));
  let { shares, finishedAt } = taskIn(record, task);
  let tally: Tally | null = null;
  for (const shard of sharesFor(options.shard ?? WHOLE, shares.length)) {
    if (shares[shard.index]?.outcomes) continue;
    tally = new Tally(rowsRead, shard.count === 1);
    ({ shares, finishedAt } = await writeShare(services, view, task, shard, tally, { ...options, rowsRead }));
  }
  if (!shares.every((share) => share?.outcomes)) return null;
  if (!finishedAt) {
    // This comes before the task is marked as finished, so that a process which dies here leaves it to the next.
    if (isFeed(record) && record.bmecat) await restateBmecatFeeds(services, record, task, signal);
    // A row that names SKUs of several shares is in the counts of each, so those cannot simply be added up.
    const counts =
      shares.length === 1 ? shares[0]?.counts : (await Tally.ofShares(store, shares, rowsRead, true)).counts;
    const ending = { counts: counts as TaskCounts, finishedAt: new Date(view.now()).toISOString() };
    await amendTask(store, task, (held) => (held.finishedAt ? held : { ...held, ...ending }));
  }
  const closed = await journal.commit(({ state }) => {
    const open = state.open.filter((other) => other.task !== task);
    return open.length === state.open.length ? null : { state: { ...state, open }, amendments: [] };
  });
  await tidySearchIndex(store, closed, signal);
  return shares.length === 1 ? tally : null;
}

/** The open tasks that have to be finished before this one writes anything. */
async function prerequisites(view: JournalView, record: TaskOwner, task: number): Promise<number[]> {
  const details = taskIn(record, task);
  const takesOut = task < 0 || (isFeed(record) && record.replaces !== undefined);
  const tasks: number[] = [];
  for (const open of view.state.open.filter(({ step }) => step < details.step)) {
    const earlier = await view.ownerOf(open.task);
    const comesFirst =
      // An undo builds contributions from the feeds before it, so it would wipe out what this task had written.
      open.rebuilds ||
      // Otherwise this undo would write the earlier feed's rows, and they would be missing from that feed's counts.
      (takesOut && keyOf(earlier.source) === keyOf(record.source)) ||
      // The earlier feed may make more items that need the new rank or kind.
      (record.kind === 'sourceChange' && record.act.kind === 'rank') ||
      (await countsOn(view, record, details, earlier));
    if (comesFirst) tasks.push(open.task);
  }
  return tasks;
}

async function writeShare(
  services: Services,
  view: JournalView,
  task: number,
  shard: Shard,
  tally: Tally,
  { signal, onProgress, rowsRead, changedKeys, soundRows, shard: asked }: TaskOptions & { rowsRead: RowsRead },
): Promise<Task> {
  const { store } = services;
  const plan = await writePlanOf(store, view, task, { changedKeys });
  const used = startMeter(store);
  // Of two processes on one share, the one that is further keeps its counts.
  const save = (to: RecordStore, share: ShareProgress): Promise<Task> =>
    amendTask(to, task, (held) => {
      const other = held.shares[shard.index];
      if (other?.outcomes || (!share.outcomes && (other?.counts.written ?? 0) >= share.counts.written)) return held;
      return { ...held, shares: held.shares.with(shard.index, share), aliveAt: Date.now() };
    });

  return Scratch.using(async (scratch) => {
    const outcomes = new RunWriter(scratch);
    let slices = 0;
    const onWritten = async (to: RecordStore, updates: ItemUpdate[], fraction: number): Promise<void> => {
      for (const update of updates) {
        const outcome = tally.count(update);
        if (outcome) outcomes.add(update.work.key, JSON.stringify(outcome));
      }
      await outcomes.flush();
      if (++slices % SIZES.slicesPerCheckpoint === 0) await save(to, { counts: tally.counts });
      onProgress?.({ phase: 'rows', rows: Math.round(fraction * rowsRead.rows), fraction });
    };
    await writeSlices(services, plan, plan.slices(shard, store.pace.writes), onWritten, signal);
    if (signal?.aborted) await save(store, { counts: tally.counts });
    throwIfAborted(signal);
    await store.recover();

    const ref = await storeRun(store, await outcomes.end(), view.now());
    requireFresh([ref]);
    tally.counts.requests = used()?.requests ?? 0;
    const saved = await save(store, {
      counts: tally.counts,
      outcomes: ref,
      soundRows: shard === asked ? soundRows : undefined,
    });
    if (saved.shares[shard.index]?.outcomes?.id !== ref.id) await removeRuns(store, [ref]);
    return saved;
  });
}
