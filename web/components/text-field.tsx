import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Field } from './field.tsx';

interface TextProps {
  label: string;
  value: string | undefined;
  error?: string | undefined;
  type?: 'text' | 'date';
  placeholder?: string;
  list?: string;
  onValue(value: string): void;
}

/** Reports a value when the field is left, or on Enter; and a date as soon as it is whole. */
export function TextField({ label, value = '', error, onValue, type = 'text', ...rest }: TextProps): JSX.Element {
  const [draft, setDraft] = useState<string>();
  function report(text: string): void {
    setDraft(undefined);
    if (text.trim() !== value) onValue(text.trim());
  }
  return (
    <Field label={label} error={error}>
      {(wiring) => (
        <input
          {...(rest as { placeholder?: string })}
          {...wiring}
          type={type as 'text'}
          autocomplete="off"
          value={draft ?? value}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
          // A year that is being typed passes through 0002, 0020 and 0202.
          onChange={({ currentTarget: { value } }) => (type !== 'date' || /^[1-9]/.test(value)) && report(value)}
          onBlur={({ currentTarget }) => type === 'date' && report(currentTarget.value)}
        />
      )}
    </Field>
  );
}
