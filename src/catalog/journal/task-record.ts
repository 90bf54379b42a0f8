/**
 * A *task* writes a feed into the items, takes one out again, or applies a change of a source. All that it needs is in
 * the store, so any process can carry it out.
 */
import type { Rank } from '../../model/items/facts.ts';
import type { Key } from '../../model/keys.ts';
import type { ImportCounts } from '../../model/schemas/index.ts';
import type { RunRef } from '../runs/pages.ts';

export interface Task {
  /** Its place in the order of all tasks. */
  step: number;
  /** Who asked for it, and when. Formats 1 and 2 recorded neither. */
  by?: string | undefined;
  at?: string | undefined;
  /** Of an intake: its feed was held until then. */
  wasHeld?: true | undefined;
  /** What skipped-rows.ts needs: the head of its series before it, and whether it may skip that feed's rows. */
  previous?: number | undefined;
  skips?: boolean | undefined;
  /** Of a task that skips rows: the sources' ranks and kinds when it was registered. Those with rank 0 and no kind are left out. */
  ranks?: [source: Key, Rank][] | undefined;
  /** The heads whose entries it merges into each item that it writes. */
  heads?: number[] | undefined;
  /** No other feed of its source was in. */
  isFirst?: boolean | undefined;
  /** Of an undo: the earlier reading of the file, which comes back. */
  restores?: number | undefined;
  /** Of the undo of a reading that was replaced: a person has since undone that reading too. */
  isConfirmed?: true | undefined;
  /** One for each shard, from when that shard has written something. */
  shares: (ShareProgress | null)[];
  /** When a process last said that it is at work on the task, by that process's clock. */
  aliveAt?: number | undefined;
  /** A person has stopped it, so it waits for a person. */
  isCancelled?: true | undefined;
  /** Both are set once every share is done. */
  counts?: TaskCounts | undefined;
  finishedAt?: string | undefined;
}

/** How far one shard has got with its share of the keys. */
export interface ShareProgress {
  counts: TaskCounts;
  /** What the task did to each of those keys. It is set once the share is done. */
  outcomes?: RunRef | undefined;
  /** The share's rows that were not rejected. Only an importer that has read the file knows them. */
  soundRows?: number | undefined;
}

export interface TaskCounts {
  /** These four count rows. A row of none of these kinds is unchanged. */
  created: number;
  updated: number;
  outranked: number;
  refused: number;
  /** These four count SKUs. */
  delisted: number;
  removed: number;
  changed: number;
  written: number;
  /** Values of other sources that no longer show. */
  overruled: number;
  requests: number;
}

export const NO_COUNTS: Readonly<TaskCounts> = {
  created: 0,
  updated: 0,
  outranked: 0,
  refused: 0,
  delisted: 0,
  removed: 0,
  changed: 0,
  written: 0,
  overruled: 0,
  requests: 0,
};

/** For an undo that has nothing to write: its feed never went in, or the task at `step` takes the feed out. */
export function finishedTask(step: number, finishedAt: string, by?: string): Task {
  return { step, by, at: finishedAt, shares: [], counts: NO_COUNTS, finishedAt };
}

export function sumOf(shares: Task['shares']): TaskCounts {
  const sum = { ...NO_COUNTS };
  for (const share of shares) {
    for (const name of Object.keys(sum) as (keyof TaskCounts)[]) sum[name] += share?.counts[name] ?? 0;
  }
  return sum;
}

/** `read` says how many rows were read, and how many of those were rejected before any was written. */
export function importCounts(read: { rows: number; rejected: number }, counts: TaskCounts): ImportCounts {
  const { created, updated, outranked, refused, delisted, written } = counts;
  const rejected = read.rejected + refused;
  const unchanged = read.rows - created - updated - outranked - rejected;
  return { rows: read.rows, created, updated, unchanged, outranked, rejected, delisted, written };
}

/** Of an unfinished task. Unchanged rows leave no trace, so they count only once their share is done. */
export function countsSoFar({ rejected }: ImportCounts, { shares }: Task): ImportCounts {
  const rowsIn = ({ soundRows, counts }: ShareProgress): number =>
    soundRows ?? counts.created + counts.updated + counts.outranked + counts.refused;
  const rows = shares.reduce((sum, share) => sum + (share ? rowsIn(share) : 0), rejected);
  return importCounts({ rows, rejected }, sumOf(shares));
}

export function countsIn(report: ImportCounts): ImportCounts {
  const { rows, created, updated, unchanged, outranked, rejected, delisted, written } = report;
  return { rows, created, updated, unchanged, outranked, rejected, delisted, written };
}
