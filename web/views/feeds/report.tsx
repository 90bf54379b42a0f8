/** The pieces of a report, which a dry run and a kept feed share. */
import type { ComponentChildren, JSX } from 'preact';
import {
  download,
  type FileReading,
  type ImportCounts,
  type ImportReport,
  type Notice,
  type Rejection,
} from '../../api.ts';
import { Objections } from '../../components/objections.tsx';
import { ActionButton } from '../../components/states.tsx';
import { type Column, filledColumns, Table } from '../../components/table.tsx';
import {
  countOf,
  describeSheets,
  formatNumber,
  notesOnColumns,
  notesOnGaps,
  notesOnHeadings,
  notesOnRanks,
  notesOnReplacing,
  notesOnSource,
  PRODUCT_COLUMNS,
  withoutSheets,
} from '../../format.ts';
import { may } from '../../me.ts';
import { withFieldNames } from '../../option-names.ts';

/** More would push all else off the screen. */
const OPEN_REJECTIONS = 10;

export function Counts({ counts, guard }: { counts: ImportCounts; guard?: ImportReport['guard'] }): JSX.Element {
  const { created, updated, unchanged, outranked: overruled, rejected } = counts;
  const dropped = guard?.delisted ?? counts.delisted;
  return (
    <dl class="counts">
      {Object.entries({ created, updated, unchanged, overruled, rejected, dropped }).map(([name, count]) => (
        <div key={name} class={count === 0 ? 'quiet' : name}>
          <dt>{name}</dt>
          <dd>{formatNumber(count)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Hold({ report, title }: { report: ImportReport; title: string }): JSX.Element {
  return (
    <div class="notice warn">
      <div>
        <p>
          <strong>{title}</strong> The counts say what letting it in would do.
        </p>
        <Objections reasons={report.guard?.reasons ?? []} questions={report.questions} />
      </div>
    </div>
  );
}

export function Notes({ report, isRepeated }: { report: ImportReport; isRepeated: boolean }): JSX.Element {
  const { files, sampleLink, savedOptions } = report;
  const isAsExpected = savedOptions !== 'other-header';
  const warnings = [
    ...(isRepeated ? ['This feed was imported before, so importing it again changes nothing.'] : []),
    ...notesOnColumns(report),
    ...notesOnSource({ ...report, savedOptions: isAsExpected ? null : savedOptions }),
    ...notesOnRanks(report, { corrections: '“Corrections” lists', ranks: 'rank them under “Sources”' }),
    ...notesOnReplacing(report),
    ...notesOnGaps(report),
  ];
  const facts = [
    ...(isAsExpected ? notesOnSource({ ...report, similarSources: [] }) : []),
    ...files.flatMap(notesOnHeadings),
    ...describeSheets(files),
  ];
  return (
    <>
      {warnings.length > 0 && (
        <ul class="notice warn warnings" aria-label="Warnings">
          {warnings.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {facts.map((note) => (
        <p key={note}>{note}</p>
      ))}
      {sampleLink && (
        <p>
          One link as understood: <span class="sku">{sampleLink.old}</span> is replaced by{' '}
          <span class="sku">{sampleLink.new}</span>.
        </p>
      )}
    </>
  );
}

interface YieldProps {
  file: FileReading;
  all: readonly FileReading[];
  children?: ComponentChildren;
}

/** What one sheet or file gave. Rows without a price stand out where the feed has prices. */
export function Yield({ file: { file, sheet, counts, products = [] }, all, children }: YieldProps): JSX.Element {
  const name = (withoutSheets(all.map((other) => other.file)).length === 1 && sheet) || file;
  const hasPrices = all.some((other) => other.counts?.priced);
  return (
    // biome-ignore lint/a11y/useSemanticElements: it groups no form controls, and a region for each sheet would flood the landmarks
    <div class="stack yield" role="group" aria-label={name}>
      <div class="row">
        <h3>{name}</h3>
        {counts && (
          <>
            <span>{countOf(counts.rows, 'row')}:</span>
            <span class={hasPrices && counts.priced < counts.rows ? 'badge held' : 'badge'}>
              {formatNumber(counts.priced)} with a price
            </span>
            <span class="badge">{formatNumber(counts.stocked)} with stock</span>
            <span class="badge">{formatNumber(counts.linked)} with a link</span>
          </>
        )}
      </div>
      {products.length > 0 && (
        <Table label={`Products from ${name}`} rows={products} columns={filledColumns(PRODUCT_COLUMNS, products)} />
      )}
      {children}
    </div>
  );
}

/** The rejected rows, and the notes on the others. Only a role that may import sees what a rejected row held. */
export function Remarks({ report }: { report: ImportReport }): JSX.Element {
  const { rejections, rejected, rejectsFiles, notices, noticeCounts, files, dryRun, held } = report;
  const columns: Column<Rejection | Notice>[] = [
    { title: 'Line', cell: ({ file, line }) => (files.length > 1 ? `${file}:${line}` : line) },
    { title: 'Part', cell: ({ sku }) => <span class="sku">{sku}</span> },
    { title: 'Why', cell: (row) => ('cause' in row ? withFieldNames(row.cause, row) : row.message) },
  ];
  const noted = Object.values(noticeCounts).reduce((sum, count) => sum + count, 0);
  const others = rejections.slice(OPEN_REJECTIONS);
  return (
    <>
      {rejected > 0 && may('GET /api/feeds/:feed/rejects') && (
        <>
          <div class="row spread">
            <div>
              <h3>{countOf(rejected, 'rejected row')}</h3>
              {rejectsFiles.length > 0 && (
                <p class="quiet">
                  Download them, mend them and import that file. It is read as this feed {dryRun ? 'is' : 'was'}.
                </p>
              )}
            </div>
            <div class="row">
              {rejectsFiles.map((url, at) => (
                <ActionButton key={url} act={() => download('GET', url)}>
                  Download the rejects{rejectsFiles.length > 1 && ` (${at + 1} of ${rejectsFiles.length})`}
                </ActionButton>
              ))}
            </div>
          </div>
          <Table label="Rejected rows" rows={rejections.slice(0, OPEN_REJECTIONS)} columns={columns} />
          {others.length > 0 && (
            <details>
              <summary>The next {others.length}</summary>
              <Table label="More rejected rows" rows={others} columns={columns} />
            </details>
          )}
        </>
      )}
      {noted > 0 && (
        <details>
          <summary>
            {countOf(noted, 'note')} on rows that {dryRun || held ? 'would go' : 'went'} in
            {noted > notices.length && ` (${notices.length} shown)`}
          </summary>
          <Table label="Notes" rows={notices} columns={columns} />
        </details>
      )}
    </>
  );
}
