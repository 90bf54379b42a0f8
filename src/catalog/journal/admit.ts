/** The commits that let a feed in, and that take one out again. Each opens a task, which then writes the items. */
import type { Layout } from '../../feeds/layouts/layout.ts';
import { keyOf } from '../../model/keys.ts';
import { stampOf } from '../../model/merging/stamps.ts';
import type { FeedState } from '../../model/schemas/index.ts';
import { isFarAhead } from './clock.ts';
import { CommitBuilder } from './commit-builder.ts';
import { clearFailure } from './failures.ts';
import { type FeedRecord, isLive } from './feed-record.ts';
import { feedClosed, isKept, stateOf } from './feed-state.ts';
import type { Commit } from './journal-state.ts';
import type { JournalView } from './journal-view.ts';
import { isInForce, putInForce } from './saved-options.ts';
import { headsAmong, seriesOf } from './series.ts';
import { allHeads, skippingOf } from './skipped-rows.ts';
import type { Task } from './task-record.ts';

interface Admission {
  shards: number;
  /** The earlier reading of the same file, which the feed takes the place of. */
  replaced: FeedRecord | null;
  follows?: number | undefined;
  /** The feed's reading options. It saves them if those of the reading that it replaces are in force. */
  layout?: Layout | undefined;
}

const WHY_CLOSED: Partial<Record<FeedState, string>> = {
  superseded: 'another full feed of its source has gone in since it was held, or its files have come again',
  expired: 'it was held for longer than feeds are kept',
  undone: 'it has been undone',
  failed: 'its import failed',
};

export async function admit(commit: CommitBuilder, given: FeedRecord, admission: Admission): Promise<FeedRecord> {
  const { state, view } = commit;
  const { shards, replaced, follows, layout } = admission;
  // Whoever corrects a reading that was saved wants the next file to be read in the corrected way.
  const takesOver = layout && !given.saves && (await isInForce(view, replaced, 'saves'));
  if (replaced) {
    await takeOut(commit, replaced, [given]);
    commit.reopen(replaced, { undo: commit.finishedTask(state.lastStep + 1) });
  }
  const saving = takesOver ? { ...given, saves: { layout, displaced: [] } } : given;
  const record = await putInForce(commit, await putInForce(commit, saving, 'saves'), 'pins');
  if (record.content) for (const hash of [record.content, record.bareIdentity]) commit.index(hash, record);
  const isFirst = !(await view.source(record.source))?.isIn;
  if (isFirst || replaced) commit.amendSource(record.source, { isIn: true });
  const intake = commit.openTask(
    { task: record.feed, rebuilds: replaced !== null, follows },
    {
      isFirst: isFirst || undefined,
      wasHeld: record.feed <= view.state.lastFeed || undefined,
      ...(replaced ? allHeads(state) : skippingOf(state, record)),
      shares: new Array(shards).fill(null),
    },
  );
  if (state.migratedAt === undefined) state.fillingStep ??= intake.step;
  if (record.full) {
    const [stamp, held] = [stampOf(record), state.series[seriesOf(record)]?.head];
    const head = held && held.stamp > stamp ? held : { feed: record.feed, stamp };
    state.series[seriesOf(record)] = { head, supersedes: state.lastFeed };
  }
  state.newest = Math.max(state.newest, record.time);
  return commit.amend(record, { intake, replaces: replaced?.feed, layout: undefined });
}

/** The feed that is in from the same dated file, if it can still be taken out. */
export async function earlierReadingOf(
  view: JournalView,
  { feed, content }: Partial<Pick<FeedRecord, 'feed' | 'content'>>,
): Promise<FeedRecord | null> {
  const earlier = content === undefined ? null : await view.feedByHash(content);
  return earlier && earlier.feed !== feed && isLive(earlier) && isKept(view, earlier, view.surelyNow())
    ? earlier
    : null;
}

/** Lets a held feed in, under its first time. `null` where the feed has its task already. */
export async function admitHeld(view: JournalView, feed: number, by?: string): Promise<Commit | null> {
  const record = await view.requireImport(feed);
  const state = stateOf(view, record);
  if (record.kind === 'failure' || WHY_CLOSED[state]) {
    throw feedClosed(record, `cannot be finished: ${WHY_CLOSED[state]}; import its files again`);
  }
  if (state === 'unfinished' && !record.entries) {
    throw feedClosed(record, 'cannot be finished: it began before feeds were kept; import its files again');
  }
  if (state !== 'held') return null;
  const commit = new CommitBuilder(view, by);
  const replaced = await earlierReadingOf(view, record);
  await admit(commit, commit.reopen(record, {}), { shards: 1, replaced, layout: record.layout });
  return commit.build();
}

/** Opens the undo of a feed, discards a feed that never went in, or dismisses a failure. */
export async function beginUndo(view: JournalView, feed: number, by?: string): Promise<Commit | null> {
  const record = await view.requireImport(feed);
  if (record.kind === 'failure') return clearFailure(view.state, record.source, feed);
  if (record.undo) return confirmUndo(view, record, record.undo);
  if (record.isInherited && (record.intake || !record.entries)) {
    throw feedClosed(record, 'cannot be undone: it was imported before feeds were kept; import one that corrects it');
  }
  if (!isKept(view, record)) {
    throw feedClosed(record, `cannot be undone: feeds are kept for ${view.state.keep}; import one that corrects it`);
  }
  const commit = new CommitBuilder(view, by);
  const earlier = await readingToRestore(view, record);
  const restored = earlier && commit.reopen(earlier, { undo: undefined });
  if (restored)
    for (const hash of [restored.identity, restored.bareIdentity, restored.content]) commit.index(hash, restored);
  await takeOut(commit, record, restored ? [restored] : []);
  const undo = record.intake
    ? commit.openTask(
        { task: -feed, rebuilds: true },
        { ...allHeads(commit.state), restores: restored?.feed, shares: [null] },
      )
    : commit.finishedTask(0);
  commit.reopen(record, { undo });
  return commit.build();
}

/** Another reading and a removal take a feed out at their own step, so its undo has a step and no shares. */
export function isUndoneByHand(view: JournalView, record: FeedRecord): boolean {
  const { undo } = record;
  if (!undo || view.removalAfter(record)) return false;
  return undo.shares.length > 0 || undo.step === 0 || undo.isConfirmed === true;
}

/** A reading that was replaced is out already, but could come back. Whoever undoes it wants it to stay out. */
function confirmUndo(view: JournalView, record: FeedRecord, undo: Task): Commit | null {
  if (isUndoneByHand(view, record) || view.removalAfter(record)) return null;
  const commit = new CommitBuilder(view);
  commit.amend(record, { undo: { ...undo, isConfirmed: true } });
  return commit.build();
}

/** The reading that was in before the person's import replaced it. One that was only half written stays out. */
async function readingToRestore(view: JournalView, record: FeedRecord): Promise<FeedRecord | null> {
  const replaced = await view.feed(record.replaces);
  if (!replaced) return null;
  if (record.isRestated || record.bmecat?.isRestated) return readingToRestore(view, replaced);
  if (isUndoneByHand(view, replaced)) return null;
  const isWhole = replaced.intake?.finishedAt !== undefined || view.isOpen(replaced.feed);
  return isWhole && isKept(view, replaced, view.surelyNow()) ? replaced : null;
}

/** Works out what the journal knows of series and times anew, without `record` and with the feeds that are `coming`. */
async function takeOut(commit: CommitBuilder, record: FeedRecord, coming: readonly FeedRecord[]): Promise<void> {
  const { state, view } = commit;
  // What the feed has yet to write need not be written, unless that takes another feed out.
  state.open = state.open.filter(({ task, rebuilds }) => task !== record.feed || rebuilds);
  const others = (await view.keptFeeds()).filter(({ feed, undo }) => feed !== record.feed && !undo).concat(coming);
  const ofSource = others.filter(({ source }) => keyOf(source) === keyOf(record.source));
  const heads = headsAmong(ofSource);
  for (const name of [record, ...coming].filter(({ full, intake }) => full && intake).map(seriesOf)) {
    const [series, head] = [state.series[name], heads.get(name)];
    if (series) series.head = head ? { feed: head.feed, stamp: stampOf(head) } : null;
  }
  const newestOf = (feeds: FeedRecord[], least: number): number =>
    feeds.reduce((newest, { time }) => Math.max(newest, time), least);
  state.newest = newestOf(others, state.newestExpired);
  commit.amendSource(record.source, {
    isIn: ofSource.some(isLive) || Boolean((await view.source(record.source))?.base),
    newest: newestOf(
      ofSource.filter(({ time }) => !isFarAhead(time, commit.now)),
      -1,
    ),
  });
}
