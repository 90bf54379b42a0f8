/** How a feed that has been read gets its number: as a new one, or as another attempt at one that is known. */
import type { SavedLayout } from '../../feeds/saved-options.ts';
import { keyOf } from '../../model/keys.ts';
import type { ImportReport } from '../../model/schemas/index.ts';
import { admit, earlierReadingOf, isUndoneByHand } from './admit.ts';
import { isBehind, isFarAhead, UNSET_CLOCK } from './clock.ts';
import { CommitBuilder } from './commit-builder.ts';
import { type FeedRecord, namesToKeep } from './feed-record.ts';
import { stateOf } from './feed-state.ts';
import type { Commit } from './journal-state.ts';
import type { JournalView } from './journal-view.ts';
import { hashOf } from './record-names.ts';
import { saveOptions } from './saved-options.ts';

const CLOCK_SKEW_MS = 60_000;

/** What is known of a feed before its rows are read. */
export interface FeedDescription extends Pick<FeedRecord, 'source' | 'full' | 'counter' | 'files'> {
  /** `null` where neither the caller nor the file gives one. */
  time: number | null;
  /** Hashes of the files, with their reading options and without. */
  digest: string;
  contentDigest: string;
  /** Its reading options, and whether the caller asks to save them. */
  layout: SavedLayout;
  save: boolean;
  force: boolean;
}

export type FeedRuns = Pick<FeedRecord, 'entries' | 'report' | 'rejects'>;

/** A feed that has been read. */
export interface NewFeed extends FeedDescription, FeedRuns, Pick<FeedRecord, 'columns' | 'expected' | 'bmecat'> {}

/** What an import is to the journal. `known` is the feed that an earlier import of the same file registered. */
export type Attempt =
  { kind: 'first'; known?: never } | { kind: Exclude<ImportReport['run'], 'first'>; known: FeedRecord };

export interface Registration {
  record: FeedRecord;
  /** `null` where the journal already has all that it needs. */
  commit: Commit | null;
}

export async function attemptOf(view: JournalView, feed: FeedDescription): Promise<Attempt> {
  const identity = identityOf(feed);
  const isDated = feed.time !== null;
  const known = await (isDated ? view.feedByHash(identity) : view.feed((await view.source(feed.source))?.lastFeed));
  if (known?.identity !== identity) return { kind: 'first' };
  const state = stateOf(view, known);
  if (state === 'unfinished' || state === 'held') return { kind: 'continued', known };
  // Without a date, the same content may well be today's news, so only an interrupted import is recognised.
  if (isDated && state === 'finished') return { kind: 'repeated', known };
  if (isDated && !feed.force && isUndoneByHand(view, known)) return { kind: 'undone', known };
  return { kind: 'first' };
}

/** False for a feed that format 1 left held or unfinished, whose rows are only in its file. */
export function isStaged(record: FeedRecord): boolean {
  return record.report !== undefined || record.intake !== undefined;
}

/** Gives a feed its number and, unless it is held, its task. `shards` is `null` for one that is held. */
export async function register(view: JournalView, feed: NewFeed, shards: number | null): Promise<Registration> {
  const { kind, known } = await attemptOf(view, feed);
  if (kind === 'undone') return { record: known, commit: null };
  const commit = new CommitBuilder(view);
  const saving = (record: FeedRecord): FeedRecord =>
    commit.amend(record, { saves: { layout: feed.layout, displaced: record.saves?.displaced ?? [] } });

  if (known && isStaged(known) && (known.intake || shards === null)) {
    if (!feed.save) return { record: known, commit: null };
    return { record: known.intake ? await saveOptions(commit, saving(known)) : saving(known), commit: commit.build() };
  }
  const { columns, expected, entries, report, rejects } = feed;
  const staged = { columns, expected, entries, report, rejects };
  let record = known ? commit.reopen(known, isStaged(known) ? {} : staged) : await addFeed(commit, feed);
  if (feed.time !== null) commit.index(record.identity, record);
  if (feed.save) record = saving(record);
  const { layout } = feed;
  if (shards !== null)
    record = await admit(commit, record, { shards, replaced: await earlierReadingOf(view, record), layout });
  else if (record.content) record = commit.amend(record, { layout });
  return { record, commit: commit.build() };
}

export function identityOf({
  source,
  time,
  full,
  digest,
}: Pick<FeedDescription, 'source' | 'time' | 'full' | 'digest'>): string {
  return hashOf(JSON.stringify([keyOf(source), time, full, digest]));
}

export function contentOf({ source, time, contentDigest }: FeedDescription): string | undefined {
  return time === null ? undefined : hashOf(JSON.stringify([keyOf(source), time, contentDigest]));
}

async function addFeed(commit: CommitBuilder, feed: NewFeed): Promise<FeedRecord> {
  const { source, full, counter, columns, expected, entries, report, rejects, bmecat } = feed;
  const { clock = UNSET_CLOCK, newest: newestOfAll } = commit.view.state;
  const now = isBehind(clock, Date.now()) ? commit.now : Date.now();
  const { newest = -1 } = (await commit.view.source(source)) ?? {};
  // An undated feed comes after its source's earlier ones, unless a wrong clock or date has put those far ahead.
  const afterNewest = (time: number): number => (isFarAhead(newest, time) ? time : Math.max(time, newest + 1));
  // It comes after other sources' feeds too, as long as those are no further ahead than two sound clocks may differ.
  const time = feed.time ?? afterNewest(newestOfAll < now + CLOCK_SKEW_MS ? Math.max(now, newestOfAll + 1) : now);
  const record = commit.add({
    kind: 'feed',
    ...commit.number(source),
    ...{ time, full, counter, columns, expected, entries, report, rejects, bmecat },
    identity: identityOf(feed),
    content: contentOf(feed),
    fallbackTime: feed.time === null ? afterNewest(commit.view.clock().time) : undefined,
    files: namesToKeep(feed.files),
  });
  commit.state.newest = Math.max(commit.state.newest, time);
  await commit.addSource(source, {
    lastFeed: record.feed,
    newest: isFarAhead(newest, now) ? time : Math.max(newest, time),
  });
  return record;
}
