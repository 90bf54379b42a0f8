/** What is kept of an import that fails before it is registered. */
import { win32 } from 'node:path';
import { DEFAULT_SOURCE, type FeedInput } from '../../feeds/feed.ts';
import { type ErrorCode, PartlineError } from '../../model/errors.ts';
import type { FeedError, ImportOptions } from '../../model/schemas/index.ts';
import { checkName, shortened } from '../../model/text.ts';
import { timeOf } from '../../model/time.ts';
import type { Failure } from '../journal/failures.ts';
import { namesToKeep } from '../journal/feed-record.ts';

/** Wrong usage and a cancellation are no failures of a feed, and a store that is down could not record anything. */
const UNRECORDED: ErrorCode[] = ['INVALID_OPTION', 'FORBIDDEN', 'ABORTED', 'STORE_UNAVAILABLE'];
const MESSAGE_LENGTH = 1000;
/** A URL that is given in place of a file may hold a password. A scheme of one letter is a Windows drive. */
const URL_SCHEME = /^[a-z][a-z\d+.-]+:(?=\/\/|\w+=)/i;

/** As much as is known of a feed, from its options or its files. */
export type KnownHeading = Pick<ImportOptions, 'source' | 'by' | 'asOf' | 'full'>;

export function isRecorded(error: unknown, { dryRun, signal }: ImportOptions): boolean {
  return !dryRun && !signal?.aborted && !(error instanceof PartlineError && UNRECORDED.includes(error.code));
}

export function failureOf(input: FeedInput, { source, by, asOf, full = false }: KnownHeading, error: unknown): Failure {
  const given = 'records' in input ? ['records'] : input.files;
  const files = given.map((file) => (typeof file === 'string' ? file : (file.name ?? 'input')));
  return {
    source: checkName('source', source?.trim() || DEFAULT_SOURCE),
    by,
    time: asOf === undefined ? Date.now() : timeOf(asOf, 'asOf'),
    full,
    files: namesToKeep(files.map(withoutSecrets)),
    error: errorToKeep(error, files),
  };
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
