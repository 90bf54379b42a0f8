import type { JSX } from 'preact';
import { call, type FeedSummary, get } from '../api.ts';
import { ActionButton, Empty, Loaded } from '../components/states.tsx';
import { type Column, Table } from '../components/table.tsx';
import { countOf, formatNumber, formatTime } from '../format.ts';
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
  { title: 'Rejected', cell: ({ rejected }) => formatNumber(rejected), look: 'number minor' },
  { title: 'Dropped', cell: ({ delisted }) => formatNumber(delisted), look: 'number minor' },
  { title: 'Files', cell: ({ files }) => files.join(', '), look: 'minor' },
];

export function Feeds({ mayWrite }: ViewProps): JSX.Element {
  const request = useRequest((signal) => get<{ feeds: FeedSummary[] }>('/api/feeds', {}, signal), []);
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
              <div class="card flush">
                <Table label="Feeds" rows={feeds.toReversed()} columns={COLUMNS} />
              </div>
              {feeds.some(({ state }) => state === 'unfinished') && (
                <p class="quiet">
                  An unfinished feed is running, or was cut off. Importing its file again continues it.
                </p>
              )}
            </>
          )
        }
      </Loaded>
    </div>
  );
}

function Held({
  feed: { feed, source, rows },
  onFinished,
}: {
  feed: FeedSummary;
  onFinished: (() => void) | null;
}): JSX.Element {
  async function finish(): Promise<void> {
    if (!confirm(`Finish feed ${feed}? All that ${source} no longer lists will be discontinued, or lose its stock.`))
      return;
    await call('POST', `/api/feeds/${feed}/finish`);
    onFinished?.();
  }
  return (
    <div class="notice warn">
      <p>
        <strong>Feed {feed} is held.</strong> With {countOf(rows, 'row')} it lacks much of what {source} carried, so the
        file may have been cut short. Its rows are in, and nothing has been dropped.
      </p>
      {onFinished && (
        <ActionButton act={finish} look="danger">
          Finish feed {feed}
        </ActionButton>
      )}
    </div>
  );
}
