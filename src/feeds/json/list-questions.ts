import type { Question, ReadingOptions } from '../../model/schemas/index.ts';
import { namedColumns } from '../columns/assign-roles.ts';
import { examplesOf } from '../questions.ts';
import { ALL, type List, TOP } from './find-lists.ts';
import { textAt } from './record-sample.ts';
import { outerPaths } from './record-scanner.ts';

export const MOST_OFFERED = 8;

type OfferedList = List & { numbers: readonly string[] };

/** Offers each of the `kinds`, each list by itself, and all of them. */
export function questionOnLists(kinds: OfferedList[][], candidates: OfferedList[]): Question {
  const offered = [...kinds, ...candidates.map((list) => [list])].slice(0, MOST_OFFERED);
  const paths = new Set(candidates.map(({ path }) => path));
  const areApart = !candidates.some(({ path }) => outerPaths(path).some((outer) => paths.has(outer)));
  const choices = [...offered, ...(areApart ? [candidates] : [])].map((lists) => {
    const sheet = lists.length === candidates.length ? ALL : lists.map(({ name }) => name).join('/');
    const keys = examplesOf(Object.keys(lists[0]?.sample[0] ?? {}));
    const numbers = examplesOf(lists.flatMap((list) => list.numbers));
    const text = `${examplesOf(lists.map(({ name }) => (name === TOP ? 'The outermost' : name)))}: records with ${keys}`;
    return [sheet, { text: numbers ? `${text} (${numbers})` : text, options: { sheet } }] as const;
  });
  return { about: 'sheet', text: 'Which list holds the parts?', choices: [...new Map(choices).values()] };
}

/** Nothing in `{"A1":5}` says what the 5 is. */
export function questionOnValues([list]: readonly List[], options: ReadingOptions): Question | undefined {
  if (list?.form !== 'keyed values' || namedColumns(options).some(([, column]) => column === 'value')) return undefined;
  const values = list.sample.map((record) => textAt(record, 'value'));
  const [figures, words] = [
    { price: 'The price', quantity: 'The stock' },
    { name: 'The name', successor: 'The number that replaces it' },
  ];
  const meanings = values.some((value) => /^[\d.,]+$/.test(value))
    ? { ...figures, ...words }
    : { ...words, ...figures };
  const choices = Object.entries(meanings).map(([field, text]) => ({ text, options: { map: { [field]: 'value' } } }));
  const other = { text: 'Something else; keep it as an attribute', options: { attributes: ['value'] } };
  return {
    about: 'values',
    text: `What is the value beside each part number (${examplesOf(values)})?`,
    choices: [...choices, other],
  };
}
