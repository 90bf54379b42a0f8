import type { JSX } from 'preact';
import { type Details, get, type Provenance, type StockLine } from '../../api.ts';
import { PartLink } from '../../components/parts.tsx';
import { Loaded } from '../../components/states.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { formatField, formatNumber, formatTime } from '../../format.ts';
import { useRequest } from '../../requests.ts';
import type { ViewProps } from '../view.ts';
import { Answer } from './answer.tsx';
import { FamilyGraph } from './family-graph.tsx';
import { PickList } from './pick-list.tsx';
import { RelatedParts } from './related-parts.tsx';
import { Unknown } from './unknown.tsx';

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
          <Unknown details={details} parameters={parameters} />
        ) : (
          <>
            <Answer details={details} onRestored={mayWrite ? request.reload : null} />
            <RelatedParts {...details} />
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
