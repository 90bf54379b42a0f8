import type { JSX } from 'preact';
import { type CatalogStatus, type Concern, type FeedSummary, get } from '../../api.ts';
import { FeedLink } from '../../components/parts.tsx';
import { Empty, Loaded } from '../../components/states.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { formatNumber, formatTime, listOf } from '../../format.ts';
import { refine, urlOf } from '../../location.ts';
import { useRequest } from '../../requests.ts';
import type { ViewProps } from '../view.ts';
import { useWatched } from './watch.ts';

const FIRST = 50;
const MOST = 1000;

function counted(title: string, count: 'rows' | 'created' | 'updated' | 'rejected' | 'delisted'): Column<FeedSummary> {
  const cell = (feed: FeedSummary): JSX.Element => (
    <span class={feed[count] === 0 ? 'quiet' : count === 'rejected' ? 'fault' : undefined}>
      {count === 'delisted' && feed.state === 'held' ? '–' : formatNumber(feed[count])}
    </span>
  );
  return { title, cell, look: 'number minor' };
}

const COLUMNS: Column<FeedSummary>[] = [
  { title: 'Feed', cell: ({ feed }) => <FeedLink feed={feed} /> },
  {
    title: 'Source',
    cell: ({ source, files, asOf }) => (
      <>
        {source}
        <div class="quiet fine">{listOf(files)}</div>
        <div class="quiet fine day">{asOf.slice(0, 10)}</div>
      </>
    ),
  },
  { title: 'As of', cell: ({ asOf }) => formatTime(asOf), look: 'minor' },
  { title: 'Kind', cell: ({ full }) => (full ? 'full' : 'delta'), look: 'minor' },
  { title: 'State', cell: ({ state }) => <span class={`badge ${state}`}>{state}</span> },
  counted('Rows', 'rows'),
  counted('Created', 'created'),
  counted('Updated', 'updated'),
  counted('Rejected', 'rejected'),
  counted('Dropped', 'delisted'),
];

export function Feeds({ parameters: { source, older }, mayWrite }: ViewProps): JSX.Element {
  const limit = older ? MOST : FIRST;
  const request = useWatched(
    useRequest(
      (signal) =>
        Promise.all([
          get<{ feeds: FeedSummary[] }>('/api/feeds', { source, limit }, signal),
          get<CatalogStatus>('/api/status', {}, signal),
        ]),
      [source, limit],
    ),
  );
  return (
    <div class="stack">
      <div class="row spread">
        <h1>Feeds{source && ` of ${source}`}</h1>
        {source && <a href="/feeds">All feeds</a>}
      </div>
      <Loaded request={request}>
        {([{ feeds }, { concerns }]) => (
          <>
            {!source && concerns.length > 0 && <Concerns concerns={concerns} />}
            {feeds.length === 0 ? (
              <Empty title="No feeds yet">{mayWrite && <a href="/import">Import a file</a>}</Empty>
            ) : (
              <div class="card flush feed-list">
                <Table label="Feeds" rows={feeds.toReversed()} columns={COLUMNS} />
              </div>
            )}
            <div class="row">
              {feeds.length === FIRST && !older && (
                <button type="button" onClick={() => refine({ older: true })}>
                  Show older feeds
                </button>
              )}
              {feeds.length === MOST && <p class="quiet">These are the newest {formatNumber(MOST)}.</p>}
            </div>
          </>
        )}
      </Loaded>
    </div>
  );
}

function Concerns({ concerns }: { concerns: Concern[] }): JSX.Element {
  return (
    <ul class="notice warn warnings" aria-label="Needs attention">
      {concerns.map(({ kind, source, feed, message }) => (
        <li key={`${kind} ${source} ${feed}`}>
          {kind === 'failed' ? `The last import of ${source} failed.` : message}{' '}
          {feed === null || kind === 'overdue' ? (
            <a href="/sources">See the sources</a>
          ) : (
            <a href={urlOf('/feed', { feed })}>Open feed {feed}</a>
          )}
        </li>
      ))}
    </ul>
  );
}
