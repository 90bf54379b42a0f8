import type { JSX } from 'preact';
import type { Details, StatedLink } from '../../api.ts';
import { Field } from '../../components/field.tsx';
import { Select } from '../../components/select.tsx';

/** A link as the form holds it, with its quantity as typed. */
export type LinkRow = Omit<StatedLink, 'link_quantity'> & { link_quantity: string };

export const BLANK_ROW: LinkRow = {
  successor: '',
  link_quantity: '1',
  link_kind: 'or',
  link_from: null,
  link_until: null,
  link_two_way: false,
};

/** A correction replaces all of a part's links, so the rows begin with all that count now or will. */
export function rowsOf({ sku, family }: Details): LinkRow[] {
  const links = [...family.links, ...family.upcoming].filter(({ old }) => old === sku);
  const rows = links.map((link) => ({
    successor: link.new,
    link_quantity: String(link.quantity),
    link_kind: link.kind,
    link_from: link.from,
    link_until: link.until,
    link_two_way: link.twoWay,
  }));
  return rows.length > 0 ? rows : [BLANK_ROW];
}

interface RowsProps {
  rows: LinkRow[];
  error: string | undefined;
  onRows(rows: LinkRow[]): void;
}

export function SuccessorRows({ rows, error, onRows }: RowsProps): JSX.Element {
  const kinds = new Set(rows.map(({ link_kind }) => link_kind));
  const kind = kinds.size === 1 ? rows[0]?.link_kind : undefined;
  return (
    <>
      {rows.map((row, at) => {
        const change = (changes: Partial<LinkRow>): void => onRows(rows.with(at, { ...row, ...changes }));
        const days = [row.link_from && `from ${row.link_from}`, row.link_until && `until ${row.link_until}`];
        return (
          <fieldset key={at} class="successor" aria-label={`Successor ${at + 1}`}>
            <Field label="Replaced by" hint={days.filter(Boolean).join(' ') || undefined}>
              {(wiring) => (
                <input
                  {...wiring}
                  autocomplete="off"
                  value={row.successor}
                  onInput={(event) => change({ successor: event.currentTarget.value })}
                />
              )}
            </Field>
            <Field label="Pieces">
              {(wiring) => (
                <input
                  {...wiring}
                  type="number"
                  required
                  min={1}
                  value={row.link_quantity}
                  onInput={(event) => change({ link_quantity: event.currentTarget.value })}
                />
              )}
            </Field>
            <label class="tick">
              <input
                type="checkbox"
                checked={row.link_two_way}
                onChange={(event) => change({ link_two_way: event.currentTarget.checked })}
              />
              Two-way
            </label>
            <button type="button" class="small" onClick={() => onRows(rows.toSpliced(at, 1))}>
              Remove
            </button>
          </fieldset>
        );
      })}
      <p class="quiet">
        {rows.length === 0 ? 'Nothing replaces this part.' : 'Two-way: either part can fill an order for the other.'}
      </p>
      {error && (
        <p class="field-error" role="alert">
          {error}
        </p>
      )}
      <div class="row inline">
        <button type="button" onClick={() => onRows([...rows, { ...BLANK_ROW, link_kind: kind ?? 'or' }])}>
          Add a successor
        </button>
        {rows.length > 1 && (
          <Select
            label="Needed"
            value={kind}
            choices={[
              ['or', 'Any one of them'],
              ['and', 'All of them, as a kit'],
            ]}
            onValue={(chosen) => onRows(rows.map((row) => ({ ...row, link_kind: chosen as LinkRow['link_kind'] })))}
          />
        )}
      </div>
    </>
  );
}
