/** Changes to a whole source, as commits of the journal. Those that change items are tasks, which any process can finish. */
import { keyOf } from '../../model/keys.ts';
import type { CommitBuilder } from './commit-builder.ts';
import { clearFailure } from './failures.ts';
import { emptyRecord, type FeedRecord, type SourceChange, type SourceRecord } from './feed-record.ts';
import type { JournalView } from './journal-view.ts';

/** Returns the act, where there are items to write. */
export async function setRank(
  view: JournalView,
  change: CommitBuilder,
  name: string,
  rank: number,
): Promise<FeedRecord | null> {
  if ((view.ranks().get(keyOf(name))?.[0] ?? 0) === rank) return null;
  // An undo that is still open may leave a contribution behind.
  const hasItems = (await view.source(name))?.isIn || view.state.open.length > 0;
  const act = hasItems ? addAct(change, name, { kind: 'rank' }, change.heads()) : null;
  putRank(change, name, rank, act?.intake?.step ?? ++change.state.lastStep);
  return act;
}

export async function remove(
  view: JournalView,
  change: CommitBuilder,
  name: string,
  { source, base }: SourceRecord,
): Promise<FeedRecord> {
  const { state } = change;
  // What its feeds have yet to write need not be written.
  for (const open of view.state.open.filter(({ rebuilds }) => !rebuilds)) {
    if (keyOf((await view.requireFeed(open.task)).source) !== source) continue;
    state.open = state.open.filter(({ task }) => task !== open.task);
  }
  const heads = view.heads(source).map(({ feed }) => feed);
  for (const series of Object.values(state.series))
    if (series.head && heads.includes(series.head.feed)) series.head = null;

  const act = addAct(change, name, { kind: 'removal', base }, []);
  const step = state.lastStep;
  state.removals = state.removals.filter((removal) => removal.source !== source);
  state.removals.push({ source, feed: act.feed, step, at: act.startedAt });
  state.epoch++;
  Object.assign(state, clearFailure(state, source)?.state);
  if (view.ranks().has(source)) putRank(change, source, 0, step);
  change.amendSource(source, { known: null, isIn: false, expected: null, saved: null, base: null });
  return act;
}

function putRank({ state }: CommitBuilder, name: string, rank: number, step: number): void {
  state.ranks = [...state.ranks.filter(([source]) => source !== keyOf(name)), [keyOf(name), [rank, step]]];
}

function addAct(change: CommitBuilder, source: string, act: SourceChange, heads: number[]): FeedRecord {
  const feed = change.state.lastFeed + 1;
  return change.add({
    ...emptyRecord(source),
    feed,
    intake: change.open(feed, true, { heads, shares: [null] }),
    act,
  });
}
