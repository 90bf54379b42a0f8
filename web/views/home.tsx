import type { JSX } from 'preact';
import { call, type FeedState, type FeedSummary, get } from '../api.ts';
import { SearchBox } from '../components/search-box.tsx';
import { ActionButton, Empty, Loaded } from '../components/states.tsx';
import { countOf, formatTime } from '../format.ts';
import { lookUp } from '../location.ts';
import { may } from '../me.ts';
import { useRequest } from '../requests.ts';
import { WaitingFiles } from './feeds/waiting.tsx';

const OPEN: FeedState[] = ['unfinished', 'held', 'undoing'];

export function Home(): JSX.Element {
  const request = useRequest((signal) => get<{ feeds: FeedSummary[] }>('/api/feeds', {}, signal), []);
  return (
    <div class="home stack">
      <h1>What replaces this number?</h1>
      <p class="quiet">Type or scan a part number, old or current, a barcode or an OE number, or words of a name.</p>
      <SearchBox shown="" takesFocus />
      <WaitingFiles />
      <Loaded request={request}>
        {({ feeds }) =>
          feeds.some(({ state }) => state === 'finished' || OPEN.includes(state)) ? (
            <Freshness feeds={feeds} />
          ) : (
            <EmptyCatalog />
          )
        }
      </Loaded>
    </div>
  );
}

function EmptyCatalog(): JSX.Element {
  async function loadSample(): Promise<void> {
    await call('POST', '/api/sample');
    lookUp('WP-1100');
  }
  return (
    <Empty title="The catalog is empty">
      {may('POST /api/sample') && (
        <p>
          Import a supplier's file, or try some made-up car parts. Those stay until their feeds are undone and their one
          correction is released.
        </p>
      )}
      <div class="row">
        {may('POST /api/imports') && (
          <a class="button primary" href="/import">
            Import a file
          </a>
        )}
        {may('POST /api/sample') && <ActionButton act={loadSample}>Load the sample</ActionButton>}
      </div>
    </Empty>
  );
}

function Freshness({ feeds }: { feeds: FeedSummary[] }): JSX.Element {
  const finished = feeds.filter(({ state }) => state === 'finished');
  const newest = finished.reduce((latest, { asOf }) => (asOf > latest ? asOf : latest), '');
  const count = countOf(finished.length, 'feed');
  const open = feeds.filter(({ state }) => OPEN.includes(state)).length;
  return (
    <p class="quiet">
      From {may('GET /api/status') ? <a href="/feeds">{count}</a> : count}
      {newest && `, the newest as of ${formatTime(newest)}`}.
      {open > 0 && ` ${countOf(open, 'feed')} ${open === 1 ? 'is' : 'are'} not finished.`}
    </p>
  );
}
