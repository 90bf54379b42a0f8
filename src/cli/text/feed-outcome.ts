/** What a feed did, or would do, in the words that every command about feeds shares. */
import type { FeedHeading, ImportCounts, ImportReport, Question } from '../../index.ts';
import { identifyFeed, isAboutSources, notesOnRanks } from '../../wording/outcomes.ts';
import { countOf, formatNumber, listOf } from '../../wording/values.ts';
import { withFlagNames } from '../flags.ts';
import { describeExamples } from './changes.ts';
import { indent, table } from './table.ts';

export const DRY_RUN = 'That was a dry run: the catalog is as it was.';

export function nameFeed(heading: FeedHeading): string {
  return `Feed ${identifyFeed(heading)}`;
}

/** `opening` leads up to the number of rows, as "It has" does. */
export function describeCounts(opening: string, counts: ImportCounts): string[] {
  const { created, updated, unchanged, outranked: overruled, rejected } = counts;
  const outcomes = Object.entries({ created, updated, unchanged, ...(overruled > 0 && { overruled }), rejected }).map(
    ([outcome, count]) => `${formatNumber(count)} ${outcome}`,
  );
  return [
    `${opening} ${countOf(counts.rows, 'row')}: ${outcomes.join(', ')}.`,
    ...(counts.delisted > 0 ? [`It dropped ${formatNumber(counts.delisted)} of the source's products.`] : []),
  ];
}

export function describeOverruling(report: ImportReport): string[] {
  return notesOnRanks(report, {
    corrections: '`partline corrections` lists',
    ranks: '`partline source set` ranks them',
  });
}

export function describeEffect({ removed, updated }: { removed: number; updated: number }): string {
  return removed + updated === 0
    ? 'no product changed'
    : `${countOf(removed, 'product')} removed, ${formatNumber(updated)} updated`;
}

export function describeObjections({ guard }: Pick<ImportReport, 'guard'>): string[] {
  return (guard?.reasons ?? []).flatMap(({ message, examples, question, option }) => [
    `It would ${message}${examples.length > 0 ? ', such as:' : '.'}`,
    ...indent(describeExamples(examples)),
    ...(question ? [withFlagNames(question, { option })] : []),
  ]);
}

/** Finishing a feed takes the first choice of each question on how to read it. */
function whatIsRight({ questions }: ImportReport): string {
  return questions.every(isAboutSources) ? 'it is' : 'each first choice is';
}

export function adviseOnForcing(report: ImportReport): string[] {
  return report.questions.some(isAboutSources) ? [] : [`If ${whatIsRight(report)} right, import it with --force.`];
}

export function adviseOnHeld(report: ImportReport): string[] {
  const { feed, questions } = report;
  const finishing = questions.some(isAboutSources)
    ? [
        ['To answer without the file:', `partline source set NAME ${flagsOnSources(questions)}`],
        [`Then, if ${whatIsRight(report)} right:`, `partline finish ${feed}`],
      ]
    : [[`If ${whatIsRight(report)} right:`, `partline finish ${feed}  (or import it with --force)`]];
  const ways = [
    ['To see all that it would change:', `partline feed ${feed} --changes`],
    ...finishing,
    ['To discard it:', `partline undo ${feed}`],
  ];
  return table(ways, [{ cell: ([when = '']) => when }, { cell: ([, command = '']) => command }]);
}

function flagsOnSources(questions: readonly Question[]): string {
  return questions
    .filter(isAboutSources)
    .map(({ about }) => (about === 'owner' ? '--kind own|supplier' : '--rank NUMBER'))
    .join(' ');
}

export function adviseOnRejects(feed: number): string {
  return `\`partline feed ${feed} --rejects FILE\` writes the rejected rows, to be mended and imported.`;
}

export function describeRejects({ feed, rejected, rejectsFiles, dryRun }: ImportReport): string[] {
  if (rejected === 0) return [];
  if (rejectsFiles.length > 0) return [`The rejected rows are in ${listOf(rejectsFiles, 'and')}.`];
  return dryRun ? [] : [adviseOnRejects(feed)];
}
