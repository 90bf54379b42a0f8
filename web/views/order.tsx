import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { call, download, type Resolution, type ResolvedOrder } from '../api.ts';
import { PartLink, StateBadge, Words } from '../components/parts.tsx';
import { ActionButton, Empty, Loaded } from '../components/states.tsx';
import { type Column, Table } from '../components/table.tsx';
import {
  countOf,
  describeReading,
  formatNumber,
  type PickLine,
  picksOf,
  plainText,
  remarksOnNumber,
  replacementOf,
  times,
} from '../format.ts';
import { withFieldNames } from '../option-names.ts';
import { useRequest } from '../requests.ts';

type Line = ResolvedOrder['lines'][number];

/** The list is kept in the session's storage, since it is too long for a URL and must outlast a look at a part. */
const SAVED = 'partline-order';
const MOST_SAVED = 1_000_000;

const COLUMNS: Column<Line>[] = [
  { title: 'Line', cell: ({ line }) => line, look: 'number minor' },
  {
    title: 'Asked for',
    cell: ({ sku, quantity, fault }) => (fault ? sku : <Words phrase={times(quantity ?? 1, sku)} />),
  },
  {
    title: 'Current number',
    cell: ({ fault, option, resolution }) =>
      resolution ? <Current {...resolution} /> : <span class="fault">{withFieldNames(fault ?? '', { option })}</span>,
  },
  { title: 'Stock', cell: ({ resolution }) => resolution && <Supply {...resolution} /> },
];

export function Order(): JSX.Element {
  const [asked, setAsked] = useState(sessionStorage.getItem(SAVED) ?? '');
  const request = useRequest(
    (signal) => (asked ? call<ResolvedOrder>('POST', '/api/orders', { body: asked, signal }) : Promise.resolve(null)),
    [asked],
  );

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const list = `${new FormData(event.target as HTMLFormElement).get('list')}`.replace(/\n?$/, '\n');
    sessionStorage.setItem(SAVED, list.length <= MOST_SAVED ? list : '');
    setAsked(list);
    request.reload();
  }

  return (
    <div class="stack">
      <h1>Order list</h1>
      <form class="card stack" onSubmit={submit}>
        <label class="field">
          Paste part numbers, one a line, with or without quantities. Cells from a spreadsheet work too.
          <textarea
            name="list"
            rows={7}
            required
            spellcheck={false}
            defaultValue={asked}
            placeholder={'WP-1100, 4\nBK-300, 2'}
          />
        </label>
        <div class="row">
          <button type="submit" class="primary">
            Resolve
          </button>
        </div>
      </form>
      {asked && (
        <Loaded request={request}>
          {(order) =>
            order &&
            (order.lines.length === 0 ? (
              <Empty title="The list has no part numbers" />
            ) : (
              <section class="card stack">
                <div class="row spread">
                  <h2>{countOf(order.lines.length, 'line')}</h2>
                  <ActionButton act={() => download('POST', '/api/orders', { body: asked, query: { format: 'csv' } })}>
                    Download as CSV
                  </ActionButton>
                </div>
                <p class="quiet">{describeReading(order.reading)}</p>
                <Table label="Order" rows={order.lines} columns={COLUMNS} />
                {order.skipped.length > 0 && (
                  <p class="quiet">Skipped: {order.skipped.map(({ cells }) => cells.join(' ').trim()).join(' · ')}</p>
                )}
              </section>
            ))
          }
        </Loaded>
      )}
    </div>
  );
}

const VERBS: Record<PickLine['verb'], string> = { Take: 'Take', Order: 'Order', Short: 'Short of' };

function Current(resolution: Resolution): JSX.Element {
  return (
    <>
      <Verdict {...resolution} />
      {remarksOnNumber(resolution).map((remark) => (
        <div key={plainText(remark)}>
          <Words phrase={remark} />
        </div>
      ))}
    </>
  );
}

function Verdict(resolution: Resolution): JSX.Element {
  if (resolution.state === 'unknown') return <StateBadge state="unknown" />;
  if (resolution.current.length === 0) return <span class="fault">No replacement</span>;
  return <Words phrase={replacementOf(resolution)} />;
}

function Supply(resolution: Resolution): JSX.Element | null {
  const { state, available, supply, planProblem } = resolution;
  if (state === 'unknown') return null;
  if (!supply && available.length === 0) return <span class="quiet">None</span>;
  const lines: (Omit<PickLine, 'verb'> & Partial<PickLine>)[] = supply ? picksOf(resolution) : available;
  return (
    <ul class="plain">
      {lines.map(({ verb, sku, warehouse, quantity }) => (
        <li key={`${sku} ${warehouse}`} class={warehouse ? undefined : 'fault'}>
          {verb && `${VERBS[verb]} `}
          {formatNumber(quantity)} × <PartLink sku={sku} />
          {warehouse && ` in ${warehouse}`}
        </li>
      ))}
      {planProblem && <li class="quiet">{planProblem}</li>}
    </ul>
  );
}
