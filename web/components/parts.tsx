/** How a part appears in a sentence or a table. */
import type { JSX } from 'preact';
import type { ListedProduct, State } from '../api.ts';
import { formatPrice, formatStock, type Phrase, STATE_NAMES } from '../format.ts';
import { urlOf } from '../location.ts';
import { type Column, Table } from './table.tsx';

export function PartLink({ sku }: { sku: string }): JSX.Element {
  return (
    <a class="sku" href={urlOf('/part', { sku })}>
      {sku}
    </a>
  );
}

export function Words({ phrase }: { phrase: Phrase }): JSX.Element {
  return <>{phrase.map((word, at) => (typeof word === 'string' ? word : <PartLink key={at} sku={word.sku} />))}</>;
}

export function StateBadge({ state }: { state: State }): JSX.Element {
  return <span class={`badge ${state}`}>{STATE_NAMES[state]}</span>;
}

const COLUMNS: Column<ListedProduct>[] = [
  { title: 'Number', cell: ({ sku }) => <PartLink sku={sku} /> },
  { title: 'Name', cell: ({ name }) => name },
  { title: 'Category', cell: ({ category }) => category, look: 'minor' },
  { title: 'Type', cell: ({ type }) => type, look: 'minor' },
  { title: 'Price', cell: formatPrice, look: 'number minor' },
  { title: 'Stock', cell: ({ stock }) => formatStock(stock), look: 'minor' },
  { title: 'State', cell: ({ status, archived }) => <StateBadge state={archived ? 'archived' : status} /> },
];

/** Without the columns that none of the products fills. */
export function ProductTable({ products }: { products: ListedProduct[] }): JSX.Element {
  return <Table label="Products" rows={products} columns={COLUMNS.filter(({ cell }) => products.some(cell))} />;
}
