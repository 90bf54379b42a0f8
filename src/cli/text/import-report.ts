import type { FileReading, ImportReport, NoticeKind, SampleChange, Usage } from '../../index.ts';
import { countOf, formatNumber, formatTime, indent, listOf } from './phrases.ts';
import { table } from './table.ts';

const MOST_NOTICES_OF_A_KIND = 10;

const MEANINGS: Record<string, string> = {
  successor: "successor (the new number: it replaces the row's part)",
  predecessor: "predecessor (the old number: the row's part replaces it)",
};

const NOTICE_NOUNS: Record<NoticeKind, string> = {
  contradiction: 'contradiction',
  spelling: 'second spelling',
  'link-replaced': 'replaced link',
};

export function describeImport(report: ImportReport, chainOrder = 'oldest-first'): string[] {
  const { files, sampleLink } = report;
  return [
    ...files.flatMap((file) => describeReading(file, chainOrder)),
    ...(sampleLink === null ? [] : [`One link as understood: ${sampleLink.old} is replaced by ${sampleLink.new}.`]),
    ...(report.dryRun ? describeChanges(report.changes) : []),
    ...describeOutcome(report),
    ...describeGaps(report),
    ...(report.rejected > 0 && report.rejectsFiles.length > 0
      ? [`The rejected rows are in ${listOf(report.rejectsFiles, 'and')}.`]
      : []),
    ...(report.dryRun ? ['That was a dry run: the catalog is as it was.'] : []),
    ...(report.usage ? [describeUsage(report.usage)] : []),
  ];
}

export function describeNotices({ notices, noticeCounts }: ImportReport): string[] {
  return (Object.entries(noticeCounts) as [NoticeKind, number][]).flatMap(([kind, count]) => {
    const shown = notices.filter((notice) => notice.kind === kind).slice(0, MOST_NOTICES_OF_A_KIND);
    const lines = shown.map(({ file, line, message }) => `${file}:${line}: note: ${message}`);
    const hidden = count - shown.length;
    return hidden <= 0 ? lines : [...lines, `… and ${countOf(hidden, `more ${NOTICE_NOUNS[kind]}`)}.`];
  });
}

function describeReading({ file, format, encoding, columns }: FileReading, chainOrder: string): string[] {
  const meanings: Record<string, string> = { ...MEANINGS, chain: `chain (${chainOrder.replace('-', ' ')})` };
  const lines = table(columns, [
    { cell: ({ column }) => column, maxWidth: 40 },
    { cell: ({ field }) => `→ ${meanings[field] ?? field}` },
  ]);
  // A code page is a guess, which a person should see.
  const kind = format.toUpperCase() + (encoding === undefined || encoding === 'utf-8' ? '' : ` in ${encoding}`);
  return [`Read ${file} as ${kind}${lines.length > 0 ? ':' : '.'}`, ...indent(lines)];
}

function describeOutcome(report: ImportReport): string[] {
  const { feed, full, source, asOf, run, rows, delisted, held, guard } = report;
  const name = `Feed ${feed} (${full ? 'full' : 'delta'}, source ${source}, as of ${formatTime(asOf)})`;
  if (run === 'repeated') return [`${name} was imported before, so nothing changed.`];

  const counts = (['created', 'updated', 'unchanged', 'rejected'] as const).map(
    (outcome) => `${formatNumber(report[outcome])} ${outcome}`,
  );
  const lines = [
    `${name}${run === 'continued' ? ', continued,' : ''} has ${countOf(rows, 'row')}: ${counts.join(', ')}.`,
  ];
  if (delisted > 0) lines.push(`The source has dropped ${countOf(delisted, 'product')}.`);
  if (report.waitingFor.length > 0) lines.push(`The feed still waits for shard ${listOf(report.waitingFor, 'and')}.`);
  if (held && guard !== null) {
    const share = `${formatNumber(guard.affected)} of the source's ${countOf(guard.total, 'product')}`;
    lines.push(
      `The feed ${report.dryRun ? 'would be' : 'is'} held: finishing it would drop, or take all stock from, ${share}.`,
      `Its rows ${report.dryRun ? 'would go' : 'are'} in. If the feed is complete, run the same command with --force.`,
    );
  }
  return lines;
}

function describeGaps({ files, source, missingUpdates }: ImportReport): string[] {
  const lines = files.flatMap(({ file, pricesNotValid: count }) =>
    count
      ? `${file} has no price valid at the feed's time for ${countOf(count, 'product')}; they got the next to come, if there is one.`
      : [],
  );
  if (missingUpdates.length === 0) return lines;
  const ranges = missingUpdates.map(({ from, to }) => (from === to ? `${from}` : `${from} to ${to}`));
  return [...lines, `Updates of ${source} are missing so far: prev_version ${listOf(ranges, 'and')}.`];
}

function describeUsage({ requests, writeRequests, entitiesRead, entitiesWritten }: Usage): string {
  const entities = `read ${formatNumber(entitiesRead)} entities and wrote ${formatNumber(entitiesWritten)}`;
  return `It took ${countOf(requests, 'request')} (${formatNumber(writeRequests)} to write), ${entities}.`;
}

function describeChanges(changes: SampleChange[]): string[] {
  const describe = ({ kind, fields }: SampleChange): string =>
    fields
      .map(({ field, from, to }) => `${field} ${kind === 'created' ? '' : `${from ?? '(none)'} → `}${to ?? '(none)'}`)
      .join('; ');
  const lines = table(changes, [
    { cell: ({ kind }) => kind },
    { cell: ({ sku }) => sku },
    { cell: describe, maxWidth: 100 },
  ]);
  return changes.length === 0 ? [] : ['Some of the changes:', ...indent(lines)];
}
