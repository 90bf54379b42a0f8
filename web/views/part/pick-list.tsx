import type { JSX } from 'preact';
import { type Details, get, type Resolution, type Seller, type StockLine } from '../../api.ts';
import { Field } from '../../components/field.tsx';
import { Paged } from '../../components/pager.tsx';
import { PartLink } from '../../components/parts.tsx';
import { type Choice, Select } from '../../components/select.tsx';
import { Sellers } from '../../components/sellers.tsx';
import { Loaded } from '../../components/states.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { formatNumber, type PickLine, picksOf } from '../../format.ts';
import { type Parameters, refine } from '../../location.ts';
import { useRequest } from '../../requests.ts';

const STOCK: Column<StockLine>[] = [
  { title: 'Part', cell: ({ sku }) => <PartLink sku={sku} /> },
  { title: 'Warehouse', cell: ({ warehouse }) => warehouse },
  { title: 'Quantity', cell: ({ quantity }) => formatNumber(quantity), look: 'number' },
];

const PICKS: Column<PickLine>[] = [
  { title: 'Step', cell: ({ verb }) => <span class={`badge ${verb.toLowerCase()}`}>{verb}</span> },
  { title: 'Quantity', cell: ({ quantity }) => formatNumber(quantity), look: 'number' },
  { title: 'Part', cell: ({ sku }) => <PartLink sku={sku} /> },
  {
    title: 'From',
    cell: ({ warehouse, noReplacement }) => (noReplacement ? 'no replacement' : warehouse),
  },
];

const TOTALS: Record<PickLine['verb'], string> = { Take: 'to take', Order: 'to order', Short: 'short' };

export function Stock({ available }: Details): JSX.Element {
  return (
    <section class="card stack">
      <h2>Stock</h2>
      {available.length === 0 ? (
        <p class="quiet">None of this part, or of any that can stand in for it.</p>
      ) : (
        <Paged label="stock" name="stock" size={10} rows={available}>
          {(page) => <Table label="Stock" rows={page} columns={STOCK} />}
        </Paged>
      )}
    </section>
  );
}

interface PickListProps {
  details: Details;
  parameters: Parameters;
  edits: number;
}

export function PickList({ details, parameters: { quantity, warehouse, at }, edits }: PickListProps): JSX.Element {
  const query = { sku: details.sku, quantity, warehouse, at };
  const request = useRequest(
    (signal) => (quantity ? get<Resolution>('/api/resolve', query, signal) : Promise.resolve(undefined)),
    [query, edits],
  );
  const { option } = request;
  const warehouses = [...new Set(details.family.members.flatMap(({ stock }) => Object.keys(stock)))].sort();
  return (
    <section class="card stack">
      <h2>Pick list</h2>
      <div class="fields aligned">
        <Field label="Quantity" error={option === 'quantity' ? 'Give a whole number from 1 to a billion.' : undefined}>
          {(wiring) => (
            <input
              {...wiring}
              type="number"
              min={1}
              inputmode="numeric"
              value={quantity ?? ''}
              onInput={(event) => refine({ quantity: event.currentTarget.value, picks: null }, { replace: true })}
            />
          )}
        </Field>
        <Select
          label="Warehouse"
          value={warehouse}
          choices={[['', 'Any'], ...warehouses.map((name): Choice => [name, name])]}
          error={option === 'warehouse' ? request.error : undefined}
          onValue={(value) => refine({ warehouse: value, picks: null }, { replace: true })}
        />
      </div>
      <div aria-live="polite">
        {!quantity && (
          <p class="quiet">Give a quantity to see what to take from where, oldest stock first, and what to order.</p>
        )}
        {quantity && !option && <Loaded request={request}>{(plan) => plan && <Plan {...plan} />}</Loaded>}
      </div>
    </section>
  );
}

function WhereToOrder({ sku, sellers }: { sku: string; sellers: Seller[] }): JSX.Element {
  return (
    <div class="stack sellers">
      <h3>
        Where to order <span class="sku">{sku}</span>
      </h3>
      <Sellers sellers={sellers} />
    </div>
  );
}

function Plan(plan: Resolution): JSX.Element {
  const picks = picksOf(plan);
  const totals = Object.entries(TOTALS).flatMap(([verb, words]) => {
    const pieces = picks.reduce((sum, pick) => sum + (pick.verb === verb ? pick.quantity : 0), 0);
    return pieces > 0 ? `${formatNumber(pieces)} ${words}` : [];
  });
  return (
    <>
      <Paged label="picks" name="picks" size={50} rows={picks}>
        {(page) => (
          <>
            <Table label="Pick list" rows={page} columns={PICKS} />
            {page.map(
              ({ sku, sellers = [] }) => sellers.length > 0 && <WhereToOrder key={sku} {...{ sku, sellers }} />,
            )}
          </>
        )}
      </Paged>
      <p class="about total">
        Total for {formatNumber(plan.quantity ?? 0)} × <span class="sku">{plan.sku}</span>:{' '}
        <strong>{totals.join(', ')}</strong>
      </p>
      {plan.planProblem && <p class="notice warn">{plan.planProblem}</p>}
    </>
  );
}
