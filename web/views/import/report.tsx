import type { ComponentChildren, JSX } from 'preact';
import { download, type ImportReport, type Notice, type Rejection, type SampleChange } from '../../api.ts';
import { Objections } from '../../components/objections.tsx';
import { ActionButton } from '../../components/states.tsx';
import { type Column, Table } from '../../components/table.tsx';
import {
  countOf,
  describeSheets,
  formatField,
  formatNumber,
  formatTime,
  notesOnColumns,
  notesOnSource,
} from '../../format.ts';
import { withFieldNames } from '../../option-names.ts';

const COUNTS = {
  created: 'created',
  updated: 'updated',
  unchanged: 'unchanged',
  outranked: 'outranked',
  rejected: 'rejected',
  delisted: 'dropped',
} as const;

const CHANGES: Column<SampleChange>[] = [
  { title: 'Part', cell: ({ sku }) => <span class="sku">{sku}</span> },
  { title: 'Change', cell: ({ kind }) => (kind === 'delisted' ? COUNTS.delisted : kind), look: 'minor' },
  {
    title: 'Fields',
    cell: ({ kind, fields }) =>
      fields.map(({ field, from, to }) => (
        <span key={field} class="change">
          <span class="quiet">{formatField(field)}</span> {kind !== 'created' && `${from ?? '(none)'} → `}
          {to ?? '(none)'}
        </span>
      )),
  },
];

const FILE: Column<Rejection | Notice> = { title: 'File', cell: ({ file }) => file };
const LINES: Column<Rejection | Notice>[] = [
  { title: 'Line', cell: ({ line }) => line, look: 'number' },
  { title: 'Part', cell: ({ sku }) => <span class="sku">{sku}</span> },
  { title: 'Why', cell: (row) => ('cause' in row ? withFieldNames(row.cause, row) : row.message) },
];

export function Report({ report, children }: { report: ImportReport; children?: ComponentChildren }): JSX.Element {
  const {
    dryRun,
    held,
    sampleLink,
    changes,
    rejections,
    rejected,
    notices,
    rejectsFiles: [rejectsUrl],
  } = report;
  const lineColumns = report.files.length > 1 ? [FILE, ...LINES] : LINES;
  return (
    <section class="card stack" aria-label="Report">
      <div class="row spread">
        <div role="status">
          <h2>{titleOf(report)}</h2>
          <p class="quiet">
            {report.full ? 'Full feed' : 'Delta'} of {countOf(report.rows, 'row')} from source {report.source}, as of{' '}
            {formatTime(report.asOf)}
          </p>
        </div>
        {children}
      </div>
      <dl class="counts">
        {Object.entries(COUNTS).map(([name, label]) => (
          <div key={name}>
            <dt>{label}</dt>
            <dd>{formatNumber(report[name as keyof typeof COUNTS])}</dd>
          </div>
        ))}
      </dl>
      <Warnings {...report} />
      {describeSheets(report.files).map((text) => (
        <p key={text}>{text}</p>
      ))}
      {sampleLink && (
        <p>
          One link as understood: <span class="sku">{sampleLink.old}</span> is replaced by{' '}
          <span class="sku">{sampleLink.new}</span>.
        </p>
      )}
      {rejectsUrl && (
        <>
          <div class="row spread">
            <h3>Rejected rows{rejected > rejections.length && ` (the first ${rejections.length})`}</h3>
            <ActionButton act={() => download('GET', rejectsUrl)}>Download the rejects</ActionButton>
          </div>
          <Table label="Rejected rows" rows={rejections} columns={lineColumns} />
        </>
      )}
      {changes.length > 0 && (
        <>
          <h3>Some of the changes{held && ' that it would make'}</h3>
          <Table label="Changes" rows={changes} columns={CHANGES} />
        </>
      )}
      {notices.length > 0 && (
        <details>
          <summary>Notes on rows that {dryRun || held ? 'would go' : 'went'} in</summary>
          <Table label="Notes" rows={notices} columns={lineColumns} />
        </details>
      )}
    </section>
  );
}

function titleOf({ dryRun, held, feed }: ImportReport): string {
  if (dryRun) return 'Dry run: nothing has changed yet';
  return held ? `Held as feed ${feed}: nothing has changed` : `Imported as feed ${feed}`;
}

function Warnings(report: ImportReport): JSX.Element {
  const { run, held, guard, dryRun, replaces, outrankedBy, missingUpdates } = report;
  return (
    <>
      {[...notesOnColumns(report, () => 'choose it under “Columns”'), ...notesOnSource(report)].map((note) => (
        <p key={note} class="notice warn">
          {note}
        </p>
      ))}
      {run === 'repeated' && <p class="notice warn">This feed was imported before, so it changes nothing.</p>}
      {replaces !== null && (
        <p class="notice warn">
          Feed {replaces} was the same file, read in another way; this one {dryRun || held ? 'would undo' : 'undoes'}{' '}
          it.
        </p>
      )}
      {outrankedBy.map(({ feed, source, asOf, rows }) => (
        <p key={feed} class="notice warn">
          The {asOf < report.asOf ? 'higher-ranked' : 'newer'} feed {feed}, from source {source} as of{' '}
          {formatTime(asOf)}, outranks {countOf(rows, 'row')}.
        </p>
      ))}
      {missingUpdates.length > 0 && (
        <p class="notice warn">Earlier updates of this source have not been imported yet.</p>
      )}
      {held && guard && (
        <div class="notice warn">
          <div>
            <p>
              <strong>The feed {dryRun ? 'would be' : 'is'} held.</strong> The counts say what finishing it would do.
            </p>
            <Objections reasons={guard.reasons} />
          </div>
          {!dryRun && (
            <a class="button" href="/feeds">
              Review it
            </a>
          )}
        </div>
      )}
    </>
  );
}
