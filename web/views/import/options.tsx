import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { get, type ReadingOptions, type Source } from '../../api.ts';
import { Select } from '../../components/select.tsx';
import { TextField } from '../../components/text-field.tsx';
import { listOf } from '../../format.ts';
import { CHOICES, FIELD_LABELS } from '../../option-names.ts';
import { useRequest } from '../../requests.ts';
import { ReadingList } from '../feeds/reading-list.tsx';
import { type Choices, withSource } from './choices.ts';
import type { Trial } from './trial.ts';

/** The reading options that have a field each, with what a blank text field says. */
const READING = {
  decimal: '',
  dateOrder: '',
  priceFrom: 'YYYY-MM-DD',
  vat: 'None',
  priceIs: '',
  discountAs: '',
  prefix: 'None',
  prefixFrom: '',
  warehouse: 'default',
  warehouseFrom: '',
  chainOrder: '',
  sheet: 'Detect',
  columns: 'sku,name,price',
  encoding: 'Detect',
  format: '',
} satisfies Partial<Record<keyof ReadingOptions, string>>;
const READING_NAMES = Object.keys(READING) as (keyof typeof READING)[];

export const OPTIONS_WITH_FIELDS = ['source', 'asOf', 'full', ...READING_NAMES];

const MOST_OFFERED = 8;

interface Props {
  trial: Trial;
  choices: Choices;
  onChoices(choices: Choices): void;
  reading: ReadingOptions;
  onReading(reading: ReadingOptions): void;
  errorAt(option: string): string | undefined;
}

export function Options(props: Props): JSX.Element {
  const { trial, choices, onChoices, errorAt } = props;
  const bound = (name: 'asOf' | 'full') => ({
    label: FIELD_LABELS[name] ?? name,
    value: choices[name],
    error: errorAt(name),
    onValue: (value: string) => onChoices({ ...choices, [name]: value }),
  });
  return (
    <section class="card stack" aria-label="Feed">
      <h2>Feed</h2>
      <SourceField {...props} />
      {trial.preview?.isRejects ? (
        <div class="stack inset">
          <p>These are rejected rows. They are read as their feed was, and drop nothing.</p>
          <ReadingList options={trial.preview.options} />
        </div>
      ) : (
        <>
          <label class="tick">
            <input
              type="checkbox"
              checked={choices.remembers}
              onChange={(event) => onChoices({ ...choices, remembers: event.currentTarget.checked })}
            />
            Remember how its files are read
          </label>
          <Select
            choices={[
              ['', 'Delta, unless the file says otherwise'],
              ['true', 'Full: what it does not list is dropped'],
            ]}
            {...bound('full')}
          />
        </>
      )}
      <TextField type="date" {...bound('asOf')} />
      <CellOptions {...props} />
    </section>
  );
}

function SourceField({ trial, choices, onChoices, errorAt }: Props): JSX.Element {
  const known = useRequest((signal) => get<{ sources: Source[] }>('/api/sources', {}, signal), []).data?.sources ?? [];
  const choose = (source: string): void => onChoices(withSource(choices, source));
  const header = new Set(trial.columns.map(({ column }) => column.toLowerCase()));
  const isFit = (columns: string[]): boolean =>
    columns.length > 0 && columns.every((column) => column === '' || header.has(column.toLowerCase()));
  const fitting = known.filter(({ savedOptions }) => savedOptions.some(({ columns }) => isFit(columns)));
  const latest = known.toSorted((a, b) => (b.lastFeed?.feed ?? 0) - (a.lastFeed?.feed ?? 0));
  const offered = [...new Set([...fitting, ...latest])].slice(0, MOST_OFFERED);
  const taken = trial.report?.source;
  return (
    <>
      <TextField
        label="Source"
        placeholder={taken && taken !== 'default' && !trial.source ? taken : 'Who sent it'}
        list="known-sources"
        value={choices.source}
        error={errorAt('source')}
        onValue={choose}
      />
      <datalist id="known-sources">
        {known.map(({ source }) => (
          <option key={source} value={source} />
        ))}
      </datalist>
      <div class="row known-sources">
        {offered.map(({ source }) => (
          <button
            key={source}
            type="button"
            aria-pressed={source.toLowerCase() === choices.source?.toLowerCase()}
            onClick={() => choose(source)}
          >
            {source}
          </button>
        ))}
      </div>
      {!choices.source && fitting.length > 0 && !trial.preview?.usesSaved && (
        <p class="notice warn">
          These columns are known from{' '}
          {listOf(
            fitting.map(({ source }) => source),
            'and',
          )}
          . Choose the source to have them read as before.
        </p>
      )}
    </>
  );
}

function CellOptions({ trial, reading, onReading, errorAt }: Props): JSX.Element {
  const details = useRef<HTMLDetailsElement>(null);
  const { rejections = [], guard } = trial.report ?? {};
  const asked = [trial.error, ...rejections, ...(guard?.reasons ?? [])].map((one) => one?.option);
  // The fields unfold when one of them has a value, or a message asks for it.
  const matters = READING_NAMES.filter((name) => reading[name] !== undefined || asked.includes(name)).join();
  useEffect(() => {
    if (matters !== '' && details.current) details.current.open = true;
  }, [matters]);
  return (
    <details ref={details}>
      <summary>How cells are read</summary>
      <div class="fields">
        {READING_NAMES.map((name) => {
          const field = {
            label: FIELD_LABELS[name] ?? name,
            value: reading[name]?.toString(),
            error: errorAt(name),
            onValue: (text: string) =>
              onReading({ ...reading, [name]: text === '' ? undefined : name === 'columns' ? text.split(',') : text }),
          };
          const choices = CHOICES[name];
          return choices ? (
            <Select key={name} choices={Object.entries(choices)} {...field} />
          ) : (
            <TextField key={name} placeholder={READING[name]} {...field} />
          );
        })}
      </div>
    </details>
  );
}
