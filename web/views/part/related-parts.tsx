import type { JSX } from 'preact';
import type { RelatedPart, Resolution } from '../../api.ts';
import { Paged } from '../../components/pager.tsx';
import { PartLink, PartName, Words } from '../../components/parts.tsx';
import { Stock } from '../../components/stock.tsx';
import { type Column, filledColumns, Table } from '../../components/table.tsx';
import {
  CUT_REMARK,
  currentNumbersOf,
  describeCollision,
  formatPrice,
  formatStock,
  isOwnCurrent,
  RELATED_TITLES,
  relationOf,
} from '../../format.ts';

const COLUMNS: Column<RelatedPart>[] = [
  { title: 'Number', cell: ({ sku }) => <PartLink sku={sku} /> },
  {
    title: 'Name',
    cell: (part) => (
      <PartName name={describeCollision(part) ?? [part.brand, part.name].join(' ').trim()} state={part.state} />
    ),
  },
  { title: 'Price', cell: formatPrice, look: 'number' },
  {
    title: 'Stock',
    cell: ({ stock, collides }) => !collides && (formatStock(stock) ? <Stock stock={stock} /> : 'None'),
  },
  { title: 'Current number', cell: (part) => !isOwnCurrent(part) && <Words phrase={currentNumbersOf(part)} /> },
  { title: 'Why', cell: relationOf },
];

/** The candidates and the equivalents. */
export function RelatedParts(resolution: Resolution): JSX.Element {
  const kinds = (['candidates', 'equivalents'] as const).filter((kind) => resolution[kind].length > 0);
  return (
    <>
      {kinds.map((kind) => (
        <section key={kind} class="card stack">
          <h2>{RELATED_TITLES[kind]}</h2>
          {resolution.cut?.includes(kind) && <p class="caution">{CUT_REMARK}</p>}
          <Paged label={kind} name={kind} size={10} rows={resolution[kind]}>
            {(page) => (
              <Table isProse label={RELATED_TITLES[kind]} rows={page} columns={filledColumns(COLUMNS, page)} />
            )}
          </Paged>
        </section>
      ))}
    </>
  );
}
