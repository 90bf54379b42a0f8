import type { JSX } from 'preact';
import { type CatalogStatus, type Concern, type FeedSummary, get } from '../../api.ts';
import { FeedLink } from '../../components/parts.tsx';
import { Empty, Loaded } from '../../components/states.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { formatNumber, formatSigned, listOf, withoutSheets } from '../../format.ts';
import { refine, urlOf } from '../../location.ts';
import { may } from '../../me.ts';
import { useRequest } from '../../requests.ts';
import type { ViewProps } from '../view.ts';
import { FeedBadge } from './badge.tsx';
import { useWaitingFiles, WaitingList } from './waiting.tsx';
import { useWatched } from './watch.ts';

const FIRST = 50;
const MOST = 1000;

const COLUMNS: Column<FeedSummary>[] = [
  {
    title: 'Feed',
    cell: (feed) => (
      <span class="tied">
        <FeedLink feed={feed.feed} /> <FeedBadge {...feed} />
      </span>
    ),
  },
  {
    title: 'Source',
    cell: ({ source, files, full, asOf }) => (
      <>
        {source}
        <div class="quiet fine">
          {listOf(withoutSheets(files))}: {full ? 'full' : 'delta'}, as of <span class="tied">{asOf.slice(0, 10)}</span>
        </div>
      </>
    ),
  },
  {
    title: 'Imported',
    cell: ({ at, by, letInAt, letInBy, undoneAt, undoneBy, isDiscarded }) => (
      <>
        {formatSigned(at, by)}
        {letInAt && <div class="quiet fine">let in {formatSigned(letInAt, letInBy)}</div>}
        {undoneAt && (
          <div class="quiet fine">
            {isDiscarded ? 'discarded' : 'undone'} {formatSigned(undoneAt, undoneBy)}
          </div>
        )}
      </>
    ),
  },
  { title: 'Rows', cell: (feed) => feed.state !== 'failed' && <Rows {...feed} /> },
];

/** Only a feed that is in has created, updated or dropped anything. */
function Rows({ state, rows, created, updated, delisted, rejected }: FeedSummary): JSX.Element {
  const isIn = state === 'finished' || state === 'unfinished';
  const counts = Object.entries({ ...(isIn && { created, updated, dropped: delisted }), rejected }).filter(
    ([, count]) => count > 0,
  );
  return (
    <>
      {formatNumber(rows)}
      <div class="quiet fine">
        {counts.map(([what, count], at) => (
          <span key={what}>
            {at > 0 && ', '}
            <span class={what === 'rejected' ? 'tied fault' : 'tied'}>
              {formatNumber(count)} {what}
            </span>
          </span>
        ))}
      </div>
    </>
  );
}

export function Feeds({ parameters: { source, older } }: ViewProps): JSX.Element {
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
            {!source && <Concerns concerns={concerns} />}
            {feeds.length === 0 ? (
              <Empty title="No feeds yet">{may('POST /api/imports') && <a href="/import">Import a file</a>}</Empty>
            ) : (
              <div class="card flush feed-list">
                <Table label="Feeds" rows={feeds.toReversed()} columns={COLUMNS} isProse />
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

function Concerns({ concerns: all }: { concerns: Concern[] }): JSX.Element {
  const { data: waiting = [] } = useWaitingFiles([all.filter(({ file }) => file)]);
  // The server's own inbox is listed with links. That of another process is known only by its concerns.
  const concerns = all.filter(({ kind, file }) => kind !== 'waiting' || !waiting.some(({ name }) => name === file));
  return (
    <>
      <WaitingList files={waiting} />
      {concerns.length > 0 && (
        <ul class="notice warn warnings" aria-label="Needs attention">
          {concerns.map(({ kind, source, feed, file, message }) => (
            <li key={`${kind} ${source} ${feed} ${file}`}>
              {kind === 'failed' ? `The last import of ${source} failed.` : message}{' '}
              {feed === null || kind === 'overdue' ? (
                !file && <a href="/sources">See the sources</a>
              ) : (
                <a href={urlOf('/feed', { feed })}>Open feed {feed}</a>
              )}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
