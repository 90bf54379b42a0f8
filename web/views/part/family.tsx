import type { JSX, TargetedEvent } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Details, FamilyMember } from '../../api.ts';
import { Field } from '../../components/field.tsx';
import { Paged } from '../../components/pager.tsx';
import { PartLink, PartName, Words } from '../../components/parts.tsx';
import { type Column, filledColumns, Table } from '../../components/table.tsx';
import { countOf, formatStock, joined, type Phrase, times } from '../../format.ts';
import { refine } from '../../location.ts';
import { FamilyGraph } from './family-graph.tsx';
import { type FamilyLayout, layOut } from './family-layout.ts';

export const NO_DAY = 'Give a whole date from 1970 on, or none for today.';

export function Family({ details, at }: { details: Details; at: string | undefined }): JSX.Element {
  const { links, upcoming, members } = details.family;
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(frame.current?.clientWidth ?? 0));
    observer.observe(frame.current as Element);
    setWidth(frame.current?.clientWidth ?? 0);
    return () => observer.disconnect();
  }, []);
  const layout = useMemo(() => (width > 0 ? layOut(details, width) : undefined), [details, width]);
  const drawn = new Set([details.sku, ...(layout?.boxes.flatMap((box) => ('sku' in box ? box.sku : [])) ?? [])]);
  const isDated =
    [...links, ...upcoming].some(({ from, until }) => from ?? until) ||
    details.product?.links.some(({ link_until }) => link_until);
  return (
    <section class="card" aria-label="Family">
      <div class="stack" ref={frame}>
        <div class="row spread">
          <h2>Family</h2>
          {(at || isDated) && <DayField at={at} />}
        </div>
        {!layout && <p class="loading" />}
        {layout?.boxes.length === 0 && <p class="quiet">No link counts on this day.</p>}
        {layout && layout.boxes.length > 0 && <FamilyGraph layout={layout} asked={details.sku} at={at} />}
        {layout && <StillToCome details={details} layout={layout} />}
        {layout && <Others details={details} members={members.filter(({ sku }) => !drawn.has(sku))} />}
      </div>
    </section>
  );
}

/** A date passes through others while it is typed, such as the year 2. Those are waited out. */
export function DayField({ at, error }: { at: string | undefined; error?: string }): JSX.Element {
  const [isUnfinished, setUnfinished] = useState(false);
  function take({ currentTarget: field, type }: TargetedEvent<HTMLInputElement>): void {
    setUnfinished(!field.validity.valid && type !== 'input');
    if (field.validity.valid && field.value !== (at ?? '')) refine({ at: field.value }, { replace: true });
  }
  return (
    <div class="inline">
      <Field label="Show the links on" error={isUnfinished ? NO_DAY : error}>
        {(wiring) => (
          <input
            {...wiring}
            type="date"
            min="1970-01-01"
            max="9999-12-31"
            defaultValue={at}
            onInput={take}
            onBlur={take}
          />
        )}
      </Field>
    </div>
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
    { title: 'Stock', cell: ({ stock }) => formatStock(stock) },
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
