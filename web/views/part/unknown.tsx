import type { JSX } from 'preact';
import { type Details, get, type Match, type MatchPage } from '../../api.ts';
import { CursorPager, offsetIn } from '../../components/pager.tsx';
import { PartLink, PartName, Words } from '../../components/parts.tsx';
import { Empty, Loaded } from '../../components/states.tsx';
import { type Column, filledColumns, Table } from '../../components/table.tsx';
import {
  currentNumbersOf,
  currentStockOf,
  describeCollision,
  formatNumber,
  isOwnCurrent,
  suggestionOf,
  verdictOf,
} from '../../format.ts';
import { getPage } from '../../pages.ts';
import { useRequest } from '../../requests.ts';
import { RelatedParts } from './related-parts.tsx';

const PAGE = 50;

const COLUMNS: Column<Match>[] = [
  { title: 'Number', cell: ({ sku }) => <PartLink sku={sku} /> },
  { title: 'Name', cell: (match) => <PartName name={describeCollision(match) ?? match.name} state={match.state} /> },
  { title: 'Current number', cell: (match) => !isOwnCurrent(match) && <Words phrase={currentNumbersOf(match)} /> },
  { title: 'Stock to sell', cell: currentStockOf },
];

/** What a text that is no part's number may mean. */
export function Unknown({ details, after }: { details: Details; after: string | undefined }): JSX.Element {
  const { sku, candidates } = details;
  const request = useRequest(
    (signal) =>
      getPage<MatchPage>('/api/search', { q: sku }, { offset: offsetIn('offset'), after, limit: PAGE }, signal),
    [sku, after],
  );
  const total = useTotal(sku, request.data);
  const listed = new Set(candidates.map((candidate) => candidate.sku));
  const suggestions = details.suggestions.filter((suggestion) => !listed.has(suggestion));
  const number = <span class="sku">{sku}</span>;
  return (
    <Loaded request={request}>
      {({ products, cursor }) => {
        const others = products.filter((match) => !listed.has(match.sku));
        const counted = total ? `${total} ${total === '1' ? 'match' : 'matches'}` : 'Matches';
        return (
          <>
            {listed.size > 0 ? (
              <h1>
                {number} <Words phrase={verdictOf(details)} />
              </h1>
            ) : suggestions.length > 0 || products.length === 0 ? (
              <h1>No part has the number {number}</h1>
            ) : (
              <div>
                <h1>Search for {number}</h1>
                <p class="quiet">No part has exactly this number.</p>
              </div>
            )}
            {suggestions.length > 0 && (
              <p class="lead">
                <Words phrase={suggestionOf({ ...details, suggestions })} />
              </p>
            )}
            <RelatedParts {...details} />
            {(others.length > 0 || cursor || after) && (
              <section class="card stack">
                <h2>{listed.size > 0 ? 'Other matches' : counted}</h2>
                {details.past && <p class="quiet">These are today's.</p>}
                {others.length > 0 ? (
                  <Table label="Matches" rows={others} columns={filledColumns(COLUMNS, others)} />
                ) : (
                  <p class="quiet">All on this page are among the candidates.</p>
                )}
                <CursorPager label="matches" size={PAGE} shown={products.length} total={total} cursor={cursor} />
              </section>
            )}
            {products.length + listed.size + suggestions.length === 0 && (
              <Empty title="No number or name matches">
                <a href="/browse">Browse the catalog</a>
              </Empty>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

/** The last page tells the total itself. Any other is shown first, and the matches are counted meanwhile. */
function useTotal(text: string, page: MatchPage | undefined): string | undefined {
  const hasMore = Boolean(page?.cursor);
  const { data } = useRequest(
    async (signal) =>
      hasMore ? get<{ count: number; more: boolean }>('/api/search/count', { q: text }, signal) : null,
    [text, hasMore],
  );
  if (page && !hasMore) return formatNumber(offsetIn('offset') + page.products.length);
  return data ? `${data.more ? 'over ' : ''}${formatNumber(data.count)}` : undefined;
}
