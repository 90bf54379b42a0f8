import type { JSX } from 'preact';
import { type Details, get, type Resolution } from '../../api.ts';
import { SelectField } from '../../components/fields.tsx';
import { PartLink } from '../../components/parts.tsx';
import { Loaded } from '../../components/states.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { formatNumber, type PickLine, picksOf } from '../../format.ts';
import { type Parameters, refine } from '../../location.ts';
import { useRequest } from '../../requests.ts';

const COLUMNS: Column<PickLine>[] = [
  { title: 'Step', cell: ({ verb }) => <span class={`badge ${verb.toLowerCase()}`}>{verb}</span> },
  { title: 'Quantity', cell: ({ quantity }) => formatNumber(quantity), look: 'number' },
  { title: 'Part', cell: ({ sku }) => <PartLink sku={sku} /> },
  {
    title: 'From',
    cell: ({ warehouse, sellers, noReplacement }) => (noReplacement ? 'no replacement' : (warehouse ?? sellers)),
  },
];

export function PickList({ details, parameters }: { details: Details; parameters: Parameters }): JSX.Element {
  const { quantity, warehouse, at } = parameters;
  const query = { sku: details.sku, quantity, warehouse, at };
  const request = useRequest(
    (signal) => (quantity ? get<Resolution>('/api/resolve', query, signal) : Promise.resolve(undefined)),
    [query],
  );
  const warehouses = [...new Set(details.family.members.flatMap(({ stock }) => Object.keys(stock)))].sort();
  return (
    <section class="card stack">
      <h2>Pick list</h2>
      <div class="fields">
        <label class="field">
          Quantity
          <input
            type="number"
            min={1}
            step={1}
            inputmode="numeric"
            defaultValue={quantity ?? ''}
            onInput={(event) => refine({ quantity: event.currentTarget.value }, { replace: true })}
          />
        </label>
        <SelectField
          label="Warehouse"
          value={warehouse}
          choices={[['', 'Any'], ...warehouses.map((name): [string, string] => [name, name])]}
          onValue={(value) => refine({ warehouse: value }, { replace: true })}
        />
      </div>
      <div aria-live="polite">
        {quantity ? (
          <Loaded request={request}>{(plan) => plan && <Plan {...plan} />}</Loaded>
        ) : (
          <p class="quiet">Give a quantity to see what to take from where, oldest stock first, and what to order.</p>
        )}
      </div>
    </section>
  );
}

function Plan(plan: Resolution): JSX.Element {
  return (
    <>
      <Table label="Pick list" rows={picksOf(plan)} columns={COLUMNS} />
      {plan.planProblem && <p class="notice warn">{plan.planProblem}</p>}
    </>
  );
}
