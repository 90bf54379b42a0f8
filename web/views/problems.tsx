import type { JSX } from 'preact';
import {
  type CorrectionReport,
  call,
  get,
  type Problem,
  type ProblemKind,
  type ProblemPage,
  type StatedLink,
} from '../api.ts';
import { ConfirmButton } from '../components/confirm.tsx';
import { describeChanges, Warnings } from '../components/correction-outcome.tsx';
import { OffsetPager, offsetIn } from '../components/pager.tsx';
import { PartLink } from '../components/parts.tsx';
import { Empty, Loaded } from '../components/states.tsx';
import { type Column, Table } from '../components/table.tsx';
import { formatNumber, listOf } from '../format.ts';
import { type Query, urlOf } from '../location.ts';
import { may, type Route } from '../me.ts';
import { useRequest } from '../requests.ts';
import type { ViewProps } from './view.ts';

const PAGE = 100;

interface Kind {
  title: string;
  why: string;
  /** What to do on the part's own page, and the parameters that open it there. */
  remedy: [label: string, query: (problem: Problem) => Query];
  /** What mends many at once. */
  elsewhere?: [label: string, href: string, route: Route];
}

const relink = (): Query => ({ correct: 'successor' });

const KINDS: Record<ProblemKind, Kind> = {
  collision: {
    title: 'Two parts, one number',
    why: 'Such a number gets no answer and no stock, and neither does any that leads to it.',
    remedy: ['Say which is meant', () => ({ correct: 'brand' })],
    elsewhere: ['Import one source with a prefix', '/import', 'POST /api/imports'],
  },
  loop: {
    title: 'Loop',
    why: 'Nothing says which of these parts is the newest, so an outdated one may be ordered.',
    remedy: ['Correct the link', relink],
  },
  disagreement: {
    title: 'Sources disagree',
    why: 'Among sources of equal rank the newest feed counts, so the replacement can change overnight.',
    remedy: ['Name another', relink],
    elsewhere: ['Rank the sources', '/sources', 'PUT /api/sources/:name'],
  },
  hub: {
    title: 'Replaces very many',
    why: 'A placeholder may have been read as a number. Every one of those parts would then be answered with it.',
    remedy: ['See what it replaces', () => ({})],
    elsewhere: ['Undo the feed that brought it', '/feeds', 'POST /api/feeds/:feed/undo'],
  },
  'mixed-kinds': {
    title: 'Mixed kinds of link',
    why: 'If a part of the kit is marked as an alternative, it is offered alone in place of the whole.',
    remedy: ['Correct the links', relink],
  },
  'missing-successor': {
    title: 'Successor not listed',
    why: 'No source lists the new number, so it has no price or stock and cannot be ordered. It may be mistyped.',
    remedy: ['Correct the link', relink],
    elsewhere: ['Import a list that has it', '/import', 'POST /api/imports'],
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

export function Problems({ parameters: { kind } }: ViewProps): JSX.Element {
  const offset = offsetIn('offset');
  const asked = (Object.keys(KINDS) as ProblemKind[]).find((one) => one === kind);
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
          // The server gives the gravest kind first.
          const kinds = Object.keys(counts) as ProblemKind[];
          const count = asked ? (counts[asked] ?? 0) : total;
          return (
            <>
              <nav class="tabs" aria-label="Kinds of problem">
                {tab('All', total)}
                {kinds.map((of) => tab(KINDS[of].title, counts[of] ?? 0, of))}
              </nav>
              {problems.length === 0 && <Empty title="None is left here" />}
              {kinds.map((of) => (
                <OfKind
                  key={of}
                  kind={KINDS[of]}
                  problems={problems.filter((problem) => problem.kind === of)}
                  onSettled={request.reload}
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
  onSettled(): void;
}

function OfKind({ kind, problems, onSettled }: KindProps): JSX.Element | null {
  if (problems.length === 0) return null;
  const { title, why, elsewhere } = kind;
  const [label, queryFor] = kind.remedy;
  const remedy: Column<Problem> = {
    title: 'Remedy',
    cell: (problem) => (
      <div key={problem.sku} class="row">
        {remediesFor(problem).map((one) => (
          <Settle key={one.why} sku={problem.sku} {...one} onSettled={onSettled} />
        ))}
        <a href={urlOf('/part', { sku: problem.sku, ...queryFor(problem) })}>{label}</a>
      </div>
    ),
  };
  return (
    <section class="card stack problems">
      <div>
        <h2>{title}</h2>
        <p class="quiet">
          {why} {elsewhere && may(elsewhere[2]) && <a href={elsewhere[1]}>{elsewhere[0]}</a>}
        </p>
      </div>
      <Table
        isProse
        label={title}
        rows={problems}
        columns={may('POST /api/corrections') ? [...COLUMNS, remedy] : COLUMNS}
      />
    </section>
  );
}

/** A correction of the successors that settles a problem. */
interface Remedy {
  label: string;
  links: StatedLink[];
  why: string;
}

function remediesFor({ kind, choices = [] }: Problem): Remedy[] {
  if (kind === 'dead-end') return [{ label: 'It has none', links: [], why: 'Confirmed: it has no replacement' }];
  return choices.map(({ source, links }) => {
    const numbers = links.map(({ successor, link_quantity: count }) =>
      count > 1 ? `${count} × ${successor}` : successor,
    );
    const said = listOf(numbers, links[0]?.link_kind) || 'None';
    return { label: `${said}, as ${source} says`, links, why: `Settled as ${source} said` };
  });
}

function Settle({ sku, label, links, why, onSettled }: Remedy & { sku: string; onSettled(): void }): JSX.Element {
  const correct = (dryRun: boolean): Promise<CorrectionReport> =>
    call('POST', '/api/corrections', { body: { sku, links, why, dryRun } });
  return (
    <ConfirmButton
      label={label}
      title={`What replaces ${sku}? ${label}`}
      yes="Save the correction"
      rehearse={() => correct(true)}
      act={() => correct(false).then(onSettled)}
    >
      {(report) => (
        <>
          <p>
            {sku}: {describeChanges(report)}.
          </p>
          <Warnings {...report} />
          <p class="quiet">A correction overrules every source, and outlasts their feeds, until it is released.</p>
        </>
      )}
    </ConfirmButton>
  );
}
