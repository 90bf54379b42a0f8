import type { JSX } from 'preact';
import { get, type Problem, type ProblemKind, type ProblemPage } from '../api.ts';
import { OffsetPager, offsetIn } from '../components/pager.tsx';
import { PartLink } from '../components/parts.tsx';
import { Empty, Loaded } from '../components/states.tsx';
import { type Column, Table } from '../components/table.tsx';
import { formatNumber } from '../format.ts';
import { type Query, urlOf } from '../location.ts';
import { useRequest } from '../requests.ts';
import type { ViewProps } from './view.ts';

const PAGE = 100;

interface Kind {
  title: string;
  why: string;
  /** What to do on the part's own page, and the parameters that open it there. */
  remedy: [label: string, query: (problem: Problem) => Query];
  /** What mends many at once. */
  elsewhere?: [label: string, href: string];
}

const relink = (): Query => ({ correct: 'successor' });

/** The gravest first. */
const KINDS: Record<ProblemKind, Kind> = {
  collision: {
    title: 'Two parts, one number',
    why: 'Such a number gets no answer and no stock, and neither does any that leads to it.',
    remedy: ['Say which is meant', () => ({ correct: 'brand' })],
    elsewhere: ['Import one source with a prefix', '/import'],
  },
  loop: {
    title: 'Loop',
    why: 'Nothing says which of these parts is the newest, so an outdated one may be ordered.',
    remedy: ['Correct the link', relink],
  },
  disagreement: {
    title: 'Sources disagree',
    why: 'Among sources of equal rank the newest feed counts, so the replacement can change overnight.',
    remedy: ['Choose the successor', relink],
    elsewhere: ['Rank the sources', '/sources'],
  },
  hub: {
    title: 'Replaces very many',
    why: 'A placeholder may have been read as a number. Every one of those parts would then be answered with it.',
    remedy: ['See what it replaces', () => ({})],
    elsewhere: ['Undo the feed that brought it', '/feeds'],
  },
  'mixed-kinds': {
    title: 'Mixed kinds of link',
    why: 'If a part of the kit is marked as an alternative, it is offered alone in place of the whole.',
    remedy: ['Correct the links', relink],
  },
  'missing-successor': {
    title: 'Successor not carried',
    why: 'No source lists the new number, so it has no price or stock and cannot be ordered. It may be mistyped.',
    remedy: ['Correct the link', relink],
    elsewhere: ['Import a list that has it', '/import'],
  },
  'dead-end': {
    title: 'No replacement',
    why: 'Once its stock is gone, a customer who asks for the part is offered nothing.',
    remedy: ['Name a replacement', relink],
  },
  punctuation: {
    title: 'One part, two numbers?',
    why: 'An order for one spelling misses the stock of the other, so you may buy what is on the shelf.',
    remedy: ['Join them', ({ related }) => ({ correct: 'successor', value: related[0], link: 'two-way' })],
  },
};

const GRAVEST_FIRST = Object.keys(KINDS) as ProblemKind[];

export function Problems({ parameters: { kind }, mayWrite }: ViewProps): JSX.Element {
  const offset = offsetIn('offset');
  const asked = GRAVEST_FIRST.find((one) => one === kind);
  const request = useRequest(
    (signal) => get<ProblemPage>('/api/problems', { kind: asked, offset, limit: PAGE }, signal),
    [asked, offset],
  );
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
            <a key={of} href={urlOf('/problems', { kind: of })} aria-current={of === asked}>
              {label} <span class="count">{formatNumber(count)}</span>
            </a>
          );
          const count = asked ? (counts[asked] ?? 0) : total;
          return (
            <>
              <nav class="tabs" aria-label="Kinds of problem">
                {tab('All', total)}
                {GRAVEST_FIRST.map((of) => counts[of] && tab(KINDS[of].title, counts[of], of))}
              </nav>
              {problems.length === 0 && <Empty title="None is left here" />}
              {GRAVEST_FIRST.map((of) => (
                <OfKind
                  key={of}
                  kind={KINDS[of]}
                  problems={problems.filter((problem) => problem.kind === of)}
                  mayWrite={mayWrite}
                />
              ))}
              <OffsetPager label="problems" name="offset" offset={offset} size={PAGE} count={count} />
            </>
          );
        }}
      </Loaded>
    </div>
  );
}

const COLUMNS: Column<Problem>[] = [
  { title: 'Part', cell: ({ sku }) => <PartLink sku={sku} /> },
  { title: 'Problem', cell: ({ message }) => `${message}.` },
];

interface KindProps {
  kind: Kind;
  problems: Problem[];
  mayWrite: boolean;
}

function OfKind({ kind, problems, mayWrite }: KindProps): JSX.Element | null {
  if (problems.length === 0) return null;
  const { title, why, elsewhere } = kind;
  const [label, queryFor] = kind.remedy;
  const remedy: Column<Problem> = {
    title: 'Remedy',
    cell: (problem) => <a href={urlOf('/part', { sku: problem.sku, ...queryFor(problem) })}>{label}</a>,
  };
  return (
    <section class="card stack problems">
      <div>
        <h2>{title}</h2>
        <p class="quiet">
          {why} {mayWrite && elsewhere && <a href={elsewhere[1]}>{elsewhere[0]}</a>}
        </p>
      </div>
      <Table isProse label={title} rows={problems} columns={mayWrite ? [...COLUMNS, remedy] : COLUMNS} />
    </section>
  );
}
