import type { JSX } from 'preact';
import type { ReadingOptions } from '../../api.ts';
import { type Fact, Facts } from '../../components/facts.tsx';
import { CHOICES, FIELD_LABELS, nameOfUse } from '../../option-names.ts';

/** Reading options, under the names that they have on the import screen. */
export function ReadingList({ options }: { options: ReadingOptions }): JSX.Element {
  const { map = {}, extract = {}, value = {}, ignore = [], attributes = [], ...plain } = options;
  return (
    <Facts
      facts={[
        ...Object.entries(map).map(
          ([field, column]): Fact => [nameOfUse(field), column === '' ? 'no column' : `column “${column}”`],
        ),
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
