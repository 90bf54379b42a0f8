/** A feed's state as users see it, and how long it is kept. */
import { PartlineError } from '../../model/errors.ts';
import type { FeedState, FeedSummary } from '../../model/schemas/index.ts';
import { DAY_MS, durationOf } from '../../model/time.ts';
import type { FeedRecord } from './feed-record.ts';
import { headingOf, type ImportRecord, isFeed, type JournalRecord } from './journal-record.ts';
import type { JournalView } from './journal-view.ts';
import { seriesOf, seriesPrefix } from './series.ts';
import { countsSoFar, importCounts, NO_COUNTS, sumOf } from './task-record.ts';

/** A held feed waits for a person, however short the keep time. */
const LEAST_HOLD_MS = 14 * DAY_MS;
const LAST_TIME = Date.UTC(9999, 11, 31);

/** Whether the record is within the keep time at `now`. */
export function isKept(view: JournalView, record: JournalRecord, now = Date.now()): boolean {
  return !hasExpired(view, record) && keptUntil(view, record) > now;
}

/** Whether an expiry has taken the record, which happens some time after the end of its keep time. */
export function hasExpired({ state }: JournalView, { feed }: JournalRecord): boolean {
  return feed < state.keptFrom && !state.lingering.includes(feed);
}

function keptUntil({ state }: JournalView, record: JournalRecord): number {
  const isHeld = isFeed(record) && !record.intake && !record.undo;
  return record.keptSince + Math.max(durationOf(state.keep), isHeld ? LEAST_HOLD_MS : 0);
}

export function stateOf(view: JournalView, record: ImportRecord): FeedState {
  if (record.kind === 'failure') return 'failed';
  if (record.undo) return record.undo.finishedAt ? 'undone' : 'undoing';
  if (record.intake) {
    const isFollowed = view.state.open.some(({ follows }) => follows === record.feed);
    return record.intake.finishedAt && !isFollowed ? 'finished' : 'unfinished';
  }
  if (record.isInherited && !record.entries) return 'unfinished';
  if (record.isSuperseded || (record.full && isSuperseded(view, record))) return 'superseded';
  return isKept(view, record) ? 'held' : 'expired';
}

function isSuperseded({ state }: JournalView, record: FeedRecord): boolean {
  // Format 1 did not note a feed's other columns, so any series that covers the same may be its own.
  const isOwn = (series: string): boolean =>
    record.isInherited ? series.startsWith(seriesPrefix(record.source, record.columns)) : series === seriesOf(record);
  return Object.entries(state.series).some(([name, { supersedes }]) => record.feed <= supersedes && isOwn(name));
}

export function summaryOf(view: JournalView, record: ImportRecord): FeedSummary {
  const state = stateOf(view, record);
  const line = {
    ...headingOf(record),
    state,
    files: record.files,
    ...signaturesOf(record),
    startedAt: record.startedAt,
  };
  if (record.kind === 'failure') {
    const counts = importCounts({ rows: 0, rejected: 0 }, NO_COUNTS);
    return { ...line, finishedAt: null, undoUntil: null, ...counts, requests: 0, error: record.error };
  }
  const { intake, expected, isInherited } = record;
  let counts = expected;
  if (intake) counts = intake.counts ? importCounts(expected, intake.counts) : countsSoFar(expected, intake);
  const isUndoable = state === 'held' || ((state === 'finished' || state === 'unfinished') && !isInherited);
  const until = isUndoable && isKept(view, record) ? Math.min(keptUntil(view, record), LAST_TIME) : null;
  return {
    ...line,
    finishedAt: state === 'unfinished' ? null : (intake?.finishedAt ?? null),
    undoUntil: until === null ? null : new Date(until).toISOString(),
    ...(record.undo && !intake && { isDiscarded: true }),
    ...counts,
    requests: (intake?.counts ?? sumOf(intake?.shares ?? [])).requests,
  };
}

function signaturesOf(
  record: ImportRecord,
): Pick<FeedSummary, 'by' | 'at' | 'letInBy' | 'letInAt' | 'undoneBy' | 'undoneAt'> {
  const { intake, undo }: Partial<FeedRecord> = isFeed(record) ? record : {};
  const letIn = intake?.wasHeld ? intake : undefined;
  return {
    by: record.by ?? null,
    at: record.startedAt,
    letInBy: letIn?.by ?? null,
    letInAt: letIn?.at ?? null,
    undoneBy: undo?.by ?? null,
    undoneAt: undo?.at ?? undo?.finishedAt ?? null,
  };
}

export function feedClosed({ feed }: ImportRecord, problem: string): PartlineError {
  return new PartlineError('FEED_CLOSED', `Feed ${feed} ${problem}.`);
}
