import type { JSX } from 'preact';
import type { ChoiceOptions, SourceKind } from '../../api.ts';
import { type Fact, Facts } from '../../components/facts.tsx';
import { KIND_NAMES } from '../../format.ts';
import { CHOICES, FIELD_LABELS, nameOfUse } from '../../option-names.ts';

/** Reading options and answers, under the names that they have on the import screen. */
export function ReadingList({ options }: { options: ChoiceOptions }): JSX.Element {
  const { map = {}, extract = {}, value = {}, ignore = [], attributes = [], kind = [], ...plain } = options;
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
        ...[kind].flat().map((said): Fact => {
          const [, source = 'This source', its] = /^(?:(.*)=)?(.*)$/s.exec(said) ?? [];
          return [source, KIND_NAMES[its as SourceKind]];
        }),
        ...Object.entries(plain).map(
          ([name, given]): Fact => [FIELD_LABELS[name] ?? name, CHOICES[name]?.[`${given}`] ?? `${given}`],
        ),
      ]}
    />
  );
}
