/** The journal's transitions, as data: a commit can be made, or only supposed for a rehearsal. */
import { PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import type { FeedDescription } from '../import/describe-feed.ts';
import { CommitBuilder } from './commit-builder.ts';
import { clearFailure } from './failures.ts';
import { doneAt, type FeedRecord, hashOf, namesToKeep } from './feed-record.ts';
import type { Commit, JournalState, JournalView } from './journal-view.ts';

/** A feed that has been read. */
export interface NewFeed
  extends FeedDescription,
    Pick<FeedRecord, 'columns' | 'expected' | 'entries' | 'report' | 'rejects' | 'bmecat'> {}

export interface Registration {
  record: FeedRecord;
  /** `null` where the journal already has all that it needs. */
  commit: Commit | null;
}

/** The earlier feed that an import is another run of, if it is one. */
export async function findSameFeed(view: JournalView, feed: FeedDescription): Promise<FeedRecord | null> {
  const identity = identityOf(feed);
  const record =
    feed.time === null
      ? await view.feed((await view.source(feed.source))?.lastFeed ?? 0)
      : await view.feedKnownAs(identity);
  if (record?.identity !== identity) return null;
  const state = view.stateOf(record);
  return state === 'unfinished' || state === 'held' || (state === 'finished' && feed.time !== null) ? record : null;
}

/** False for a feed that format 1 left held or unfinished: its file has more than the store. */
export function isStaged(record: FeedRecord): boolean {
  return record.report !== undefined || record.intake !== undefined;
}

/** Gives a feed its number and, unless it is held, its step. `shards` is `null` for one that is held. */
export async function register(view: JournalView, newFeed: NewFeed, shards: number | null): Promise<Registration> {
  const known = await findSameFeed(view, newFeed);
  if (known && isStaged(known) && (known.intake || shards === null)) return { record: known, commit: null };

  const change = new CommitBuilder(view);
  const { columns, expected, entries, report, rejects } = newFeed;
  const staged = { columns, expected, entries, report, rejects };
  let record = known
    ? change.reopen(known, isStaged(known) ? {} : staged)
    : change.add({ ...newRecord(change.state, newFeed), ...staged });
  if (!known) await change.meet(newFeed.source, { lastFeed: record.feed });
  if (newFeed.time !== null) change.name(record.identity, record);
  if (shards !== null) record = await change.admit(record, shards);
  return { record, commit: change.commit() };
}

/** Lets a held feed in, under its first time. */
export async function release(view: JournalView, feed: number): Promise<Registration> {
  const record = await view.requireImport(feed);
  const state = view.stateOf(record);
  if (state === 'unfinished' && !record.entries) {
    throw closed(record, 'cannot be finished: it began before feeds were kept; import its files again');
  }
  if (state === 'finished' || state === 'unfinished' || state === 'undoing') return { record, commit: null };
  if (state !== 'held') throw closed(record, `cannot be finished: ${WHY_CLOSED[state]}; import its files again`);
  const change = new CommitBuilder(view);
  return { record: await change.admit(change.reopen(record, {}), 1), commit: change.commit() };
}

/** Takes a feed out, discards one that never went in, or dismisses a failure. */
export async function withdraw(view: JournalView, feed: number): Promise<Registration> {
  const record = await view.requireImport(feed);
  if (record.error) return { record, commit: clearFailure(view.state, record.source, feed) };
  if (record.undo) return { record, commit: null };
  if (record.isInherited && (record.intake || !record.entries)) {
    throw closed(record, 'cannot be undone: it was imported before feeds were kept; import one that corrects it');
  }
  if (view.keptUntil(record) === null) {
    throw closed(record, `cannot be undone: feeds are kept for ${view.state.keep}; import one that corrects it`);
  }
  const change = new CommitBuilder(view);
  const undo = record.intake ? change.open(-feed, true, { shares: [null], heads: change.heads() }) : doneAt(0);
  return { record: await change.takeOut(record, undo), commit: change.commit() };
}

const WHY_CLOSED = {
  superseded: 'another full feed of its source has gone in since it was held',
  expired: 'it was held for longer than feeds are kept',
  undone: 'it has been undone',
  failed: 'its import failed',
};

export function closed({ feed }: FeedRecord, problem: string): PartlineError {
  return new PartlineError('FEED_CLOSED', `Feed ${feed} ${problem}.`);
}

function identityOf({ source, time, full, digest }: FeedDescription): string {
  return hashOf(JSON.stringify([keyOf(source), time, full, digest]));
}

function newRecord(state: JournalState, feed: NewFeed): Omit<FeedRecord, 'columns' | 'expected'> {
  const { source, time, full, counter, files, contentDigest } = feed;
  const now = new Date();
  return {
    feed: state.lastFeed + 1,
    source,
    // An undated feed is newer than all before it, even than one that is dated ahead.
    time: time ?? Math.max(now.getTime(), state.newest + 1),
    full,
    counter,
    bmecat: feed.bmecat,
    identity: identityOf(feed),
    content: time === null ? undefined : hashOf(JSON.stringify([keyOf(source), time, contentDigest])),
    files: namesToKeep(files),
    startedAt: now.toISOString(),
    keptSince: now.getTime(),
  };
}
