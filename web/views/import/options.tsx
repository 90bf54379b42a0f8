import type { JSX } from 'preact';
import { SelectField, TextField } from '../../components/fields.tsx';
import type { Choices } from './choices.ts';

export function Options({
  options,
  onOption,
}: {
  options: Choices['options'];
  onOption(name: string, value: string): void;
}): JSX.Element {
  const bound = (name: string): { value: string | undefined; onValue(value: string): void } => ({
    value: options[name],
    onValue: (value) => onOption(name, value),
  });
  return (
    <section class="card stack">
      <h2>Feed</h2>
      <div class="fields">
        <TextField label="Source" placeholder="Who sent it" {...bound('source')} />
        <TextField label="As of" type="date" {...bound('asOf')} />
      </div>
      <SelectField
        label="Kind"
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
            label="Chains"
            choices={[
              ['', 'Oldest first'],
              ['newest-first', 'Newest first'],
            ]}
            {...bound('chainOrder')}
          />
          <SelectField
            label="Decimal mark"
            choices={[
              ['', 'Detect'],
              ['point', 'Point'],
              ['comma', 'Comma'],
            ]}
            {...bound('decimal')}
          />
          <SelectField
            label="Date order"
            choices={[
              ['', 'Detect'],
              ['dmy', 'Day first'],
              ['mdy', 'Month first'],
            ]}
            {...bound('dateOrder')}
          />
          <TextField label="Encoding" placeholder="Detect" {...bound('encoding')} />
          <TextField label="Worksheet" {...bound('sheet')} />
          <TextField label="Prefix for numbers" {...bound('prefix')} />
          <TextField label="Columns, without a header" placeholder="sku,successor" {...bound('columns')} />
        </div>
      </details>
    </section>
  );
}
