import type { JSX } from 'preact';
import type { ReadingOptions, Rejection } from '../../api.ts';
import { Select } from '../../components/select.tsx';
import { Failure } from '../../components/states.tsx';
import { TextField } from '../../components/text-field.tsx';
import { unknownWordIn } from '../../format.ts';
import { FIELD_LABELS, nameOfUse } from '../../option-names.ts';

const MOST_ASKED = 12;

const OF_PARTS = ['successor', 'predecessor', 'chain'];

interface Props {
  rejections: Rejection[];
  reading: ReadingOptions;
  onReading(reading: ReadingOptions): void;
  error: string | undefined;
}

/** The words that rows were rejected for, and those that are explained already. */
export function OwnWords({ rejections, reading, onReading, error }: Props): JSX.Element | null {
  const meanings = reading.value ?? {};
  const unknown = rejections
    .flatMap(({ cause }) => unknownWordIn(cause) ?? [])
    .map(({ field, text }) => `${field}:${text}`);
  // Letter case does not count in a word.
  const words = new Map(
    [...new Set(unknown)]
      .slice(0, MOST_ASKED)
      .concat(Object.keys(meanings))
      .map((word) => [word.toLowerCase(), word]),
  );
  if (words.size === 0 && error === undefined) return null;
  function explain(word: string, meaning: string | undefined): void {
    const { [word]: _, ...others } = meanings;
    onReading({ ...reading, value: meaning === undefined ? others : { ...others, [word]: meaning } });
  }
  return (
    <section class="card stack" aria-label={FIELD_LABELS.value}>
      <div>
        <h2>{FIELD_LABELS.value}</h2>
        <p class="quiet">Rows with these are rejected until you say what they mean.</p>
      </div>
      {error !== undefined && <Failure message={error} />}
      <div class="own-words">
        {[...words.keys()].sort().map((key) => {
          const word = words.get(key) as string;
          return (
            <Word key={key} word={word} meaning={meanings[word]} onMeaning={(meaning) => explain(word, meaning)} />
          );
        })}
      </div>
    </section>
  );
}

interface WordProps {
  /** As `field:text`. */
  word: string;
  /** Blank where the word says nothing, and missing where it is not explained. */
  meaning: string | undefined;
  onMeaning(meaning: string | undefined): void;
}

function Word({ word, meaning, onMeaning }: WordProps): JSX.Element {
  const [field = '', ...text] = word.split(':');
  const quoted = `“${text.join(':')}”`;
  const control = {
    label: `${nameOfUse(field).replace(/ \(.*/, '')} ${quoted} means`,
    value: meaning,
    onValue: (value: string) => onMeaning(value || undefined),
  };
  const isBlank = meaning === '';
  return (
    <div>
      {field === 'status' ? (
        <Select
          choices={[
            ['', isBlank ? 'Nothing' : 'Choose…'],
            ['active', 'Active'],
            ['discontinued', 'Discontinued'],
          ]}
          {...control}
        />
      ) : (
        <TextField
          placeholder={isBlank ? 'Nothing' : OF_PARTS.includes(field) ? 'A part number' : 'A number'}
          {...control}
        />
      )}
      <label class="tick">
        <input
          type="checkbox"
          aria-label={`Read it as a blank: ${quoted}`}
          checked={isBlank}
          onChange={({ currentTarget }) => onMeaning(currentTarget.checked ? '' : undefined)}
        />
        Read it as a blank
      </label>
    </div>
  );
}
