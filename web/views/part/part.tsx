import type { JSX } from 'preact';
import { type Details, get, type ListedProduct, type Provenance, type StockLine } from '../../api.ts';
import { PartLink, ProductTable, Words } from '../../components/parts.tsx';
import { Empty, Loaded } from '../../components/states.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { formatField, formatNumber, formatTime, suggestionOf } from '../../format.ts';
import { useRequest } from '../../requests.ts';
import type { ViewProps } from '../view.ts';
import { Answer } from './answer.tsx';
import { FamilyGraph } from './family-graph.tsx';
import { PickList } from './pick-list.tsx';

const STOCK: Column<StockLine>[] = [
  { title: 'Part', cell: ({ sku }) => <PartLink sku={sku} /> },
  { title: 'Warehouse', cell: ({ warehouse }) => warehouse },
  { title: 'Quantity', cell: ({ quantity }) => formatNumber(quantity), look: 'number' },
];

const PROVENANCE: Column<Provenance>[] = [
  { title: 'Field', cell: ({ field }) => formatField(field) },
  {
    title: 'Value',
    cell: ({ value, shown }) =>
      shown ? (
        (value ?? '(none)')
      ) : (
        <>
          <s>{value ?? '(none)'}</s> <span class="badge">overruled</span>
        </>
      ),
  },
  { title: 'Source', cell: ({ source }) => source },
  { title: 'Feed', cell: ({ feed }) => feed, look: 'number minor' },
  { title: 'As of', cell: ({ asOf }) => formatTime(asOf), look: 'time' },
];

export function Part({ parameters, mayWrite }: ViewProps): JSX.Element {
  const { sku = '', at } = parameters;
  const request = useRequest((signal) => get<Details>('/api/show', { sku, at }, signal), [sku, at]);
  return (
    <Loaded request={request}>
      {(details) =>
        details.state === 'unknown' ? (
          <Unknown {...details} />
        ) : (
          <>
            <Answer details={details} onRestored={mayWrite ? request.reload : null} />
            {details.family.links.length + details.family.upcoming.length > 0 && (
              <FamilyGraph details={details} at={at} />
            )}
            <div class="pair">
              <section class="card stack">
                <h2>Stock</h2>
                {details.available.length === 0 ? (
                  <p class="quiet">None of this part, or of any that can stand in for it.</p>
                ) : (
                  <Table label="Stock" rows={details.available} columns={STOCK} />
                )}
              </section>
              <PickList details={details} parameters={parameters} />
            </div>
            {details.provenance.length > 0 && (
              <section class="card stack">
                <h2>Which feed said what</h2>
                <Table label="Which feed said what" rows={details.provenance} columns={PROVENANCE} />
              </section>
            )}
          </>
        )
      }
    </Loaded>
  );
}

function Unknown(details: Details): JSX.Element {
  const { sku, suggestions } = details;
  const request = useRequest(
    (signal) => get<{ products: ListedProduct[] }>('/api/search', { q: sku, limit: 50 }, signal),
    [sku],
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
      <Loaded request={request}>
        {({ products }) =>
          products.length > 0 ? (
            <section class="card stack">
              <h2>Numbers and names that begin so</h2>
              <ProductTable products={products} />
            </section>
          ) : (
            suggestions.length === 0 && (
              <Empty title="No number or name begins so">
                <a href="/browse">Browse the catalog</a>
              </Empty>
            )
          )
        }
      </Loaded>
    </>
  );
}
