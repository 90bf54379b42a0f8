import type { JSX } from 'preact';
import { get, type Problem, type ProblemKind, type ProblemPage } from '../api.ts';
import { PartLink } from '../components/parts.tsx';
import { Empty, Loaded } from '../components/states.tsx';
import { type Column, Table } from '../components/table.tsx';
import { formatNumber } from '../format.ts';
import { urlOf } from '../location.ts';
import { useRequest } from '../requests.ts';
import type { ViewProps } from './view.ts';

const PAGE = 100;

const KINDS: Record<ProblemKind, string> = {
  loop: 'Loop',
  'dead-end': 'No replacement',
  'missing-successor': 'Successor not carried',
  hub: 'Replaces very many',
  'mixed-kinds': 'Mixed kinds of link',
  disagreement: 'Sources disagree',
  collision: 'Two parts, one number',
  punctuation: 'One part, two numbers?',
};

const COLUMNS: Column<Problem>[] = [
  { title: 'Part', cell: ({ sku }) => <PartLink sku={sku} /> },
  { title: 'Kind', cell: ({ kind }) => KINDS[kind], look: 'minor' },
  { title: 'Problem', cell: ({ message }) => `${message}.` },
];

export function Problems({ parameters: { kind, offset } }: ViewProps): JSX.Element {
  const request = useRequest(
    (signal) => get<ProblemPage>('/api/problems', { kind, offset, limit: PAGE }, signal),
    [kind, offset],
  );
  const first = Number(offset ?? 0);
  return (
    <div class="stack">
      <h1>Problems</h1>
      <Loaded request={request}>
        {({ problems, counts }) => {
          const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
          if (total === 0)
            return (
              <Empty title="No problems">
                <p>There are no loops, dead ends or disputed links.</p>
              </Empty>
            );
          const tab = (label: string, count: number, of?: string): JSX.Element => (
            <a key={of} href={urlOf('/problems', { kind: of })} aria-current={of === kind}>
              {label} <span class="quiet">{formatNumber(count)}</span>
            </a>
          );
          return (
            <>
              <nav class="tabs" aria-label="Kinds of problem">
                {tab('All', total)}
                {Object.entries(counts).map(([of, count]) => tab(KINDS[of as ProblemKind], count, of))}
              </nav>
              {problems.length === 0 ? (
                <Empty title="None of this kind" />
              ) : (
                <div class="card flush">
                  <Table label="Problems" rows={problems} columns={COLUMNS} />
                </div>
              )}
              <div class="row">
                {first > 0 && (
                  <a class="button" href={urlOf('/problems', { kind, offset: Math.max(0, first - PAGE) })}>
                    Previous page
                  </a>
                )}
                {first + PAGE < (kind ? (counts[kind as ProblemKind] ?? 0) : total) && (
                  <a class="button" href={urlOf('/problems', { kind, offset: first + PAGE })}>
                    Next page
                  </a>
                )}
              </div>
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
