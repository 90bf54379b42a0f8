import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ColumnSample, ReadingOptions } from '../../api.ts';
import { Failure } from '../../components/states.tsx';
import { TextField } from '../../components/text-field.tsx';
import { countOf } from '../../format.ts';
import { USES } from '../../option-names.ts';
import { usesIn, withUse } from './choices.ts';
import type { Trial } from './trial.ts';

/** Past these, columns that are only kept or left out are folded away. */
const ALWAYS_SHOWN = 20;
const STOCK = 'stock:';

interface Props {
  trial: Trial;
  reading: ReadingOptions;
  onReading(reading: ReadingOptions): void;
  error: string | undefined;
}

export function Columns({ trial: { columns, preview }, reading, onReading, error }: Props): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const files = preview?.files ?? [];
  const found = new Map(files.toReversed().flatMap((file) => file.columns.map(({ column, field }) => [column, field])));
  const chosen = usesIn(
    reading,
    columns.map(({ column }) => column),
  );
  const uses = new Map(columns.map(({ column }) => [column, chosen.get(column) ?? found.get(column) ?? '']));
  const matters = (column: string): boolean =>
    chosen.has(column) || !['', 'attribute', 'ignored'].includes(uses.get(column) ?? '');
  const shown = columns.filter(({ column }, at) => showsAll || at < ALWAYS_SHOWN || matters(column));
  const formats = new Set(
    files.map(({ format, encoding }) => [format.toUpperCase(), encoding ?? []].flat().join(', ')),
  );
  return (
    <section class="card stack" aria-label="Columns">
      <div class="row spread">
        <h2>Columns</h2>
        <span class="quiet">{[...formats].join('; ')}</span>
      </div>
      {error !== undefined && <Failure message={error} />}
      <ul class="plain column-list">
        {shown.map(({ column, values }) => (
          <Column
            key={column}
            {...{ column, values }}
            use={uses.get(column) ?? ''}
            chosen={chosen.get(column)}
            found={found.get(column)}
            onUse={(use) => onReading(withUse(reading, uses, column, use))}
          />
        ))}
      </ul>
      <div class="row">
        {shown.length < columns.length && (
          <button type="button" onClick={() => setShowsAll(true)}>
            Show {countOf(columns.length - shown.length, 'more column')}
          </button>
        )}
        {chosen.size > 0 && (
          <button
            type="button"
            class="as-link"
            onClick={() => onReading({ ...reading, map: {}, ignore: [], attributes: [] })}
          >
            Go by the headers again
          </button>
        )}
      </div>
    </section>
  );
}

interface ColumnProps extends ColumnSample {
  use: string;
  /** What the person said, and what the dry run made of it. */
  chosen: string | undefined;
  found: string | undefined;
  onUse(use: string): void;
}

function Column({ column, values, use, chosen, found, onUse }: ColumnProps): JSX.Element {
  const isStock = use.startsWith(STOCK);
  const choice = isStock ? STOCK : use;
  return (
    <li>
      <div>
        <strong>{column}</strong>
        <div class="samples">
          {values.length === 0 ? 'blank in the first rows' : values.map((value, at) => <span key={at}>{value}</span>)}
        </div>
      </div>
      <div class="stack">
        <select
          aria-label={`Read ${column} as`}
          class={['', 'attribute', 'ignored'].includes(use) ? 'quiet' : undefined}
          value={choice}
          onChange={({ currentTarget: { value } }) => onUse(value === STOCK ? STOCK + column : value)}
        >
          {!Object.hasOwn(USES, choice) && <option value={choice}>{choice || 'Go by its header'}</option>}
          {Object.entries(USES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        {isStock && (
          <TextField
            label={`Warehouse of ${column}`}
            value={use.slice(STOCK.length)}
            onValue={(name) => onUse(STOCK + (name || column))}
          />
        )}
        {chosen === 'warehouse' && found === 'ignored' && <p class="quiet">It counts only beside a stock quantity.</p>}
      </div>
    </li>
  );
}
