import type { JSX } from 'preact';
import { type Details, get, type Match, type MatchPage } from '../../api.ts';
import { PartLink, StateBadge, Words } from '../../components/parts.tsx';
import { Empty, Loaded } from '../../components/states.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { currentNumbersOf, currentStockOf, suggestionOf } from '../../format.ts';
import { type Parameters, urlOf } from '../../location.ts';
import { useRequest } from '../../requests.ts';
import { RelatedParts } from './related-parts.tsx';

const PAGE = 50;

const COLUMNS: Column<Match>[] = [
  { title: 'Number', cell: ({ sku }) => <PartLink sku={sku} /> },
  { title: 'Name', cell: ({ name }) => name },
  { title: 'State', cell: ({ state }) => <StateBadge state={state} />, look: 'minor' },
  { title: 'Current number', cell: (match) => <Words phrase={currentNumbersOf(match)} /> },
  { title: 'Its stock', cell: currentStockOf },
];

/** What a text that is no part's number may mean. */
export function Unknown({ details, parameters }: { details: Details; parameters: Parameters }): JSX.Element {
  const { sku, suggestions, candidates } = details;
  const { after } = parameters;
  const request = useRequest(
    (signal) => get<MatchPage>('/api/search', { q: sku, limit: PAGE, after }, signal),
    [sku, after],
  );
  return (
    <>
      <h1>
        No part has the number <span class="sku">{sku}</span>
      </h1>
      {suggestions.length > 0 && (
        <p class="lead">
          <Words phrase={suggestionOf(details)} />
        </p>
      )}
      <RelatedParts {...details} />
      <Loaded request={request}>
        {({ products, cursor }) =>
          products.length > 0 ? (
            <section class="card stack">
              <h2>Matches</h2>
              <Table label="Matches" rows={products} columns={COLUMNS} />
              {(after || cursor) && (
                <div class="row">
                  {after && (
                    <a class="button" href={urlOf('/part', { ...parameters, after: null })}>
                      First page
                    </a>
                  )}
                  {cursor && (
                    <a class="button" href={urlOf('/part', { ...parameters, after: cursor })}>
                      Next page
                    </a>
                  )}
                </div>
              )}
            </section>
          ) : (
            suggestions.length + candidates.length === 0 && (
              <Empty title="No number or name matches">
                <a href="/browse">Browse the catalog</a>
              </Empty>
            )
          )
        }
      </Loaded>
    </>
  );
}
