import type { JSX } from 'preact';
import type { RelatedPart, Resolution } from '../../api.ts';
import { PartLink, StateBadge, Words } from '../../components/parts.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { currentNumbersOf, formatPrice, formatStock, isOwnCurrent, RELATED_TITLES, relationOf } from '../../format.ts';

const COLUMNS: Column<RelatedPart>[] = [
  { title: 'Number', cell: ({ sku }) => <PartLink sku={sku} /> },
  { title: 'Name', cell: ({ brand, name }) => [brand, name].join(' ').trim(), look: 'minor' },
  { title: 'State', cell: ({ state }) => <StateBadge state={state} />, look: 'minor' },
  { title: 'Price', cell: formatPrice, look: 'number minor' },
  { title: 'Stock', cell: ({ stock }) => formatStock(stock) || 'None' },
  { title: 'Current number', cell: (part) => !isOwnCurrent(part) && <Words phrase={currentNumbersOf(part)} /> },
  { title: 'Why', cell: relationOf },
];

/** The candidates and the equivalents, without the columns that none of them fills. */
export function RelatedParts(resolution: Resolution): JSX.Element {
  const kinds = (['candidates', 'equivalents'] as const).filter((kind) => resolution[kind].length > 0);
  return (
    <>
      {kinds.map((kind) => (
        <section key={kind} class="card stack">
          <h2>{RELATED_TITLES[kind]}</h2>
          <Table
            label={RELATED_TITLES[kind]}
            rows={resolution[kind]}
            columns={COLUMNS.filter(({ cell }) => resolution[kind].some(cell))}
          />
        </section>
      ))}
    </>
  );
}
