/** Imports one file of an inbox: for its folder's source, with its own date, and as the kind that the source sends. */
import type { Feed } from '../../feeds/feed.ts';
import { PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import type { AnswerOptions, ImportOptions, ImportReport, Question, Source } from '../../model/schemas/index.ts';
import type { StoreHandle } from '../../stores/handle.ts';
import { importFeed } from '../import/import-feed.ts';
import { type FeedRecord, isIn, showsWhatIsSent } from '../journal/feed-record.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { contentOf } from '../journal/register.ts';
import type { Services } from '../services.ts';
import { writtenAt } from './content.ts';
import { type Delivery, isUnchanged } from './folders.ts';

/** What the steps of an inbox work with. */
export interface Work {
  handle: StoreHandle;
  services: Services;
  signal: AbortSignal | undefined;
}

/** Whom an inbox's own imports are recorded under. */
export const INBOX = 'inbox';

/** The file has changed since it was looked at, or another process has moved it. */
export class FileChanged extends Error {}

/** Ends an import before it has left any trace. */
class Stopped extends Error {
  readonly result: Imported;

  constructor(result: Imported) {
    super();
    this.result = result;
  }
}

/** With `isStopped` no feed was registered, and the report says why it would be held. */
export type Imported = { report: ImportReport; isStopped: boolean } | { readAs: FeedRecord };

interface Rules {
  /** Whether a file that is to be held becomes a held feed. */
  mayHold(report: ImportReport): Promise<boolean>;
  /** Gives the feed that the file already is, in whatever reading, in place of reading it anew. */
  keepsReading?: boolean;
}

export function dateOf(file: Delivery): string {
  return file.note?.asOf ?? new Date(writtenAt(file)).toISOString();
}

export async function importFile(
  { handle, services, signal }: Work,
  file: Delivery,
  { sends, ...given }: AnswerOptions & Pick<ImportOptions, 'onOpened'>,
  { mayHold, keepsReading }: Rules,
): Promise<Imported> {
  const view = await services.journal.read();
  const source = (await view.source(file.source))?.known?.name ?? file.source;
  const kind = given.full === undefined ? (sends ?? (await kindSentBy(view, source))) : given.full ? 'full' : 'delta';
  let ownQuestions = kind === null ? [whatItSends(source)] : [];
  const asking = (report: ImportReport): ImportReport =>
    ownQuestions.length === 0 ? report : { ...report, held: true, questions: [...ownQuestions, ...report.questions] };

  async function optionsFor({ header, isRejects, contentDigest }: Feed): Promise<ImportOptions> {
    if (isRejects || header.full !== undefined) ownQuestions = [];
    const asOf = given.asOf ?? (header.time === undefined && !header.timeDoubt ? dateOf(file) : undefined);
    if (keepsReading) {
      const time = header.time ?? Date.parse(dateOf(file));
      const readAs = await view.feedByHash(contentOf({ source, time, contentDigest }) as string);
      if (readAs && isIn(readAs)) throw new Stopped({ readAs });
    }
    // Until its kind is known it is only tried, and as a delta, so that all of its questions come at once.
    const dryRun = given.dryRun || ownQuestions.length > 0;
    return {
      asOf,
      full: given.full ?? header.full ?? kind === 'full',
      dryRun,
      force: given.force && ownQuestions.length === 0,
    };
  }

  async function beforeEntering(held: ImportReport | null): Promise<void> {
    // Otherwise what was read might go in under the date of another file that had its name.
    if (!(await isUnchanged(file))) throw new FileChanged();
    if (held && !(await mayHold(held))) throw new Stopped({ report: { ...held, dryRun: true }, isStopped: true });
  }

  try {
    const input = { files: [{ name: file.name, path: file.path }] };
    const report = await importFeed(
      handle,
      services,
      input,
      { ...given, source, signal },
      { optionsFor, beforeEntering },
    );
    return { report: asking(report), isStopped: report.dryRun };
  } catch (error) {
    if (error instanceof Stopped) return error.result;
    if (error instanceof PartlineError && error.questions) error.questions = [...ownQuestions, ...error.questions];
    throw error;
  }
}

/** What somebody has said, or else the one kind that the source's feeds have. */
async function kindSentBy(view: JournalView, source: string): Promise<Source['sends']> {
  const record = await view.source(source);
  if (record?.sends || !record?.isIn) return record?.sends ?? null;
  const counts = (feed: FeedRecord): boolean => keyOf(feed.source) === record.source && showsWhatIsSent(feed);
  const kept = (await view.keptFeeds()).filter(counts);
  const kinds = new Set((kept.length > 0 ? kept : (await view.feeds()).filter(counts)).map(({ full }) => full));
  if (kinds.size !== 1) return null;
  return kinds.has(true) ? 'full' : 'delta';
}

function whatItSends(source: string): Question {
  return {
    about: 'sends',
    text: `Is each file of ${source} all that it lists?`,
    choices: [
      { text: 'No, it has only some rows, and what it lacks stays as it is', options: { sends: 'delta' } },
      { text: 'Yes, so what a file lacks is dropped', options: { sends: 'full' } },
    ],
  };
}
