import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Details, FamilyMember } from '../../api.ts';
import { Paged } from '../../components/pager.tsx';
import { PartLink, PartName, Words } from '../../components/parts.tsx';
import { Stock } from '../../components/stock.tsx';
import { type Column, filledColumns, Table } from '../../components/table.tsx';
import { countOf, formatStock, joined, type Phrase, times } from '../../format.ts';
import { FamilyGraph } from './family-graph.tsx';
import { type FamilyLayout, layOut } from './family-layout.ts';
import { useWidth } from './use-width.ts';

export function Family({ details }: { details: Details }): JSX.Element {
  const { members } = details.family;
  const [frame, width] = useWidth();
  const layout = useMemo(() => (width > 0 ? layOut(details, width) : undefined), [details, width]);
  const drawn = new Set([details.sku, ...(layout?.boxes.flatMap((box) => ('sku' in box ? box.sku : [])) ?? [])]);
  return (
    <section class="card" aria-label="Family">
      <div class="stack" ref={frame}>
        <h2>Family</h2>
        {!layout && <p class="loading" />}
        {layout?.boxes.length === 0 && <p class="quiet">No link counts on this day.</p>}
        {layout && layout.boxes.length > 0 && <FamilyGraph layout={layout} asked={details.sku} />}
        {layout && <StillToCome details={details} layout={layout} />}
        {layout && <Others details={details} members={members.filter(({ sku }) => !drawn.has(sku))} />}
      </div>
    </section>
  );
}

/** The coming changes of the answer that the drawing has no room for. */
function StillToCome({ details, layout }: { details: Details; layout: FamilyLayout }): JSX.Element | null {
  const answering = new Set([details.sku, ...details.via, ...details.current]);
  const changes = details.family.upcoming
    .filter((link) => answering.has(link.old) && !layout.arrows.some((arrow) => arrow.link === link))
    .map((link): Phrase => [{ sku: link.old }, ' → ', ...times(link.quantity, link.new), ` from ${link.from}`]);
  return changes.length === 0 ? null : (
    <p>
      Still to come: <Words phrase={joined(changes, 'and').flat()} />.
    </p>
  );
}

/** Those on the way to the replacement come first. */
function Others({ details, members }: { details: Details; members: FamilyMember[] }): JSX.Element | null {
  if (members.length === 0) return null;
  const { family, current, via } = details;
  const ahead = new Set([...via, ...current]);
  const rows = members.toSorted((a, b) => Number(ahead.has(b.sku)) - Number(ahead.has(a.sku)));
  function successorsOf({ sku }: FamilyMember): JSX.Element | false {
    const successors = family.links.filter(({ old }) => old === sku).map((link) => ({ sku: link.new }));
    return successors.length > 0 && <Words phrase={joined(successors)} />;
  }
  const columns: Column<FamilyMember>[] = [
    { title: 'Number', cell: ({ sku }) => <PartLink sku={sku} /> },
    { title: 'Name', cell: (member) => <PartName {...member} /> },
    { title: 'Stock', cell: ({ stock }) => formatStock(stock) && <Stock stock={stock} /> },
    { title: 'Replaced by', cell: successorsOf },
  ];
  return (
    <>
      <h3 class="about">
        {countOf(rows.length, 'more member')}
        {family.isPartial && <span class="quiet">, the nearest of a larger family</span>}
      </h3>
      <Paged label="members" name="members" size={10} rows={rows}>
        {(page) => <Table label="More members" rows={page} columns={filledColumns(columns, page)} />}
      </Paged>
    </>
  );
}
