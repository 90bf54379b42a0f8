import type { Catalog } from '../index.ts';
import type { Output } from './output.ts';

/** What a command works with. */
export interface Context {
  catalog: Catalog;
  /** The catalog's URL. It may hold a password. */
  store: string;
  /** The system's user, whom each change is recorded under. */
  by: string | undefined;
  output: Output;
  signal: AbortSignal;
  json: boolean;
  /** Prints a result as a line of JSON, or else in the words that `describe` finds for it. */
  print<Result>(result: Result, describe: (result: Result) => string[]): Promise<void>;
  /** The command is done, but ends with exit status 3. */
  needsAttention(): void;
}

/** Opens the catalog, does the work, and closes it again. */
export type WithCatalog = (work: (context: Context) => Promise<void>) => Promise<void>;
