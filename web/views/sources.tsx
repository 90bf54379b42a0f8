import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { call, get, type RemovalReport, type Source, type SourceReport } from '../api.ts';
import { ConfirmButton } from '../components/confirm.tsx';
import { Facts } from '../components/facts.tsx';
import { Field } from '../components/field.tsx';
import { FeedLink } from '../components/parts.tsx';
import { Select } from '../components/select.tsx';
import { Empty, Failure, Loaded } from '../components/states.tsx';
import { countOf, formatNumber, formatTime, KIND_NAMES, listOf } from '../format.ts';
import { urlOf } from '../location.ts';
import { FIELD_LABELS } from '../option-names.ts';
import { useAction, useRequest } from '../requests.ts';
import { Effect } from './feeds/changes.tsx';
import { ReadingList } from './feeds/reading-list.tsx';
import type { ViewProps } from './view.ts';

interface SourceProps {
  source: Source;
  mayWrite: boolean;
  onChange(): void;
}

export function Sources({ mayWrite }: ViewProps): JSX.Element {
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
            <Empty title="No sources yet">{mayWrite && <a href="/import">Import a file</a>}</Empty>
          ) : (
            sources.map((source) => <Card key={source.source} {...{ source, mayWrite }} onChange={request.reload} />)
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
  } = props.source;
  const warnings = [
    overdue &&
      `It is expected every ${expectEvery}, but ${lastFeed ? `its newest feed is dated ${formatTime(lastFeed.asOf)}` : 'has sent nothing'}. Its prices and stock may be out of date.`,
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
        {props.mayWrite && <Removal {...props} />}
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
            ['Own or supplier', !props.mayWrite && kind && KIND_NAMES[kind]],
            ['Rank', !props.mayWrite && `${rank}`],
            ['Expected every', !props.mayWrite && expectEvery],
          ]}
        />
        {props.mayWrite && <Settings {...props} />}
      </div>
      {props.source.savedOptions.length + props.source.pins.length > 0 && <Saved {...props} />}
    </section>
  );
}

function Settings({ source, onChange }: SourceProps): JSX.Element {
  const [typed, setTyped] = useState<{ kind?: string; rank?: string; expectEvery?: string }>({});
  const [outcome, setOutcome] = useState('');
  const saving = useAction(async () => {
    setOutcome('');
    const rank = typed.rank?.trim();
    const body = {
      kind: typed.kind || undefined,
      // What is no number goes as text, for the server to say what it takes.
      rank: rank !== undefined && /^[-+]?\d*$/.test(rank) ? Number(rank) : rank,
      expectEvery: typed.expectEvery?.trim() === '' ? 'never' : typed.expectEvery,
    };
    const { updated } = await call<SourceReport>('PUT', pathOf(source), { body });
    setOutcome(updated === 0 ? 'Saved.' : `Saved. That changed ${countOf(updated, 'product')}.`);
    onChange();
  });
  const field = (name: 'rank' | 'expectEvery', placeholder: string): JSX.Element => (
    <Field label={FIELD_LABELS[name] ?? name} error={saving.option === name ? saving.error : undefined}>
      {(wiring) => (
        <input
          {...wiring}
          placeholder={placeholder}
          autocomplete="off"
          value={typed[name] ?? source[name] ?? ''}
          onInput={(event) => {
            setTyped({ ...typed, [name]: event.currentTarget.value });
            setOutcome('');
          }}
        />
      )}
    </Field>
  );
  function submit(event: Event): void {
    event.preventDefault();
    void saving.run();
  }
  return (
    <form class="source-settings" onSubmit={submit}>
      <Select
        label="Own or supplier"
        value={typed.kind ?? source.kind ?? ''}
        choices={Object.entries(source.kind ? KIND_NAMES : { '': 'not said', ...KIND_NAMES })}
        onValue={(kind) => {
          setTyped({ ...typed, kind });
          setOutcome('');
        }}
      />
      {field('rank', '0')}
      {field('expectEvery', '36h, 1d, 2w…')}
      <button type="submit" disabled={saving.isRunning}>
        Save
      </button>
      {saving.error !== undefined && !saving.option && <Failure message={saving.error} />}
      <p role="status" class="quiet">
        {outcome}
      </p>
    </form>
  );
}

function Saved({ source, mayWrite, onChange }: SourceProps): JSX.Element {
  const pinned = source.pins.map(({ tables, options }) => {
    return { columns: tables[0]?.columns.slice(0, 12).map(({ column }) => column) ?? [], options };
  });
  // Saved options win over the pin for the same header.
  const isSaved = (columns: string[]): boolean => source.savedOptions.some((one) => `${one.columns}` === `${columns}`);
  const layouts = [...source.savedOptions, ...pinned.filter(({ columns }) => !isSaved(columns))];
  const headers = countOf(layouts.length, 'header');
  return (
    <details>
      <summary>Saved options, for {headers}</summary>
      <div class="stack">
        {layouts.map(({ columns, options }, at) => (
          <div key={at} class="stack inset">
            <p>For files with {listOf(columns.filter(Boolean), 'and')}:</p>
            <ReadingList options={options} />
          </div>
        ))}
        <div class="row">
          {mayWrite && (
            <ConfirmButton
              label="Forget them"
              title={`Forget the saved options of ${source.source}?`}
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
