/**
 * Decides what becomes of a file that has stopped growing. It is imported where it lies, and moved last. A process that
 * dies in between leaves it to the next, which finds the same feed, since the source, date and content are the same.
 */

import { lstat } from 'node:fs/promises';
import type { PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import type { ImportReport, InboxFile, Signed } from '../../model/schemas/index.ts';
import { failureOf } from '../import/failure.ts';
import { recordFailure } from '../journal/failures.ts';
import type { FeedRecord } from '../journal/feed-record.ts';
import { isKept, stateOf } from '../journal/feed-state.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { hashOf } from '../journal/record-names.ts';
import { undoFeed } from '../undo.ts';
import { contentOf, hasGrown, writtenAt } from './content.ts';
import { type Delivery, isUnchanged, type Moved, recentIn, type SourceFolder, waitingIn } from './folders.ts';
import { dateOf, INBOX, importFile, type Work } from './import-file.ts';
import { type Content, type Note, unlessMissing } from './note.ts';
import { isOfContent, left, type Outcome, outcomeOf, settle } from './outcomes.ts';

/** A file that looks cut stays where it is for this long after its last write, since its sender may only have stalled. */
const STALL_MINUTES = 15;
/** The `reason` of a file that waits because its last line may be cut. */
export const CUT = 'cut';

export function mayHaveStalled(file: Delivery): boolean {
  return Date.now() - writtenAt(file) < STALL_MINUTES * 60_000;
}

/** `null` where the file has changed, or another process has taken it. */
export async function takeFile(work: Work, file: Delivery): Promise<InboxFile | null> {
  const { note } = file;
  const content = await contentOf(file);
  // What was read was only the start of the file, and its last row may be wrong.
  if (note && (await hasGrown(file, note.content))) await withdraw(work, file, note.feed, 'always');
  const knowledge = await knowledgeOf(await work.services.journal.read(), file);
  const outcome = await outcomeFor(work, file, content);
  if (typeof outcome === 'string') {
    const message = `It may not be whole yet: ${outcome}. It is judged once it has not changed for ${STALL_MINUTES} minutes.`;
    return left(file, 'arriving', message);
  }
  if (!outcome) return null;
  if (note && note.feed !== outcome.feed) await withdraw(work, file, note.feed, 'if held');
  const settled = await settle(work, file, content, { ...outcome, knowledge });
  if (settled) return settled;
  const stats = await lstat(file.path).catch(unlessMissing);
  if (stats && (await hasGrown({ ...file, stats }, content))) await withdraw(work, file, outcome.feed, 'always');
  return null;
}

/** Gives a text where the file is to stay for now, which says why it looks cut. */
async function outcomeFor(work: Work, file: Delivery, content: Content): Promise<Outcome | string | null> {
  const mayGrow = mayHaveStalled(file);
  if (await endsUnlikeItsSource(file, content)) {
    const sign = "its last line has no end, unlike those of its source's other files";
    const message = `It may be cut short: ${sign}. If it is whole, answer it as it is.`;
    return mayGrow ? sign : waiting(file, { message, reason: CUT });
  }
  const looksCut = ({ guard }: ImportReport): boolean =>
    mayGrow && !!guard?.reasons.some(({ kind }) => kind === 'drop' || kind === 'stock');
  const mayHold = async (report: ImportReport): Promise<boolean> =>
    !looksCut(report) && !(await firstWaiting(file, reasonOf(report)));
  try {
    const imported = await importFile(work, file, { by: INBOX }, { mayHold, keepsReading: file.folder === 'waiting' });
    if ('readAs' in imported) return wentIn(imported.readAs);
    const { report, isStopped } = imported;
    if (!report.held) return outcomeOf(report);
    const { feed, asOf, questions, guard } = report;
    const harm = guard && `it would ${guard.reasons.map(({ message }) => message).join(', and ')}`;
    if (isStopped && looksCut(report)) return harm;
    const message = questions.map(({ text }) => text).join(' ') || `The guard holds it: ${harm}.`;
    return waiting(file, { feed: isStopped ? null : feed, asOf, questions, guard, message, reason: reasonOf(report) });
  } catch (error) {
    if (!isOfContent(error)) throw error;
    if (!(await isUnchanged(file))) return null;
    if (mayGrow && (error.code === 'FEED_BROKEN' || content.size === 0)) return 'it cannot be read to its end';
    const { message, option, questions = [] } = error;
    if (option === undefined && questions.length === 0) return failed(work, file, content, error);
    return waiting(file, { message, option, questions, reason: reasonOf({ questions, guard: null }, option) });
  }
}

/** A cut inside the last cell leaves a sound row with a wrong value. Only the missing line break shows it. */
async function endsUnlikeItsSource(file: Delivery, { endsWithLineBreak }: Content): Promise<boolean> {
  if (endsWithLineBreak !== false) return false;
  const endings = (await recentIn(file, 'done')).flatMap(({ note }) => note.content.endsWithLineBreak ?? []);
  return endings.length > 0 && !endings.includes(false);
}

function reasonOf({ questions, guard }: Pick<Note, 'questions' | 'guard'>, option?: string): string {
  // What the guard says of a file with questions is only about their proposals.
  const words =
    questions.length > 0 ? questions.map(({ about }) => about) : guard?.reasons.map(({ kind }) => `guard ${kind}`);
  return [...new Set<string>(words)].sort().join() || `option ${option}`;
}

/** A renamed column comes again each night. Only the first file with it asks, and its answer settles the others. */
async function waiting(file: Delivery, findings: Omit<Outcome, 'folder'>): Promise<Outcome> {
  const first = findings.feed ? undefined : await firstWaiting(file, findings.reason);
  return { folder: 'waiting', ...findings, behind: first && { feed: first.note.feed } };
}

/** The file that another would wait behind. One that has asked first stays the first. */
export async function firstWaiting(file: Delivery, reason: string | undefined): Promise<Moved | undefined> {
  const asks = ({ note }: Delivery): boolean => note !== undefined && note.reason === reason && !note.behind;
  return file.folder === 'waiting' && asks(file) ? undefined : (await waitingIn(file)).find(asks);
}

async function failed({ services }: Work, file: Delivery, content: Content, error: PartlineError): Promise<Outcome> {
  const heading = { source: file.source, by: INBOX, asOf: dateOf(file) };
  const identity = hashOf(JSON.stringify([heading.asOf, content.hash]));
  const feed = await recordFailure(services.journal, failureOf({ files: [file.name] }, heading, error), identity);
  return { folder: 'failed', feed, message: error.message };
}

export function wentIn({ feed, time, full, expected }: FeedRecord): Outcome {
  const asOf = new Date(time).toISOString();
  return { folder: 'done', feed, asOf, full, rejected: expected.rejected, message: `It has gone in as feed ${feed}.` };
}

/** A supplier may be able to write a note, so its number counts only for a feed of the folder's own source. */
export async function ownFeed(
  view: JournalView,
  { source }: SourceFolder,
  feed: number | null | undefined,
): Promise<FeedRecord | null> {
  const record = await view.feed(feed ?? undefined);
  return record && keyOf(record.source) === keyOf(source) ? record : null;
}

/** Undoes a feed that was made of the file, and no longer stands for it. */
export async function withdraw(
  { services, signal }: Work,
  file: Delivery,
  feed: number | null | undefined,
  when: 'always' | 'if held',
  { by }: Pick<Signed, 'by'> = { by: INBOX },
): Promise<void> {
  const view = await services.journal.read();
  const record = await ownFeed(view, file, feed);
  if (record && !record.undo && isKept(view, record) && (when === 'always' || stateOf(view, record) === 'held'))
    await undoFeed(services, record.feed, { by, signal });
}

/** All that a person or a later feed can change, and that may settle a question. */
export async function knowledgeOf(view: JournalView, { source }: SourceFolder): Promise<string> {
  const { sends, isIn, isRanked, saved, pinned } = (await view.source(source)) ?? {};
  return hashOf(JSON.stringify([sends, !!isIn, !!isRanked, saved ?? [], pinned ?? [], view.state.ranks]));
}
