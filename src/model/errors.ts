import type { ColumnSample, SheetSample } from './schemas/feeds.ts';
import type { Question } from './schemas/reading.ts';

/** Every code is stable: programs may branch on it. */
export type ErrorCode =
  | 'INVALID_OPTION'
  | 'FILE_UNREADABLE'
  | 'FILE_UNWRITABLE'
  | 'FEED_UNUSABLE'
  | 'FEED_AMBIGUOUS'
  | 'FEED_BROKEN'
  | 'FEED_CLOSED'
  | 'LIMIT_EXCEEDED'
  | 'NOT_FOUND'
  | 'FORBIDDEN'
  | 'CURSOR_EXPIRED'
  | 'STORE_MISSING'
  | 'STORE_FOREIGN'
  | 'STORE_NOT_EMPTY'
  | 'STORE_TOO_NEW'
  | 'STORE_TOO_OLD'
  | 'STORE_UNAVAILABLE'
  | 'STORE_DAMAGED'
  | 'ARCHIVE_UNAVAILABLE'
  | 'RECEIVER_UNAVAILABLE'
  | 'CONTENTION'
  | 'SEQUENCE_EXHAUSTED'
  | 'ABORTED';

export interface ErrorDetails {
  file?: string;
  line?: number;
  option?: string | undefined;
  columns?: ColumnSample[] | undefined;
  questions?: Question[] | undefined;
  cause?: unknown;
}

/** A failure that Partline can explain. Its message is one sentence that names the cause and a way out. */
export class PartlineError extends Error {
  override readonly name = 'PartlineError';
  readonly code: ErrorCode;
  readonly file: string | undefined;
  readonly line: number | undefined;
  /** The option that would resolve the error. The message names options as the library does, in backquotes. */
  readonly option: string | undefined;
  /** If the `map` option would resolve the error, these are the columns to choose from. */
  columns: ColumnSample[] | undefined;
  /** With `FEED_AMBIGUOUS`: all that the files leave in doubt. */
  questions: Question[] | undefined;
  /** Where a workbook cannot be opened as a feed: the sheets to choose from. */
  declare sheets?: SheetSample[];

  constructor(code: ErrorCode, message: string, { file, line, option, columns, questions, cause }: ErrorDetails = {}) {
    const place = line === undefined ? file : `${file}:${line}`;
    super(file === undefined ? message : `${place}: ${message}`, cause === undefined ? undefined : { cause });
    this.code = code;
    this.file = file;
    this.line = line;
    this.option = option;
    this.columns = columns;
    this.questions = questions;
  }
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new PartlineError('ABORTED', 'The call was cancelled.', { cause: signal.reason });
}

export function invalidOption(option: string, message: string): PartlineError {
  return new PartlineError('INVALID_OPTION', message, { option });
}
