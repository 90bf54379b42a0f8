import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Resolution, ResolvedOrder } from '../../api.ts';
import { Paged } from '../../components/pager.tsx';
import { PartLink, StateBadge, Words } from '../../components/parts.tsx';
import { type Column, filledColumns, Table } from '../../components/table.tsx';
import {
  describeSeller,
  formatNumber,
  type PickLine,
  picksOf,
  plainText,
  remarksOnNumber,
  times,
  verdictOf,
} from '../../format.ts';
import { currentParameters, refine } from '../../location.ts';
import type { Line } from './draft.ts';
import { questionIn } from './reading.tsx';

const PAGE = 100;
const MOST_PROPOSALS = 4;
const MOST_PICKS = 8;

type Skipped = ResolvedOrder['skipped'][number];

interface Tab {
  name: string;
  label: string;
  rows: (Line | Skipped)[];
}

export interface Edits {
  onUse(line: Line, number: string): void;
  /** Goes to that line of the pasted list. */
  onEdit(line: number): void;
}

/** A line that cannot be filled as it stands, from stock or by ordering. */
function needsAttention({ resolution }: Line): boolean {
  if (!resolution || resolution.collision) return true;
  const { supply, current, available } = resolution;
  return supply ? picksOf(resolution).some(({ verb }) => verb === 'Short') : current.length + available.length === 0;
}

function tabsOf({ lines, skipped }: ResolvedOrder): Tab[] {
  const troubled = lines.filter(needsAttention);
  const toOrder = lines.filter(
    ({ resolution }) => resolution && picksOf(resolution).some(({ verb }) => verb === 'Order'),
  );
  return [
    { name: '', label: 'All', rows: [...troubled, ...lines.filter((line) => !needsAttention(line))] },
    { name: 'attention', label: 'Need attention', rows: troubled },
    { name: 'to-order', label: 'To order', rows: toOrder },
    { name: 'skipped', label: 'Skipped', rows: skipped },
  ].filter(({ name, rows }) => name === '' || rows.length > 0);
}

export function Lines({ order, edits }: { order: ResolvedOrder; edits: Edits }): JSX.Element {
  const tabs = useMemo(() => tabsOf(order), [order]);
  const shown = tabs.find(({ name }) => name === currentParameters().show) ?? (tabs[0] as Tab);
  const columns = columnsFor(edits);
  return (
    <>
      <nav class="tabs" aria-label="Kinds of line">
        {tabs.map(({ name, label, rows }) => (
          <button
            key={name}
            type="button"
            class={name}
            aria-current={name === shown.name}
            onClick={() => refine({ show: name, offset: null }, { replace: true })}
          >
            {label} <span class="count">{formatNumber(rows.length)}</span>
          </button>
        ))}
      </nav>
      <Paged label="lines" name="offset" size={PAGE} rows={shown.rows}>
        {(page) => <Table isProse label="Order" rows={page} columns={filledColumns(columns, page)} />}
      </Paged>
    </>
  );
}

function columnsFor(edits: Edits): Column<Line | Skipped>[] {
  return [
    { title: 'Line', cell: ({ line }) => line, look: 'number' },
    {
      title: 'Asked for',
      cell: (line) =>
        'fault' in line && !line.fault ? <Words phrase={times(line.quantity ?? 1, line.sku)} /> : line.cells.join(' '),
    },
    {
      title: 'Answer',
      cell: (line) => (
        <div class="verdict">
          {'fault' in line ? <Verdict {...line} /> : <span class="quiet">Orders nothing</span>}
          {(!('fault' in line) || needsAttention(line)) && <Remedies line={line} edits={edits} />}
        </div>
      ),
    },
    {
      title: 'Supply',
      cell: (line) =>
        'fault' in line && line.resolution?.matchedBy && !line.resolution.collision && <Supply {...line.resolution} />,
    },
  ];
}

function Verdict({ fault, option, resolution }: Line): JSX.Element {
  if (!resolution) return <span class="fault">{inOwnWords(fault ?? '', option)}</span>;
  const { state, current } = resolution;
  return (
    <>
      <div class={current.length === 0 && state !== 'unknown' ? 'fault' : undefined}>
        {state === 'unknown' ? <StateBadge state="unknown" /> : <Words phrase={verdictOf(resolution)} />}
      </div>
      {remarksOnNumber(resolution).map((remark) => (
        <div key={plainText(remark)}>
          <Words phrase={remark} />
        </div>
      ))}
    </>
  );
}

function inOwnWords(fault: string, option: string | undefined): string {
  if (option === 'decimal') return 'The quantity can be read in two ways. Choose the decimal mark above.';
  return option === 'columns' ? `${questionIn(fault)} Say above how the lines are read.` : fault;
}

function Remedies({ line, edits }: { line: Line | Skipped; edits: Edits }): JSX.Element {
  const { suggestions = [], candidates = [] } = ('resolution' in line && line.resolution) || {};
  const proposals = [...new Set([...suggestions, ...candidates.map(({ sku }) => sku)])].slice(0, MOST_PROPOSALS);
  return (
    <div class="row remedies">
      {proposals.map((number) => (
        <button key={number} type="button" class="small" onClick={() => edits.onUse(line as Line, number)}>
          Use <span class="sku">{number}</span>
        </button>
      ))}
      <button type="button" class="small" onClick={() => edits.onEdit(line.line)}>
        Edit line {formatNumber(line.line)}
      </button>
    </div>
  );
}

const VERBS: Record<PickLine['verb'], string> = { Take: 'Take', Order: 'Order', Short: 'Short of' };

function Supply(resolution: Resolution): JSX.Element {
  const { available, supply, planProblem } = resolution;
  if (!supply && available.length === 0) return <span class="quiet">None in stock</span>;
  const lines: (Omit<PickLine, 'verb'> & Partial<PickLine>)[] = supply
    ? picksOf(resolution)
    : available.slice(0, MOST_PICKS);
  return (
    <ul class="plain">
      {lines.map(({ verb, sku, warehouse, quantity, sellers }) => (
        <li key={`${sku} ${warehouse}`} class={verb === 'Short' ? 'fault' : verb === 'Order' ? 'caution' : undefined}>
          {verb && `${VERBS[verb]} `}
          {formatNumber(quantity)} × <PartLink sku={sku} />
          {warehouse && ` in ${warehouse}`}
          {sellers?.map((seller) => (
            <div key={seller.source}>from {describeSeller(seller)}</div>
          ))}
        </li>
      ))}
      {!supply && available.length > MOST_PICKS && (
        <li class="quiet">… and {formatNumber(available.length - MOST_PICKS)} more</li>
      )}
      {planProblem && <li class="quiet">{planProblem}</li>}
    </ul>
  );
}
