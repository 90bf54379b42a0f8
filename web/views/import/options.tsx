import type { JSX } from 'preact';
import { SelectField, TextField } from '../../components/fields.tsx';
import { FIELD_LABELS } from '../../option-names.ts';
import type { Choices } from './choices.ts';

export function Options({
  options,
  onOption,
}: {
  options: Choices['options'];
  onOption(name: string, value: string): void;
}): JSX.Element {
  const bound = (name: string): { label: string; value: string | undefined; onValue(value: string): void } => ({
    label: FIELD_LABELS[name] ?? name,
    value: options[name],
    onValue: (value) => onOption(name, value),
  });
  return (
    <section class="card stack">
      <h2>Feed</h2>
      <div class="fields">
        <TextField placeholder="Who sent it" {...bound('source')} />
        <TextField type="date" {...bound('asOf')} />
      </div>
      <SelectField
        choices={[
          ['', 'Delta, unless the file says otherwise'],
          ['true', 'Full: what it does not list is dropped'],
        ]}
        {...bound('full')}
      />
      <details>
        <summary>How cells are read</summary>
        <div class="fields">
          <SelectField
            choices={[
              ['', 'Oldest first'],
              ['newest-first', 'Newest first'],
            ]}
            {...bound('chainOrder')}
          />
          <SelectField
            choices={[
              ['', 'Detect'],
              ['point', 'Point'],
              ['comma', 'Comma'],
            ]}
            {...bound('decimal')}
          />
          <SelectField
            choices={[
              ['', 'Detect'],
              ['dmy', 'Day first'],
              ['mdy', 'Month first'],
            ]}
            {...bound('dateOrder')}
          />
          <TextField placeholder="Detect" {...bound('encoding')} />
          <TextField {...bound('sheet')} />
          <TextField {...bound('prefix')} />
          <TextField placeholder="sku,successor" {...bound('columns')} />
        </div>
      </details>
    </section>
  );
}
