/** The commits that change a whole source. Where items have to be written, each opens a task. */
import type { Rank } from '../../model/items/facts.ts';
import { keyOf } from '../../model/keys.ts';
import type { SourceKind } from '../../model/schemas/index.ts';
import type { CommitBuilder } from './commit-builder.ts';
import { clearFailure } from './failures.ts';
import type { SourceChangeRecord } from './journal-record.ts';
import type { JournalView } from './journal-view.ts';
import { allHeads } from './skipped-rows.ts';
import type { SourceRecord } from './source-record.ts';
import type { Task } from './task-record.ts';

/** What is left out stays as it is. */
export interface Standing {
  rank?: number | undefined;
  kind?: SourceKind | undefined;
}

/** A source's rank and kind after a change at that step. It is `held` itself where nothing changes. */
export function rankAfter(held: Rank | undefined, given: Standing, step: number): Rank | undefined {
  const { rank = held?.[0] ?? 0, kind = held?.[2] } = given;
  if (rank === (held?.[0] ?? 0) && kind === held?.[2]) return held;
  return kind ? [rank, step, kind] : [rank, step];
}

export async function setStanding(commit: CommitBuilder, name: string, given: Standing): Promise<void> {
  const { view, state } = commit;
  if (given.rank !== undefined) commit.amendSource(name, { isRanked: true });
  const held = view.ranks().get(keyOf(name));
  const rank = rankAfter(held, given, state.lastStep + 1);
  if (!rank || rank === held) return;
  // While the undo of its last feed is open, items may still hold something of a source that is not in.
  const hasItems = (await view.source(name))?.isIn || view.state.open.length > 0;
  if (hasItems) addChange(commit, name, { kind: 'rank' }, allHeads(state));
  else state.lastStep++;
  putRank(commit, name, rank);
}

export async function beginRemoval(
  commit: CommitBuilder,
  name: string,
  { source, base }: SourceRecord,
): Promise<SourceChangeRecord> {
  const { view, state } = commit;
  // What its feeds have yet to write need not be written.
  for (const open of view.state.open.filter(({ rebuilds }) => !rebuilds)) {
    if (keyOf((await view.ownerOf(open.task)).source) !== source) continue;
    state.open = state.open.filter(({ task }) => task !== open.task);
  }
  const heads = view.heads(source).map(({ feed }) => feed);
  for (const series of Object.values(state.series))
    if (series.head && heads.includes(series.head.feed)) series.head = null;

  const change = addChange(commit, name, { kind: 'removal', base }, { heads: [] });
  const { step } = change.intake;
  state.removals = state.removals.filter((removal) => removal.source !== source);
  state.removals.push({ source, feed: change.feed, step, ...commit.signature });
  state.epoch++;
  Object.assign(state, clearFailure(state, source)?.state);
  if (view.ranks().has(source)) putRank(commit, source, [0, step]);
  const forgotten = { known: null, sends: null, changed: null, expected: null, saved: null, pinned: null, base: null };
  commit.amendSource(source, { ...forgotten, isIn: false, isRanked: false, isUnasked: false, newest: -1 });
  return change;
}

/** The changes whose tasks are open, oldest first. */
export async function openSourceChanges(view: JournalView): Promise<SourceChangeRecord[]> {
  const tasks = view.state.open.filter(({ task, rebuilds }) => rebuilds && task > 0);
  const owners = await Promise.all(tasks.map(({ task }) => view.ownerOf(task)));
  return owners.filter((record) => record.kind === 'sourceChange');
}

function putRank({ state }: CommitBuilder, name: string, rank: Rank): void {
  state.ranks = [...state.ranks.filter(([source]) => source !== keyOf(name)), [keyOf(name), rank]];
}

function addChange(
  commit: CommitBuilder,
  source: string,
  act: SourceChangeRecord['act'],
  heads: Pick<Task, 'heads'>,
): SourceChangeRecord {
  const numbered = commit.number(source);
  const intake = commit.openTask({ task: numbered.feed, rebuilds: true }, { ...heads, shares: [null] });
  return commit.add({ kind: 'sourceChange', ...numbered, act, intake });
}
