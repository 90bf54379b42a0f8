import type { InputHTMLAttributes, JSX } from 'preact';

interface FieldProps {
  label: string;
  value: string | undefined;
  onValue(value: string): void;
}

/** Reports a value when the field is left, or on Enter. */
export function TextField({
  label,
  value,
  onValue,
  type = 'text',
  ...rest
}: FieldProps & { type?: 'text' | 'date' } & Pick<InputHTMLAttributes, 'placeholder'>): JSX.Element {
  return (
    <label class="field">
      {label}
      <input
        {...rest}
        type={type as 'text'}
        defaultValue={value ?? ''}
        onChange={(event) => onValue(event.currentTarget.value.trim())}
      />
    </label>
  );
}

export function SelectField({
  label,
  value,
  onValue,
  choices,
}: FieldProps & { choices: [value: string, label: string][] }): JSX.Element {
  // A URL may ask for something that is not on offer.
  const all = !value || choices.some(([choice]) => choice === value) ? choices : [...choices, [value, value]];
  return (
    <label class="field">
      {label}
      <select value={value ?? ''} onChange={(event) => onValue(event.currentTarget.value)}>
        {all.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
