/** How a part appears in a sentence or a table. */
import { Fragment, type JSX } from 'preact';
import type { ListedProduct, ShortLine, State } from '../api.ts';
import { formatNumber, formatPrice, formatStock } from '../format.ts';
import { urlOf } from '../location.ts';
import { type Column, Table } from './table.tsx';

export const STATE_NAMES: Record<State, string> = {
  active: 'active',
  discontinued: 'discontinued',
  archived: 'archived',
  mentioned: 'not carried',
  unknown: 'unknown',
};

const MOST_NAMED = 6;

export function PartLink({ sku }: { sku: string }): JSX.Element {
  return (
    <a class="sku" href={urlOf('/part', { sku })}>
      {sku}
    </a>
  );
}

/** "A, B and 2 × C". */
export function PartList({
  parts,
  joiner,
}: {
  parts: readonly (string | ShortLine)[];
  joiner: 'and' | 'or';
}): JSX.Element {
  const named = parts
    .slice(0, MOST_NAMED)
    .map((part) => (typeof part === 'string' ? { sku: part, quantity: 1 } : part));
  const more = parts.length - named.length;
  return (
    <>
      {named.map(({ sku, quantity }, at) => (
        <Fragment key={sku}>
          {at > 0 && (at === parts.length - 1 ? ` ${joiner} ` : ', ')}
          {quantity > 1 && `${formatNumber(quantity)} × `}
          <PartLink sku={sku} />
        </Fragment>
      ))}
      {more > 0 && ` ${joiner} ${formatNumber(more)} more`}
    </>
  );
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
  { title: 'Stock', cell: ({ stock }) => formatStock(Object.entries(stock)), look: 'minor' },
  { title: 'State', cell: ({ status, archived }) => <StateBadge state={archived ? 'archived' : status} /> },
];

/** Without the columns that none of the products fills. */
export function ProductTable({ products }: { products: ListedProduct[] }): JSX.Element {
  return <Table label="Products" rows={products} columns={COLUMNS.filter(({ cell }) => products.some(cell))} />;
}
