import type { PartlineError } from '../model/errors.ts';
import type { Columns } from '../model/rows/row.ts';
import type { ColumnSample, FileReading, Question, ReadingOptions } from '../model/schemas/index.ts';
import type { FeedHeader, RowChunk, TableShape } from './feed.ts';

/** What an option may be limited to: a file, or one sheet of it. */
export interface Scope {
  file: string;
  sheet?: string | undefined;
}

/** One opened file of any format. A feed is a list of these. */
export interface FileReader {
  readonly reading: FileReading;
  /** What the file's header declares, where it has one. */
  readonly columns: Columns | null;
  readonly table?: TableShape;
  /** What its header and first rows leave in doubt. */
  readonly questions?: readonly Question[];
  /** Set where the file cannot be read until its questions are answered. */
  readonly refusal?: PartlineError | undefined;
  readonly scope?: Scope;
  /** Those of the feed's options that hold for its scope, as plain ones. */
  readonly options?: ReadingOptions;
  readonly settled?: ReadingOptions;
  /** What the file says about the feed itself. */
  readonly header?: FeedHeader;
  /** Of the columns that options can name. */
  samples?(): ColumnSample[];
  /** The `fraction` of a chunk is of this file alone. */
  read(time?: number): AsyncIterable<RowChunk>;
}

/** The longest row or line. It bounds the memory that an unclosed quote can take. */
export const ROW_LENGTH = 4_000_000;
