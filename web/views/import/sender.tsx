/** Whose feed it is, and whether it is all that this source lists. */
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Source } from '../../api.ts';
import { TextField } from '../../components/text-field.tsx';
import { listOf, withoutSheets } from '../../format.ts';
import { SENDS_NAMES } from '../../option-names.ts';
import { type Choices, withSource } from './choices.ts';
import type { Subject } from './subject.ts';
import type { Seen } from './trial.ts';

const MOST_OFFERED = 8;

interface Sending {
  /** Blank until it is known. */
  name: string;
  source: Source | undefined;
  /** Its folder in the inbox names the source, or the rejected rows do. */
  isFixed: boolean;
  /** Missing where the files say it themselves, or it has yet to be chosen. */
  kind: Choices['kind'];
  /** Nothing tells the kind, so the answer becomes what the source sends. */
  isAsked: boolean;
}

export function senderOf({ waiting }: Subject, sources: Source[], choices: Choices, { preview }: Seen): Sending {
  const fixed = waiting?.source ?? (preview?.isRejects ? preview.source : undefined);
  const name = fixed ?? (choices.source || preview?.source || '');
  const source = sources.find((one) => one.source.toLowerCase() === name.toLowerCase());
  const known = { name, source, isFixed: fixed !== undefined };
  if (preview?.full !== undefined) return { ...known, kind: undefined, isAsked: false };
  // The inbox asks where a source has sent both kinds, and then its last feed is no guide.
  const isInDoubt = waiting?.questions.some(({ about }) => about === 'sends');
  const usual = (isInDoubt ? source?.sends : source?.likelySends) ?? undefined;
  return { ...known, kind: choices.kind ?? usual, isAsked: usual === undefined };
}

interface Props {
  subject: Subject;
  sender: Sending;
  sources: Source[];
  seen: Seen;
  choices: Choices;
  onChoices(choices: Choices): void;
  error: string | undefined;
}

export function Sender(props: Props): JSX.Element {
  const {
    sender,
    seen: { preview },
  } = props;
  return (
    <section class="card pair sender" aria-label="Who sent it">
      {sender.isFixed ? <h2>From {sender.name}</h2> : <SourceField {...props} />}
      {preview?.full === undefined ? (
        <Kind {...props} />
      ) : (
        <p>
          {preview.isRejects
            ? 'These are rejected rows. They are read as their feed was, and drop nothing.'
            : `The file says what it is. ${SENDS_NAMES[preview.full ? 'full' : 'delta']}.`}
        </p>
      )}
    </section>
  );
}

function SourceField({ subject, sender, sources, seen, choices, onChoices, error }: Props): JSX.Element {
  const choose = (source: string): void => onChoices(withSource(choices, source));
  const header = new Set(seen.columns.map(({ column }) => column.toLowerCase()));
  const fits = ({ pins }: Source): boolean =>
    pins.some(({ tables: [first] }) =>
      first?.columns.every(({ column }) => column === '' || header.has(column.toLowerCase())),
    );
  const fitting = header.size === 0 || seen.preview?.source ? [] : sources.filter(fits);
  // Many suppliers have the same columns, so one is filled in only if its last files also had these names, but for a date.
  const undated = (names: string[] = []): string =>
    withoutSheets(names)
      .map((name) => name.toLowerCase().replace(/\d+/g, '0'))
      .sort()
      .join();
  const [recognised, rival] = fitting.filter(({ lastFeed }) => undated(lastFeed?.files) === undated(subject.names));
  useEffect(() => {
    if (recognised && !rival && choices.source === undefined) choose(recognised.source);
  }, [recognised, rival]);
  const latest = sources.toSorted((a, b) => (b.lastFeed?.feed ?? 0) - (a.lastFeed?.feed ?? 0));
  const offered = [...new Set([...fitting, ...latest])]
    .filter(({ source }) => source !== 'default')
    .slice(0, MOST_OFFERED);
  return (
    <div class="stack">
      <TextField
        label="Source"
        placeholder={seen.preview?.source ?? 'Who sent it'}
        list="known-sources"
        value={choices.source}
        error={error}
        onValue={choose}
      />
      <datalist id="known-sources">
        {sources.map(({ source }) => (
          <option key={source} value={source} />
        ))}
      </datalist>
      <div class="row known-sources">
        {offered.map((one) => (
          <button
            key={one.source}
            type="button"
            aria-pressed={one === sender.source}
            onClick={() => choose(one.source)}
          >
            {one.source}
          </button>
        ))}
      </div>
      {sender.name === '' && fitting.length > 0 && (
        <p class="caution">
          These columns are known from{' '}
          {listOf(
            fitting.map(({ source }) => source),
            'and',
          )}
          .
        </p>
      )}
    </div>
  );
}

function Kind({ sender: { name, source, kind, isAsked }, choices, onChoices }: Props): JSX.Element {
  const usual = source?.sends
    ? `${name} sends ${source.sends} feeds.`
    : `The last feed of ${name} was ${source?.likelySends === 'full' ? 'full' : 'a delta'}.`;
  return (
    <fieldset>
      <legend>Is this all that the source lists?</legend>
      {(['full', 'delta'] as const).map((one) => (
        <label key={one} class="tick">
          <input
            type="radio"
            name="kind"
            checked={kind === one}
            onChange={() => onChoices({ ...choices, kind: one })}
          />
          {SENDS_NAMES[one]}
        </label>
      ))}
      <p class="quiet fine">
        {isAsked ? 'The answer is remembered for its next files.' : `${usual} Another choice is for this file only.`}
      </p>
    </fieldset>
  );
}
