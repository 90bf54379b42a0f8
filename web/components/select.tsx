import type { JSX } from 'preact';
import { Field } from './field.tsx';

export type Choice = [value: string, label: string];

interface SelectProps {
  label: string;
  value: string | undefined;
  choices: Choice[];
  error?: string | undefined;
  onValue(value: string): void;
}

export function Select({ label, value = '', choices, error, onValue }: SelectProps): JSX.Element {
  // A URL may ask for something that is not on offer.
  const all = choices.some(([choice]) => choice === value) ? choices : [...choices, [value, value || 'Choose…']];
  return (
    <Field label={label} error={error}>
      {(wiring) => (
        <select {...wiring} value={value} onChange={(event) => onValue(event.currentTarget.value)}>
          {all.map(([choice, text]) => (
            <option key={choice} value={choice}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
