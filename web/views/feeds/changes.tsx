import type { JSX } from 'preact';
import { type Change, type ChangePage, download, type FieldChange, get, type SampleChange } from '../../api.ts';
import { OffsetPager, offsetIn, turnInPlace } from '../../components/pager.tsx';
import { PartLink } from '../../components/parts.tsx';
import { ActionButton, Loaded } from '../../components/states.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { TextField } from '../../components/text-field.tsx';
import { countOf, formatField, formatNumber, formatValue, nameOfChange } from '../../format.ts';
import { currentParameters, refine } from '../../location.ts';
import { useRequest } from '../../requests.ts';

const PAGE = 50;

interface ChangedPart {
  sku: string;
  kind?: SampleChange['kind'];
  fields: FieldChange[];
}

/** Parts that do not exist yet get no link. */
export function ChangeTable({ parts, hasLinks }: { parts: ChangedPart[]; hasLinks?: boolean }): JSX.Element {
  const columns: Column<ChangedPart>[] = [
    { title: 'Part', cell: ({ sku }) => (hasLinks ? <PartLink sku={sku} /> : <span class="sku">{sku}</span>) },
    { title: 'Change', cell: (part) => <Fields {...part} /> },
  ];
  return (
    <div class="changed-parts">
      <Table label="Changes" rows={parts} columns={columns} />
    </div>
  );
}

function Fields({ kind, fields }: ChangedPart): JSX.Element {
  return (
    <div class="row">
      {kind && <span class={`badge ${kind}`}>{nameOfChange(kind)}</span>}
      {(kind === 'removed' ? [] : fields).map(({ field, from, to }) => (
        <span key={field}>
          <span class="quiet">{formatField(field)}</span> {from !== null && `${formatValue(field, from)} → `}
          {formatValue(field, to)}
        </span>
      ))}
    </div>
  );
}

/** What an undo or a removal would do. */
export function Effect({
  removed,
  updated,
  changes,
}: {
  removed: number;
  updated: number;
  changes: SampleChange[];
}): JSX.Element {
  if (removed + updated === 0) return <p>No product would change.</p>;
  return (
    <>
      <p>
        <strong>
          {countOf(removed, 'product')} would be removed, and {formatNumber(updated)} updated
        </strong>
        {changes.length < removed + updated ? ', such as:' : ':'}
      </p>
      <ChangeTable parts={changes} />
    </>
  );
}

export function FeedChanges({ feed, isHeld }: { feed: number; isHeld: boolean }): JSX.Element {
  const offset = offsetIn('offset');
  const { match } = currentParameters();
  const path = `/api/feeds/${feed}/changes`;
  const request = useRequest(
    (signal) => get<ChangePage>(path, { match, offset, limit: PAGE }, signal),
    [feed, isHeld, match, offset],
  );
  // Counting reads all of a large feed's changes, so the first of them do not wait for it.
  const counting = useRequest(
    (signal) => get<ChangePage>(path, { match, count: true, limit: 1 }, signal),
    [feed, isHeld, match],
  );
  const total = counting.isLoading ? undefined : counting.data?.total;
  return (
    <section class="card stack paged">
      <h2>
        {isHeld ? 'What it would change' : 'What it changed'}
        {total !== undefined && `: ${countOf(total, 'value')}`}
      </h2>
      <div class="row spread inline">
        <TextField
          label="Only this part or field"
          placeholder="price"
          value={match}
          onValue={(text) => refine({ match: text, offset: null }, { replace: true })}
        />
        <ActionButton act={() => download('GET', path, { query: { match, format: 'csv' } })}>
          Download the changes
        </ActionButton>
      </div>
      <Loaded request={request}>
        {({ changes, more }) => (
          <>
            {changes.length === 0 ? (
              <p class="quiet">Nothing.</p>
            ) : (
              <ChangeTable parts={byPart(changes)} hasLinks={!isHeld} />
            )}
            <OffsetPager
              label="changes"
              name="offset"
              size={PAGE}
              offset={offset}
              more={more && total === undefined}
              count={total ?? offset + changes.length}
              onClick={turnInPlace}
            />
          </>
        )}
      </Loaded>
    </section>
  );
}

function byPart(changes: Change[]): ChangedPart[] {
  const skus = [...new Set(changes.map(({ sku }) => sku))];
  return skus.map((sku) => ({ sku, fields: changes.filter((change) => change.sku === sku) }));
}
