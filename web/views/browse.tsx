import type { JSX } from 'preact';
import { type Facet, type Facets, get, type Page } from '../api.ts';
import { SelectField } from '../components/fields.tsx';
import { ProductTable } from '../components/parts.tsx';
import { Empty, Failure, Loaded } from '../components/states.tsx';
import { formatNumber } from '../format.ts';
import { refine, urlOf } from '../location.ts';
import { useRequest } from '../requests.ts';
import type { ViewProps } from './view.ts';

const STATES: [string, string][] = [
  ['', 'Not archived'],
  ['active', 'Active'],
  ['discontinued', 'Discontinued'],
  ['archived', 'Archived'],
];

export function Browse({ parameters }: ViewProps): JSX.Element {
  const { category, type, warehouse, state, sort, after } = parameters;
  const archived = state === 'archived';
  const query = { category, type, warehouse, sort, after, archived, status: archived ? undefined : state };
  const page = useRequest((signal) => get<Page>('/api/products', query, signal), [query]);
  const facets = useRequest((signal) => get<Facets>('/api/facets', {}, signal), []);
  const filter = (label: string, name: string, choices: [string, string][]): JSX.Element => (
    <SelectField
      label={label}
      value={parameters[name]}
      choices={choices}
      onValue={(value) => refine({ [name]: value, after: null })}
    />
  );

  return (
    <div class="stack">
      <h1>Browse</h1>
      <div class="fields">
        {filter('Category', 'category', choicesOf(facets.data?.categories))}
        {filter('Type', 'type', choicesOf(facets.data?.types))}
        {filter('In stock at', 'warehouse', choicesOf(facets.data?.warehouses))}
        {filter('State', 'state', STATES)}
        {filter('Order', 'sort', [
          ['', 'By number'],
          ['name', 'By name'],
        ])}
      </div>
      {facets.error && <Failure message={facets.error} onRetry={facets.reload} />}
      <Loaded request={page}>
        {({ products, cursor }) => (
          <>
            {products.length > 0 ? (
              <div class="card flush">
                <ProductTable products={products} />
              </div>
            ) : (
              <Nothing isFiltered={Boolean(category ?? type ?? warehouse ?? state ?? after)} />
            )}
            <div class="row">
              {after && (
                <a class="button" href={urlOf('/browse', { ...parameters, after: null })}>
                  First page
                </a>
              )}
              {cursor && (
                <a class="button" href={urlOf('/browse', { ...parameters, after: cursor })}>
                  Next page
                </a>
              )}
            </div>
          </>
        )}
      </Loaded>
    </div>
  );
}

function choicesOf(facets: Facet[] = []): [string, string][] {
  return [
    ['', 'Any'],
    ...facets.map(({ name, products }): [string, string] => [name, `${name} (${formatNumber(products)})`]),
  ];
}

function Nothing({ isFiltered }: { isFiltered: boolean }): JSX.Element {
  return isFiltered ? (
    <Empty title="No product matches">
      <a href="/browse">Clear the filters</a>
    </Empty>
  ) : (
    <Empty title="No products yet">
      <a href="/">Get started</a>
    </Empty>
  );
}
