import type { JSX } from 'preact';
import type { ReadingOptions } from '../../api.ts';
import { FIELD_LABELS, nameOfUse } from '../../option-names.ts';

/** The options that are chosen from a list, with what each choice is called. */
export const CHOICES: Partial<Record<string, Record<string, string>>> = {
  decimal: { '': 'Detect', point: 'Point: 1,234.50', comma: 'Comma: 1.234,50' },
  dateOrder: { '': 'Detect', dmy: 'Day first', mdy: 'Month first' },
  prefixFrom: { '': 'Nothing', brand: "The row's brand" },
  chainOrder: { '': 'Oldest first', 'newest-first': 'Newest first' },
  format: { '': 'Detect', csv: 'CSV', tsv: 'TSV', xlsx: 'Excel', json: 'JSON', jsonl: 'JSON Lines', bmecat: 'BMEcat' },
};

/** Reading options, under the names that they have on the import screen. */
export function ReadingList({ options }: { options: ReadingOptions }): JSX.Element {
  const { map = {}, extract = {}, value = {}, ignore = [], attributes = [], ...plain } = options;
  return (
    <Facts
      facts={[
        ...Object.entries(map).map(([field, column]): Fact => [nameOfUse(field), `column “${column}”`]),
        ...Object.entries(extract).map(([field, rule]): Fact => [nameOfUse(field), `the pattern ${rule}`]),
        ['Left out', ignore.join(', ')],
        ['Kept as attributes', attributes.join(', ')],
        ...Object.entries(value).map(([word, meaning]): Fact => {
          const [field = '', ...text] = word.split(':');
          return [nameOfUse(field), `“${text.join(':')}” means ${meaning || 'nothing'}`];
        }),
        ...Object.entries(plain).map(
          ([name, given]): Fact => [FIELD_LABELS[name] ?? name, CHOICES[name]?.[`${given}`] ?? `${given}`],
        ),
      ]}
    />
  );
}

type Fact = [name: string, value: JSX.Element | string | null | false];

/** Without the blank ones. */
export function Facts({ facts }: { facts: Fact[] }): JSX.Element {
  return (
    <dl class="desk-facts">
      {facts
        .filter(([, value]) => value)
        .map(([name, value], at) => (
          <div key={at}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
