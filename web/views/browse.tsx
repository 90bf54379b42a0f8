import type { JSX } from 'preact';
import { type Facet, type Facets, get, type ListedProduct, type Page } from '../api.ts';
import { CursorPager, FIRST_PAGE, offsetIn } from '../components/pager.tsx';
import { PartLink, PartName } from '../components/parts.tsx';
import { type Choice, Select } from '../components/select.tsx';
import { Empty, Failure, Loaded } from '../components/states.tsx';
import { Stock } from '../components/stock.tsx';
import { type Column, filledColumns, Table } from '../components/table.tsx';
import { describeCollision, formatNumber, formatPrice, formatStock } from '../format.ts';
import { refine, urlWith } from '../location.ts';
import { getPage } from '../pages.ts';
import { useRequest } from '../requests.ts';
import type { ViewProps } from './view.ts';

const PAGE = 50;

const STATES: Choice[] = [
  ['', 'Not archived'],
  ['active', 'Active'],
  ['discontinued', 'Discontinued'],
  ['archived', 'Archived'],
];

const ORDERS: Choice[] = [
  ['', 'By number'],
  ['name', 'By name'],
];

const COLUMNS: Column<ListedProduct>[] = [
  { title: 'Number', cell: ({ sku }) => <PartLink sku={sku} /> },
  {
    title: 'Name',
    cell: (one) => (
      <PartName name={describeCollision(one) ?? one.name} state={one.archived ? 'archived' : one.status} />
    ),
  },
  { title: 'Category', cell: ({ category }) => category, look: 'minor' },
  { title: 'Type', cell: ({ type }) => type, look: 'minor' },
  { title: 'Price', cell: formatPrice, look: 'number minor' },
];

export function Browse({ parameters }: ViewProps): JSX.Element {
  const { category, type, warehouse, source, state, sort, after } = parameters;
  const archived = state === 'archived';
  const filters = { category, type, warehouse, source, archived, status: archived ? undefined : state };
  const place = { offset: offsetIn('offset'), after, limit: PAGE };
  const page = useRequest(
    (signal) => getPage<Page>('/api/products', { ...filters, sort }, place, signal),
    [filters, sort, place],
  );
  const facets = useRequest((signal) => get<Facets>('/api/facets', filters, signal), [filters]);
  const isPastTheEnd = page.option === 'after' || (place.offset > 0 && page.data?.products.length === 0);
  const filter = (label: string, name: string, choices: Choice[]): JSX.Element => (
    <Select
      label={label}
      value={parameters[name]}
      choices={choices}
      error={page.option === (name === 'state' ? 'status' : name) ? 'Choose one from the list.' : undefined}
      onValue={(value) => refine({ [name]: value, ...FIRST_PAGE })}
    />
  );

  return (
    <div class="stack">
      <h1>Browse</h1>
      <div class="fields aligned">
        {filter('Category', 'category', choicesOf(category, facets.data?.categories))}
        {filter('Type', 'type', choicesOf(type, facets.data?.types))}
        {filter('In stock at', 'warehouse', choicesOf(warehouse, facets.data?.warehouses))}
        {source && filter('Listed by', 'source', choicesOf(source))}
        {filter('State', 'state', STATES)}
        {filter('Order', 'sort', ORDERS)}
      </div>
      {facets.error && !page.error && <Failure message={facets.error} onRetry={facets.reload} />}
      {isPastTheEnd && (
        <Empty title="This list has no such page">
          <a href={urlWith(FIRST_PAGE)}>Go to its first</a>
        </Empty>
      )}
      {page.option === undefined && !isPastTheEnd && (
        <Loaded request={page}>
          {({ products, cursor }) => (
            <>
              {products.length > 0 ? (
                <div class="card flush">
                  <Table
                    label="Products"
                    rows={products}
                    columns={filledColumns([...COLUMNS, stockColumn(warehouse)], products)}
                  />
                </div>
              ) : (
                <Nothing isFiltered={Boolean(category ?? type ?? warehouse ?? source ?? state)} />
              )}
              {!page.isLoading && <CursorPager label="products" size={PAGE} shown={products.length} cursor={cursor} />}
            </>
          )}
        </Loaded>
      )}
    </div>
  );
}

/** The warehouse that was asked for comes first, since a long list of them is cut short. */
function stockColumn(warehouse = ''): Column<ListedProduct> {
  const isAsked = ([name]: [string, number]): number => Number(name.toLowerCase() === warehouse.toLowerCase());
  return {
    title: 'Stock',
    cell: ({ stock }) =>
      formatStock(stock) && (
        <Stock stock={Object.fromEntries(Object.entries(stock).sort((a, b) => isAsked(b) - isAsked(a)))} />
      ),
  };
}

/** The chosen one stays on offer as it is spelled in the URL, even where the other filters leave it no product. */
function choicesOf(chosen: string | undefined, facets?: Facet[]): Choice[] {
  const isChosen = ({ name }: Facet): boolean => name.toLowerCase() === chosen?.toLowerCase();
  const all = chosen && facets && !facets.some(isChosen) ? [{ name: chosen, products: 0 }, ...facets] : (facets ?? []);
  return [
    ['', 'Any'],
    ...all.map(
      (facet): Choice => [
        isChosen(facet) ? `${chosen}` : facet.name,
        `${facet.name} (${formatNumber(facet.products)})`,
      ],
    ),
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
