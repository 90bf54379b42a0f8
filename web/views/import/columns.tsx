import type { JSX } from 'preact';
import type { FileReading } from '../../api.ts';
import { Table } from '../../components/table.tsx';
import { type Choices, USES } from './choices.ts';

interface Props {
  /** Missing where the file could not be read at all. */
  reading: FileReading | undefined;
  choices: Choices;
  onUse(column: string, use: string): void;
}

export function Columns({ reading, choices, onUse }: Props): JSX.Element {
  const corrections = new Map(choices.corrections);
  const columns =
    reading?.columns.filter(({ column }) => column !== '') ??
    choices.corrections.map(([column, field]) => ({ column, field }));
  const useOf = ({ column, field }: FileReading['columns'][number]): JSX.Element | string =>
    field in USES && reading?.format !== 'bmecat' ? (
      <select
        aria-label={`Read ${column} as`}
        value={corrections.get(column) ?? field}
        onChange={(event) => onUse(column, event.currentTarget.value)}
      >
        <UseOptions />
      </select>
    ) : (
      field
    );
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>Columns</h2>
        <span class="quiet">{[reading?.format.toUpperCase(), reading?.encoding].filter(Boolean).join(', ')}</span>
      </div>
      {columns.length > 0 && (
        <Table
          label="Columns"
          rows={columns}
          columns={[
            { title: 'In the file', cell: ({ column }) => column },
            { title: 'Read as', cell: useOf },
          ]}
        />
      )}
      {!reading && <NamedColumn onUse={onUse} />}
    </section>
  );
}

function NamedColumn({ onUse }: Pick<Props, 'onUse'>): JSX.Element {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    onUse(`${form.get('column')}`.trim(), `${form.get('use')}`);
  }
  return (
    <form class="stack" onSubmit={submit}>
      <p class="quiet">If the message below asks about a column, say here what it holds.</p>
      <div class="fields">
        <label class="field">
          Column
          <input name="column" required />
        </label>
        <label class="field">
          Read as
          <select name="use">
            <UseOptions />
          </select>
        </label>
      </div>
      <div class="row">
        <button type="submit">Read it so</button>
      </div>
    </form>
  );
}

function UseOptions(): JSX.Element {
  return (
    <>
      {Object.entries(USES).map(([use, label]) => (
        <option key={use} value={use}>
          {label}
        </option>
      ))}
    </>
  );
}
