import type { FeedDetails, FeedState, ImportReport } from '../../index.ts';
import { nameOfState } from '../../wording/outcomes.ts';
import { countOf, formatNumber, formatSigned, formatTime, listOf } from '../../wording/values.ts';
import { asFlags, withFlagNames } from '../flags.ts';
import {
  adviseOnHeld,
  describeCounts,
  describeObjections,
  describeOverruling,
  describeRejects,
  nameFeed,
} from './feed-outcome.ts';
import { describeNotices, describeReadings, describeRejections } from './import-report.ts';
import { describeQuestions } from './questions.ts';
import { indent, table } from './table.ts';

const MOST_REJECTIONS = 10;

/** What the feed is, and the words that lead up to its counts. */
const STATES: Record<Exclude<FeedState, 'failed'> | 'discarded', [state: string, counts: string]> = {
  unfinished: ['is not finished', 'So far it has'],
  finished: ['is finished', 'It has'],
  held: ['is held', 'If finished, it has'],
  superseded: ['is outdated: it was held until another feed of its source took its place', 'It would have had'],
  expired: ['was held until the keep time was over', 'It would have had'],
  undoing: ['is being undone', 'It had'],
  undone: ['is undone', 'It had'],
  discarded: ['was held, and then discarded', 'It would have had'],
};

export function describeFeed(details: FeedDetails): string[] {
  const { report, options, error } = details;
  if (details.state === 'failed') {
    const cause = error ? [withFlagNames(error.message, error)] : [];
    return [`${nameFeed(details)} failed, and changed nothing.`, ...indent(describeFacts(details)), ...cause];
  }
  const [state, counts] = STATES[details.isDiscarded ? 'discarded' : details.state];
  return [
    `${nameFeed(details)} ${state}.`,
    ...indent(describeFacts(details)),
    ...(report ? describeReadings(report, options?.chainOrder) : []),
    ...describeCounts(counts, details),
    ...(report ? describeRows(report) : ['Its report, changes and rejected rows are no longer kept.']),
    ...advise(details),
  ];
}

/** A cancellation may also come after the last row, while the import tidies up. */
export function describeCancelled(details: FeedDetails): string {
  const { feed, state, rows, allRows } = details;
  if (state !== 'unfinished') return `Cancelled, but feed ${feed} is already ${nameOfState(details)}.`;
  const progress = `at least ${formatNumber(rows)} of ${countOf(allRows, 'row')} of feed ${feed} are in`;
  return `Cancelled half way: ${progress}. \`partline finish ${feed}\` completes it, and \`partline undo ${feed}\` takes it out.`;
}

function describeFacts(details: FeedDetails): string[] {
  const { files, options, by, at, letInBy, letInAt, finishedAt, undoneBy, undoneAt, undoUntil } = details;
  const facts: [string, string | null][] = [
    ['files', listOf(files)],
    ['options', options && asFlags(options)],
    ['started', formatSigned(at, by)],
    ['let in', letInAt && formatSigned(letInAt, letInBy)],
    ['finished', finishedAt && formatTime(finishedAt)],
    [details.isDiscarded ? 'discarded' : 'undone', undoneAt && formatSigned(undoneAt, undoneBy)],
    ['undo until', undoUntil && formatTime(undoUntil)],
  ];
  return table(
    facts.filter(([, value]) => value),
    [{ cell: ([name]) => name }, { cell: ([, value]) => value }],
  );
}

function describeRows(report: ImportReport): string[] {
  const remarks = [...describeRejections(report, MOST_REJECTIONS), ...describeNotices(report)];
  return [
    ...describeOverruling(report),
    ...(remarks.length > 0 ? ['Rejected rows and notes:', ...indent(remarks)] : []),
    ...describeRejects(report),
  ];
}

/** An open feed may lack a report because format 1 began it. That format wrote rows as it read them, and kept none. */
function advise({ feed, state, report }: FeedDetails): string[] {
  const [finish, undo] = [`\`partline finish ${feed}\``, `\`partline undo ${feed}\``];
  if (state === 'undoing') return [`Unless that is still running, ${undo} completes it.`];
  if (state === 'held') {
    if (report)
      return [
        'It has changed nothing so far.',
        ...describeObjections(report),
        ...describeQuestions(report.questions),
        ...adviseOnHeld(report),
      ];
    return [`Its rows went in before the store was migrated. ${finish} drops what it lacks, and ${undo} forgoes that.`];
  }
  if (state !== 'unfinished') return [];
  if (report) return [`Unless it is still running, ${finish} completes it, and ${undo} takes it out.`];
  return [`${finish} completes it, unless it began before the store was migrated: then import its files again.`];
}
