import { join } from 'node:path';
import type { AnswerOptions, InboxAnswer, InboxFile } from '../../index.ts';
import { formatTime } from '../../wording/values.ts';
import { shellWord, withFlagNames } from '../flags.ts';
import { describeSamples } from './changes.ts';
import { DRY_RUN, describeCounts, describeObjections } from './feed-outcome.ts';
import { describeReadings, describeRejections } from './import-report.ts';
import { describeChoices } from './questions.ts';
import { indent } from './table.ts';

const REJECTIONS_SHOWN = 10;

export function describeInboxFile(found: InboxFile, dir: string): string[] {
  const { file, outcome, message, rejectsFiles } = found;
  const notes = [
    ...rejectsFiles.map((path) => `Its rejected rows are in ${join(dir, path)}.`),
    ...(outcome === 'waiting' ? [`To see what it needs: partline inbox list ${shellWord(dir)}`] : []),
  ];
  return [`${outcome}: ${join(dir, file)}`, ...indent([withFlagNames(message, found), ...notes])];
}

export function describeWaiting(found: InboxFile, dir: string): string[] {
  const { file, source, asOf, feed, message, questions, guard } = found;
  const path = shellWord(join(dir, file).replace(/^-/, './-'));
  const flags = questions.length > 0 || found.option ? ' FLAGS' : guard ? ' --force' : '';
  return [
    `${found.name} of ${source}, as of ${formatTime(asOf as string)}${feed === null ? '' : `, held as feed ${feed}`}`,
    ...indent([
      ...(guard || questions.length > 0 ? [] : [withFlagNames(message, found)]),
      ...describeChoices(questions),
      ...describeObjections(found),
      `To import it:  partline inbox answer ${path}${flags}`,
      `To discard it: partline inbox discard ${path}`,
    ]),
  ];
}

export function describeAnswer({ file, report, others }: InboxAnswer, dir: string, given: AnswerOptions): string[] {
  const { held, dryRun, questions, changes } = report;
  const reading = [...describeReadings(report, given.chainOrder), ...describeRejections(report, REJECTIONS_SHOWN)];
  if (!dryRun) return [...reading, ...[file, ...others].flatMap((one) => describeInboxFile(one, dir))];
  const advice =
    questions.length > 0
      ? 'It goes on waiting. Add the flags of one choice from each question.'
      : 'It goes on waiting. If that is right, add --force.';
  return [
    ...reading,
    ...describeSamples(changes),
    ...describeCounts('If it goes in, it has', report),
    ...describeObjections(report),
    ...describeChoices(questions),
    held ? advice : DRY_RUN,
  ];
}
