import type { JSX } from 'preact';
import { call, get, type RemovalReport, type Source } from '../api.ts';
import { ConfirmButton } from '../components/confirm.tsx';
import { Facts } from '../components/facts.tsx';
import { FeedLink } from '../components/parts.tsx';
import { Empty, Loaded } from '../components/states.tsx';
import { countOf, formatNumber, formatSigned, formatTime, KIND_NAMES, listOf } from '../format.ts';
import { urlOf } from '../location.ts';
import { may } from '../me.ts';
import { SENDS_NAMES } from '../option-names.ts';
import { useRequest } from '../requests.ts';
import { Effect } from './feeds/changes.tsx';
import { ReadingList } from './feeds/reading-list.tsx';
import { describeSpan, Settings } from './source-settings.tsx';

interface SourceProps {
  source: Source;
  onChange(): void;
}

export function Sources(): JSX.Element {
  const request = useRequest((signal) => get<{ sources: Source[] }>('/api/sources', {}, signal), []);
  return (
    <div class="stack">
      <div>
        <h1>Sources</h1>
        <p class="quiet">
          Where sources differ, the higher rank shows, in everything but stock. Among equals the newest feed does. A
          supplier's stock shows only in its offers, and nothing is ordered from our own sources.
        </p>
      </div>
      <Loaded request={request}>
        {({ sources }) =>
          sources.length === 0 ? (
            <Empty title="No sources yet">{may('POST /api/imports') && <a href="/import">Import a file</a>}</Empty>
          ) : (
            sources.map((source) => <Card key={source.source} source={source} onChange={request.reload} />)
          )
        }
      </Loaded>
    </div>
  );
}

function pathOf({ source }: Source): string {
  return `/api/sources/${encodeURIComponent(source)}`;
}

function Card(props: SourceProps): JSX.Element {
  const {
    source: name,
    products,
    lastFeed,
    kind,
    rank,
    expectEvery,
    overdue,
    similarSources,
    unfinished,
    sends,
    by,
    at,
  } = props.source;
  const isEditable = may('PUT /api/sources/:name');
  const warnings = [
    overdue &&
      `It is expected every ${describeSpan(expectEvery ?? '')}, but ${lastFeed ? `its newest feed is dated ${formatTime(lastFeed.asOf)}` : 'has sent nothing'}. Its prices and stock may be out of date.`,
    similarSources.length > 0 &&
      `Its name is nearly that of ${listOf(similarSources, 'or')}. If it is a slip, remove it, or it keeps dropped products active.`,
    unfinished &&
      'A change of its kind or rank, or its removal, is not finished. Unless that is still running, do it again.',
  ].filter(Boolean);
  return (
    <section class="card stack" aria-label={name}>
      <div class="row spread">
        <div class="row">
          <h2>{name}</h2>
          {overdue && <span class="badge overdue">overdue</span>}
        </div>
        <div class="row">
          {may('POST /api/imports') && <a href={urlOf('/import', { source: name })}>Import its next file</a>}
          {may('DELETE /api/sources/:name') && <Removal {...props} />}
        </div>
      </div>
      {warnings.length > 0 && (
        <ul class="notice warn warnings">
          {warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      )}
      <div class="pair">
        <Facts
          facts={[
            ['Products', formatNumber(products)],
            [
              'Last feed',
              lastFeed ? (
                <>
                  <FeedLink feed={lastFeed.feed} />, as of {formatTime(lastFeed.asOf)} ·{' '}
                  <a href={urlOf('/feeds', { source: name })}>all its feeds</a>
                </>
              ) : (
                'none'
              ),
            ],
            ['Own or supplier', !isEditable && kind && KIND_NAMES[kind]],
            ['Its files are', !isEditable && sends && SENDS_NAMES[sends]],
            ['Rank', !isEditable && `${rank}`],
            ['Expected every', !isEditable && expectEvery && describeSpan(expectEvery)],
            ['Last changed', at && formatSigned(at, by)],
          ]}
        />
        {isEditable && <Settings {...props} path={pathOf(props.source)} />}
      </div>
      {props.source.savedOptions.length + props.source.pins.length > 0 && <Saved {...props} />}
    </section>
  );
}

function Saved({ source, onChange }: SourceProps): JSX.Element {
  const pinned = source.pins.map(({ tables, options }) => {
    return { columns: tables[0]?.columns.slice(0, 12).map(({ column }) => column) ?? [], options };
  });
  // Saved options win over the pin for the same header.
  const isSaved = (columns: string[]): boolean => source.savedOptions.some((one) => `${one.columns}` === `${columns}`);
  const layouts = [...source.savedOptions, ...pinned.filter(({ columns }) => !isSaved(columns))];
  const headers = countOf(layouts.length, 'header');
  return (
    <details>
      <summary>How its files are read, for {headers}</summary>
      <div class="stack">
        {layouts.map(({ columns, options }, at) => (
          <div key={at} class="stack inset">
            <p>For files with {listOf(columns.filter(Boolean), 'and')}:</p>
            <ReadingList options={options} />
          </div>
        ))}
        <div class="row">
          {may('PUT /api/sources/:name') && (
            <ConfirmButton
              label="Forget them"
              title={`Forget how the files of ${source.source} are read?`}
              yes="Forget the options"
              act={() => call('PUT', pathOf(source), { body: { forgetOptions: true } }).then(onChange)}
            >
              {() => (
                <p>They are for {headers}. No product changes, but its next files are read by their headers alone.</p>
              )}
            </ConfirmButton>
          )}
        </div>
      </div>
    </details>
  );
}

function Removal({ source, onChange }: SourceProps): JSX.Element {
  return (
    <ConfirmButton
      label="Remove"
      title={`Remove the source ${source.source}?`}
      yes="Remove it for good"
      rehearse={(signal) => call<RemovalReport>('DELETE', pathOf(source), { query: { dryRun: true }, signal })}
      act={() => call('DELETE', pathOf(source)).then(onChange)}
    >
      {(effect) => (
        <>
          <p>
            All that it ever said is taken out, with its kind, rank and options. This cannot be undone. Corrections
            stay.
          </p>
          <Effect {...effect} />
        </>
      )}
    </ConfirmButton>
  );
}
