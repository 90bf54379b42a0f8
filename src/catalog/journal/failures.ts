/**
 * An import that fails before it is registered leaves a line in the history. That line takes a feed's number and is
 * discarded from the start, so nothing else has to mind it. Its source is *failing* until its next import.
 */
import { randomUUID } from 'node:crypto';
import { win32 } from 'node:path';
import { DEFAULT_SOURCE, type FeedInput } from '../../feeds/feed.ts';
import { type ErrorCode, PartlineError } from '../../model/errors.ts';
import type { FeedError, ImportOptions } from '../../model/schemas/index.ts';
import { checkName, shortened } from '../../model/text.ts';
import { timeOf } from '../../model/time.ts';
import { CommitBuilder } from './commit-builder.ts';
import { doneAt, emptyRecord, type FeedRecord, namesToKeep, sourceName } from './feed-record.ts';
import type { Journal } from './journal.ts';
import type { Commit, JournalState } from './journal-view.ts';

/** Wrong usage and a cancellation are no failures of a feed, and a store that is down would only be waited for again. */
const UNRECORDED: ErrorCode[] = ['INVALID_OPTION', 'ABORTED', 'STORE_UNAVAILABLE'];
const MESSAGE_LENGTH = 1000;
/** They are listed in the journal's own record. */
const MOST_FAILING = 1000;
/** A URL that is given in place of a file may hold a password. One letter is a drive. */
const URL_SCHEME = /^[a-z][a-z\d+.-]+:(?=\/\/|\w+=)/i;

export function isRecorded(error: unknown, { dryRun, signal }: ImportOptions): boolean {
  return !dryRun && !signal?.aborted && !(error instanceof PartlineError && UNRECORDED.includes(error.code));
}

/** `heading` is what is known of the feed, from its options or its files. */
export async function recordFailure(
  journal: Journal,
  input: FeedInput,
  heading: { source?: string | undefined; asOf?: Date | string | undefined; full?: boolean | undefined },
  error: unknown,
): Promise<void> {
  const now = new Date();
  const given = 'records' in input ? ['records'] : input.files;
  const files = given.map((file) => (typeof file === 'string' ? file : (file.name ?? 'input')));
  const line: Omit<FeedRecord, 'feed'> = {
    ...emptyRecord(checkName('source', heading.source?.trim() || DEFAULT_SOURCE), now),
    time: heading.asOf === undefined ? now.getTime() : timeOf(heading.asOf, 'asOf'),
    full: heading.full ?? false,
    identity: randomUUID(),
    files: namesToKeep(files.map(withoutSecrets)),
    undo: doneAt(0),
    error: errorToKeep(error, files),
  };
  let feed = 0;
  await journal.commit(async (view) => {
    // A commit whose reply was lost is known by its identity.
    if (feed > 0 && (await view.feed(feed))?.identity === line.identity) return null;
    const change = new CommitBuilder(view);
    const { state } = change;
    feed = ++state.lastFeed;
    state.failures++;
    const others = state.failing.filter(([source]) => source !== markOf(line.source));
    state.failing = [...others.slice(1 - MOST_FAILING), [markOf(line.source), feed]];
    change.amend({ feed, ...line }, { feed, ...line });
    return change.commit();
  });
}

/** Clears a source's failure, unless that is later than the given feed. `null` where there is none. */
export function clearFailure(state: JournalState, source: string, upTo = state.lastFeed): Commit | null {
  const failing = state.failing.filter(([mark, feed]) => mark !== markOf(source) || feed > upTo);
  return failing.length === state.failing.length ? null : { state: { ...state, failing }, amendments: [] };
}

function markOf(source: string): string {
  return sourceName(source).slice(0, 16);
}

/** Other programs' messages may hold anything, so only Partline's own words are kept, with files by their bare names. */
function errorToKeep(error: unknown, files: readonly string[]): FeedError {
  if (!(error instanceof PartlineError))
    return { code: 'INTERNAL', message: 'An unexpected error ended the import; only its caller was told which.' };
  const { code, option, cause } = error;
  let { message } = error;
  if (code === 'FILE_UNREADABLE' && cause !== undefined) {
    const { code: reason = 'its stream broke', message: foreign = String(cause) } = Object(cause);
    message = message.replace(`(${foreign})`, () => `(${reason})`);
  }
  for (const file of files.toSorted((a, b) => b.length - a.length)) {
    message = message.replaceAll(file, () => win32.basename(withoutSecrets(file)));
  }
  return { code, message: shortened(message, MESSAGE_LENGTH), option };
}

function withoutSecrets(file: string): string {
  return URL_SCHEME.exec(file)?.[0].concat('…') ?? file;
}
