/**
 * Carries out a task of the journal: a feed's intake, or its undo.
 *
 * A task is *open* from its registration. Each of its *shares* is done when all its items are written and its outcomes
 * kept; when all are, the task is *finished*, and then taken off the open list. Any process may do any of this, at any
 * time and twice: an item that bears the task's receipt is counted, and not written again.
 */

import { throwIfAborted } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import type { Watched } from '../../model/schemas/index.ts';
import type { RecordStore } from '../../stores/store.ts';
import { type FeedRecord, feedName, type ShardResult, type Task, taskIn } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { Records } from '../records.ts';
import { removeRuns, requireFresh, storeRun } from '../runs/pages.ts';
import { RunWriter } from '../runs/run.ts';
import { Scratch } from '../runs/scratch.ts';
import type { Services } from '../services.ts';
import { SIZES } from '../sizes.ts';
import { startMeter } from '../usage.ts';
import type { ChangedKeys } from './changed-keys.ts';
import type { ItemUpdate } from './item-update.ts';
import { type Shard, sharesFor, WHOLE } from './shard.ts';
import { writeSlices } from './slices.ts';
import { readingOf } from './stored-report.ts';
import { type Reading, Tally } from './tally.ts';
import { type WritePlan, writePlanOf } from './write-plan.ts';

export interface ApplyOptions extends Watched {
  shard?: Shard;
  /** Where the caller has them in hand. */
  reading?: Reading;
  changedKeys?: ChangedKeys | undefined;
  /** The shard's rows that were not rejected. */
  soundRows?: number;
}

/** Returns the tally where this call has done the task's only share. */
export function completeTask(services: Services, task: number, options: ApplyOptions): Promise<Tally | null> {
  const { store, journal } = services;
  return journal.reading(async (view) => {
    if (!view.state.open.some((open) => open.task === task)) return null;
    await journal.writeOut(view);
    const record = await view.requireFeed(Math.abs(task));
    for (const earlier of await prerequisites(view, record, task))
      await completeTask(services, earlier, { signal: options.signal });

    const reading = options.reading ?? (await readingOf(store, task > 0 ? record : null));
    let { shares, finishedAt } = taskIn(record, task);
    let tally: Tally | null = null;
    for (const shard of sharesFor(options.shard ?? WHOLE, shares.length)) {
      if (shares[shard.index]?.outcomes) continue;
      tally = new Tally(reading, shard.count === 1);
      const plan = await writePlanOf(store, view, task, { changedKeys: options.changedKeys });
      ({ shares, finishedAt } = await applyShare(services, plan, shard, tally, { ...options, reading }));
    }
    if (!shares.every((share) => share?.outcomes)) return null;
    if (!finishedAt) {
      const { counts } = await Tally.ofShares(store, shares, reading, true);
      await amendTask(store, task, (held) => (held.finishedAt ? held : { ...held, ...finishedWith(counts) }));
    }
    await journal.commit(({ state }) => {
      const open = state.open.filter((other) => other.task !== task);
      return open.length === state.open.length ? null : { state: { ...state, open }, amendments: [] };
    });
    return shares.length === 1 ? tally : null;
  });
}

/**
 * An undo rebuilds contributions from the feeds before it, so it would wipe out a later feed that got there first, and be
 * credited with what an earlier one has yet to write. And a feed skips rows on the strength of the one before it,
 * as do the heads that it minds. It knows its stock rivals, and a change of rank the items that sources share, only
 * once the earlier feeds are written.
 */
async function prerequisites(view: JournalView, record: FeedRecord, task: number): Promise<number[]> {
  const { step, previous, skips, heads = [] } = taskIn(record, task);
  const trusted = [previous];
  for (const { task: other } of view.state.open) {
    if (heads.includes(other)) trusted.push((await view.requireFeed(other)).intake?.previous);
  }
  const isUndo = task < 0 || record.replaces !== undefined;
  const tasks: number[] = [];
  for (const other of view.state.open.filter((open) => open.step < step)) {
    const { source, columns } = await view.requireFeed(Math.abs(other.task));
    const isOfSource = isUndo && keyOf(source) === keyOf(record.source);
    const isAwaited = record.act?.kind === 'rank' || (skips && record.columns.stock && columns.stock);
    if (other.rebuilds || trusted.includes(other.task) || isOfSource || isAwaited) tasks.push(other.task);
  }
  return tasks;
}

async function applyShare(
  services: Services,
  plan: WritePlan,
  shard: Shard,
  tally: Tally,
  { signal, onProgress, reading, soundRows, shard: asked }: ApplyOptions & { reading: Reading },
): Promise<Task> {
  const { store } = services;
  const used = startMeter(store);
  const save = (to: RecordStore, share: ShardResult): Promise<Task> =>
    amendTask(to, plan.task, (task) => {
      const held = task.shares[shard.index];
      if (held?.outcomes || (!share.outcomes && (held?.counts.written ?? 0) >= share.counts.written)) return task;
      const ending = share.outcomes && shard.count === 1 ? finishedWith(share.counts) : {};
      return { ...task, shares: task.shares.with(shard.index, share), ...ending };
    });

  return Scratch.using(async (scratch) => {
    const outcomes = new RunWriter(scratch);
    let slices = 0;
    const onWritten = async (to: RecordStore, updates: ItemUpdate[], fraction: number): Promise<void> => {
      for (const revision of updates) {
        const outcome = tally.count(revision);
        if (outcome) outcomes.add(revision.work.key, JSON.stringify(outcome));
      }
      await outcomes.flush();
      if (++slices % SIZES.slicesPerCheckpoint === 0) await save(to, { counts: tally.counts });
      onProgress?.({ phase: 'rows', rows: Math.round(fraction * reading.rows), fraction });
    };
    await writeSlices(services, plan, plan.slices(shard, store.pace.writes), onWritten, signal);
    if (signal?.aborted) await save(store, { counts: tally.counts });
    throwIfAborted(signal);
    await store.recover();

    const ref = await storeRun(store, await outcomes.end());
    requireFresh([ref]);
    tally.counts.requests = used()?.requests ?? 0;
    const task = await save(store, {
      counts: tally.counts,
      outcomes: ref,
      soundRows: shard === asked ? soundRows : undefined,
    });
    if (task.shares[shard.index]?.outcomes?.id !== ref.id) await removeRuns(store, [ref]);
    return task;
  });
}

function finishedWith(counts: ShardResult['counts']): Partial<Task> {
  return { counts, finishedAt: new Date().toISOString() };
}

async function amendTask(store: RecordStore, task: number, change: (held: Task) => Task): Promise<Task> {
  const record = await new Records<FeedRecord>(store, 'feed').update(feedName(Math.abs(task)), (held) => ({
    ...(held as FeedRecord),
    [task > 0 ? 'intake' : 'undo']: change(taskIn(held as FeedRecord, task)),
  }));
  return taskIn(record, task);
}
