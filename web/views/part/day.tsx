/** Seeing a part as on another day. */
import type { JSX, TargetedEvent } from 'preact';
import { useState } from 'preact/hooks';
import { Field } from '../../components/field.tsx';
import { refine, urlWith } from '../../location.ts';

const NO_DAY = 'Give a whole date from 1970 on, or none for today.';

/** A date passes through others while it is typed, such as the year 2. Those are waited out. */
export function DayField({ at, isRefused }: { at: string | undefined; isRefused?: boolean }): JSX.Element {
  const [isUnfinished, setUnfinished] = useState(false);
  function take({ currentTarget: field, type }: TargetedEvent<HTMLInputElement>): void {
    setUnfinished(!field.validity.valid && type !== 'input');
    if (field.validity.valid && field.value !== (at ?? '')) refine({ at: field.value }, { replace: true });
  }
  return (
    <div class="inline day">
      <Field label="As on" error={isUnfinished || isRefused ? NO_DAY : undefined}>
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

export function DayNotice({ day, isPast }: { day: string; isPast: boolean }): JSX.Element {
  return (
    <div class="notice warn" role="status">
      <p>
        {isPast ? 'This is what showed on' : 'These are the links and prices of'} <strong>{day}</strong>. Stock is
        today's.
      </p>
      <a href={urlWith({ at: null, correct: null })}>Back to today</a>
    </div>
  );
}
