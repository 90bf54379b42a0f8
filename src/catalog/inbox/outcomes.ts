/** Moves a file by its outcome, and says what became of it. */
import { join } from 'node:path';
import { PartlineError } from '../../model/errors.ts';
import type { ImportReport, InboxFile, InboxFolder } from '../../model/schemas/index.ts';
import { countOf, formatNumber } from '../../wording/values.ts';
import { feedDetails } from '../history/feed-details.ts';
import { type Delivery, type Moved, moveAside, pathInInbox } from './folders.ts';
import { dateOf, type Work } from './import-file.ts';
import type { Content, Note } from './note.ts';

export interface Outcome extends Partial<Omit<Note, 'name' | 'content' | 'since'>> {
  folder: InboxFolder;
  message: string;
  rejected?: number;
}

/** `null` where the file has changed, or another process has moved it first. */
export async function settle(
  work: Work,
  file: Delivery,
  content: Content,
  outcome: Outcome,
): Promise<InboxFile | null> {
  const { folder, rejected = 0, ...findings } = outcome;
  const isSameWait = file.folder === folder && file.note?.reason === outcome.reason;
  const since = (isSameWait && file.note?.since) || new Date().toISOString();
  const note = {
    name: file.name,
    asOf: dateOf(file),
    since,
    feed: null,
    questions: [],
    guard: null,
    ...findings,
    content,
  };
  const addRejects = (own: string): Promise<string[]> => writeRejects(work, note.feed as number, own, file.name);
  const result = await moveAside(file, folder, note, rejected > 0 ? addRejects : undefined);
  const rejectsFiles = result?.added.map((path) => pathInInbox(file.inbox, path)) ?? [];
  return result && { ...describe(result.moved), rejected, rejectsFiles };
}

async function writeRejects({ services, signal }: Work, feed: number, own: string, taken: string): Promise<string[]> {
  const { report } = await feedDetails(services, feed, { signal });
  if (!report) return [];
  const start = taken.toLowerCase().startsWith('rejected') ? 'its-rejected' : 'rejected';
  const rejects = join(
    own,
    `${start}-${feed}.${/^(?:json|bmecat)/.test(report.files[0]?.format ?? '') ? 'jsonl' : 'csv'}`,
  );
  return (await feedDetails(services, feed, { rejects, signal })).report?.rejectsFiles ?? [];
}

export function describe({ inbox, source, name, path, folder, note }: Moved): InboxFile {
  const { asOf, feed, message, option, questions, guard } = note;
  const found = { asOf, feed, message, option, questions, guard, rejected: 0, rejectsFiles: [] };
  return { file: pathInInbox(inbox, path), name, source, outcome: folder, ...found };
}

/** Of a file that stays where it is. */
export function left(
  { inbox, source, name, path }: Pick<Delivery, 'inbox' | 'name' | 'path'> & Pick<InboxFile, 'source'>,
  outcome: Exclude<InboxFile['outcome'], InboxFolder>,
  message: string,
): InboxFile {
  const nothing = { asOf: null, feed: null, questions: [], guard: null, rejected: 0, rejectsFiles: [] };
  return { file: pathInInbox(inbox, path), name, source, outcome, message, ...nothing };
}

/** Of a report that is not held. */
export function outcomeOf(report: ImportReport): Outcome {
  const { feed, asOf, full, run, rows, created, updated, delisted, rejected } = report;
  if (run === 'undone') return { folder: 'discarded', feed, asOf, message: `It is feed ${feed}, which was undone.` };
  const counts = Object.entries({ created, updated, dropped: delisted, rejected })
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `, ${formatNumber(count)} ${what}`);
  const message =
    run === 'repeated'
      ? `It was imported before, as feed ${feed}.`
      : `It is feed ${feed} (${full ? 'full' : 'delta'}), with ${countOf(rows, 'row')}${counts.join('')}.`;
  return { folder: 'done', feed, asOf, full, rejected, message };
}

/** Whether an error is about the file's content. Any other says nothing of the file, which then stays where it is. */
export function isOfContent(error: unknown): error is PartlineError {
  return error instanceof PartlineError && /^(?:FEED_(?!CLOSED)|LIMIT_EXCEEDED|INVALID_OPTION)/.test(error.code);
}
