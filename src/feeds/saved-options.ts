/** Finds, among the reading options that a source has saved, those that are for the files in hand. */
import { createHash } from 'node:crypto';
import { PartlineError } from '../model/errors.ts';
import { ReadingOptions, type SavedOptions } from '../model/schemas/index.ts';
import { optionsIn } from '../model/schemas/option-kinds.ts';
import { headerKey } from './columns/header-names.ts';
import { overridden } from './own/carried-options.ts';
import type { FileReader } from './reader.ts';
import { normaliseOptions } from './reading-options.ts';

export interface SavedLayout extends SavedOptions {
  headerIds: readonly string[];
}

const LAYOUT_OPTIONS = optionsIn(ReadingOptions)
  .filter(({ isLayout }) => isLayout)
  .map(({ name }) => name as keyof ReadingOptions);

/** The same for a header in another order, letter case or file format. */
export function headerIdOf({ table, reading }: FileReader): string {
  const names = (table?.headers ?? reading.columns.map(({ column }) => column)).map(headerKey).filter(Boolean);
  return createHash('sha256').update(names.sort().join()).digest('hex').slice(0, 16);
}

/**
 * Which line is the header depends on the options, so each saved set is tried on the files. Names for columns fit any
 * file, so they count only where the files have no header of their own.
 */
export async function openAsSaved<Opened extends { readers: readonly FileReader[] }>(
  layouts: readonly SavedLayout[],
  given: ReadingOptions,
  hasHeader: boolean,
  open: (options: ReadingOptions) => Promise<Opened>,
): Promise<Opened | undefined> {
  const withHeader = layouts.filter(({ options }) => !options.columns);
  const tried = hasHeader && !given.columns ? withHeader : new Set([...withHeader, ...layouts]);
  for (const { headerIds, options } of tried) {
    const opened = await open(withGiven(options, given)).catch(unlessUnfit);
    if (opened?.readers.every((reader) => headerIds.includes(headerIdOf(reader)))) return opened;
  }
  return undefined;
}

/** The given options win. Unlike rejected rows, a source also keeps those for its files' layout. */
function withGiven(saved: ReadingOptions, given: ReadingOptions): ReadingOptions {
  const layout = LAYOUT_OPTIONS.map((name) => [name, given[name] ?? saved[name]]);
  return normaliseOptions({ ...overridden(saved, given), ...Object.fromEntries(layout) });
}

/** Files that cannot be read in one way may be readable in another. */
export function unlessUnfit(error: unknown): undefined {
  if (error instanceof PartlineError && error.code.startsWith('FEED_')) return undefined;
  throw error;
}
