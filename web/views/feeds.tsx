import type { JSX } from 'preact';
import { type CatalogStatus, call, type FeedDetails, type FeedState, type FeedSummary, get } from '../api.ts';
import { Objections } from '../components/objections.tsx';
import { ActionButton, Empty, Loaded } from '../components/states.tsx';
import { type Column, Table } from '../components/table.tsx';
import { formatNumber, formatTime } from '../format.ts';
import { withFieldNames } from '../option-names.ts';
import { useRequest } from '../requests.ts';
import type { ViewProps } from './view.ts';

const COLUMNS: Column<FeedSummary>[] = [
  { title: 'Feed', cell: ({ feed }) => feed, look: 'number' },
  { title: 'Source', cell: ({ source }) => source },
  { title: 'As of', cell: ({ asOf }) => formatTime(asOf), look: 'time' },
  { title: 'Kind', cell: ({ full }) => (full ? 'full' : 'delta'), look: 'minor' },
  { title: 'State', cell: ({ state }) => <span class={`badge ${state}`}>{state}</span> },
  { title: 'Rows', cell: ({ rows }) => formatNumber(rows), look: 'number minor' },
  { title: 'Created', cell: ({ created }) => formatNumber(created), look: 'number minor' },
  { title: 'Updated', cell: ({ updated }) => formatNumber(updated), look: 'number minor' },
  { title: 'Outranked', cell: ({ outranked }) => formatNumber(outranked), look: 'number minor' },
  { title: 'Rejected', cell: ({ rejected }) => formatNumber(rejected), look: 'number minor' },
  { title: 'Dropped', cell: ({ delisted }) => formatNumber(delisted), look: 'number minor' },
  { title: 'Files', cell: ({ files }) => files.join(', '), look: 'minor' },
];

const EXPLANATIONS: Partial<Record<FeedState, string>> = {
  unfinished: 'An unfinished feed is running, or was cut off. Importing its file again continues it.',
  superseded: 'A superseded feed was held until another full feed of its source went in.',
  expired: 'An expired feed was held until the keep time was over.',
  undoing: 'An undoing feed is being taken out. If that was cut off, the next import completes it.',
  undone: 'An undone feed was taken out again, so what it counts is no longer in the catalog.',
  failed: 'A failed feed could not be imported, and changed nothing.',
};

export function Feeds({ mayWrite }: ViewProps): JSX.Element {
  const request = useRequest((signal) => get<{ feeds: FeedSummary[] }>('/api/feeds', {}, signal), []);
  const status = useRequest((signal) => get<CatalogStatus>('/api/status', {}, signal), []);
  return (
    <div class="stack">
      <h1>Feeds</h1>
      <Loaded request={request}>
        {({ feeds }) =>
          feeds.length === 0 ? (
            <Empty title="No feeds yet">
              <a href="/import">Import a file</a>
            </Empty>
          ) : (
            <>
              {feeds
                .filter(({ state }) => state === 'held')
                .map((feed) => (
                  <Held key={feed.feed} feed={feed} onFinished={mayWrite ? request.reload : null} />
                ))}
              {feeds
                .filter(({ feed }) => status.data?.concerns.some((one) => one.kind === 'failed' && one.feed === feed))
                .map((feed) => (
                  <Failed key={feed.feed} feed={feed} onDismissed={mayWrite ? status.reload : null} />
                ))}
              <div class="card flush">
                <Table label="Feeds" rows={feeds.toReversed()} columns={COLUMNS} />
              </div>
              {Object.entries(EXPLANATIONS)
                .filter(([explained]) => feeds.some(({ state }) => state === explained))
                .map(([state, explanation]) => (
                  <p key={state} class="quiet">
                    {explanation}
                  </p>
                ))}
            </>
          )
        }
      </Loaded>
    </div>
  );
}

function Failed({
  feed: { feed, source, error },
  onDismissed,
}: {
  feed: FeedSummary;
  onDismissed: (() => void) | null;
}): JSX.Element {
  async function dismiss(): Promise<void> {
    await call('POST', `/api/feeds/${feed}/undo`);
    onDismissed?.();
  }
  return (
    <div class="notice warn">
      <p>
        <strong>Feed {feed} failed.</strong> It came from {source}. {error && withFieldNames(error.message, error)}
      </p>
      {onDismissed && <ActionButton act={dismiss}>Dismiss</ActionButton>}
    </div>
  );
}

function Held({
  feed: { feed, source },
  onFinished,
}: {
  feed: FeedSummary;
  onFinished: (() => void) | null;
}): JSX.Element {
  const request = useRequest((signal) => get<FeedDetails>(`/api/feeds/${feed}`, {}, signal), [feed]);
  const reasons = request.data?.report?.guard?.reasons ?? [];
  async function finish(): Promise<void> {
    if (!confirm([`Finish feed ${feed}?`, ...reasons.map(({ message }) => `It will ${message}.`)].join(' '))) return;
    await call('POST', `/api/feeds/${feed}/finish`);
    onFinished?.();
  }
  return (
    <div class="notice warn">
      <div>
        <p>
          <strong>Feed {feed} is held.</strong> It came from {source}.
        </p>
        <Loaded request={request}>
          {({ report }) =>
            report ? (
              <div>
                <p>It has changed nothing.</p>
                <Objections reasons={reasons} />
              </div>
            ) : (
              <p>Its rows went in before the store was migrated. Finishing it drops what it lacks.</p>
            )
          }
        </Loaded>
      </div>
      {onFinished && request.data && (
        <ActionButton act={finish} look="danger">
          Finish feed {feed}
        </ActionButton>
      )}
    </div>
  );
}
