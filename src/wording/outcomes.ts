/** What a feed did beyond its counts, as both the command line and the page say it. */
import type { FeedHeading, FeedSummary, FileReading, ImportReport, Question } from '../model/schemas/index.ts';
import { countOf, formatTime, listOf } from './values.ts';

/** "41 (full, source acme, as of 2025-03-03)". */
export function identifyFeed({ feed, full, source, asOf }: FeedHeading): string {
  return `${feed} (${full ? 'full' : 'delta'}, source ${source}, as of ${formatTime(asOf)})`;
}

export function nameOfState({ state, isDiscarded }: Pick<FeedSummary, 'state' | 'isDiscarded'>): string {
  if (isDiscarded) return 'discarded';
  return state === 'superseded' ? 'outdated' : state;
}

export function nameOfChange(kind: ImportReport['changes'][number]['kind']): string {
  return kind === 'delisted' ? 'dropped' : kind;
}

/** What the feed has lost to, and what has lost to it. `where` says how the reader gets to corrections and ranks. */
export function notesOnRanks(
  { outrankedBy, corrected, overruled, asOf, source }: ImportReport,
  where: { corrections: string; ranks: string },
): string[] {
  const lost = (rows: number, to: string): string =>
    `${countOf(rows, 'row')} ${rows === 1 ? 'is' : 'are'} overruled by ${to}.`;
  const nameOf = (time: string): string =>
    time === asOf ? 'feed' : `the ${time < asOf ? 'higher-ranked' : 'newer'} feed`;
  return [
    ...outrankedBy.map((other) => lost(other.rows, `${nameOf(other.asOf)} ${identifyFeed(other)}`)),
    ...(outrankedBy.some((other) => other.source !== source)
      ? [`What another source overrules is kept all the same, in the offers of ${source}.`]
      : []),
    ...(corrected > 0 ? [lost(corrected, `corrections, which ${where.corrections}`)] : []),
    ...(overruled > 0 ? [`It overrules ${countOf(overruled, 'value')} of other sources; ${where.ranks}.`] : []),
  ];
}

/** Finishing or forcing a feed takes the first choice of every other question, but it sets no kind and no rank. */
export function isAboutSources({ about }: Question): boolean {
  return about === 'owner' || about === 'rank';
}

export function notesOnHeadings({ file, headings, skipped }: FileReading): string[] {
  return [
    ...(headings ? [`Skipped between the rows of ${file}: ${countOf(headings, 'heading')}.`] : []),
    ...(skipped ? [`Left out of ${file}, as the options say: ${countOf(skipped, 'row')}.`] : []),
  ];
}

export function notesOnReplacing({ replaces, held, dryRun }: ImportReport): string[] {
  if (replaces === null) return [];
  return [
    `Feed ${replaces} was the same file, read in another way; this one ${held || dryRun ? 'would undo' : 'undoes'} it.`,
  ];
}

export function notesOnRestoring(restored: number | null, dryRun: boolean): string[] {
  return restored === null
    ? []
    : [`Feed ${restored}, the earlier reading of the same file, ${dryRun ? 'would come' : 'has come'} back.`];
}

export function notesOnGaps({ source, missingUpdates }: ImportReport): string[] {
  if (missingUpdates.length === 0) return [];
  const ranges = missingUpdates.map(({ from, to }) => (from === to ? `${from}` : `${from} to ${to}`));
  return [`Updates of ${source} are missing so far: prev_version ${listOf(ranges, 'and')}.`];
}
