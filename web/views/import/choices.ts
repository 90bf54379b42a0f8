/** What a person has said about a feed, and how the API is told. */
import type { ChoiceOptions, Question, ReadingOptions } from '../../api.ts';
import { withChoice } from '../../format.ts';
import type { Query } from '../../location.ts';

export interface Choices {
  source?: string;
  asOf?: string;
  full?: string;
  reading: ReadingOptions;
  /** The options of the answers to its questions. They are kept apart, so that they can be taken back. */
  answers: ChoiceOptions;
  /** `reading` began as the source's saved options, and now stands in their place. */
  ignoreSaved: boolean;
  remembers: boolean;
}

export const NO_CHOICES: Choices = { reading: {}, answers: {}, ignoreSaved: false, remembers: true };

/** Several columns may be read as one of these. */
const ADDING_UP = ['successor', 'predecessor', 'chain', 'bin', 'ean', 'oe', 'mpn', 'alternative'];

/** One source's saved options are not for another, and neither are its kind and its rank. */
export function withSource(choices: Choices, source: string): Choices {
  const { kind, rank, ...answers } = choices.answers;
  return { ...choices, source, answers, ...(choices.ignoreSaved && { reading: {}, ignoreSaved: false }) };
}

/** The place of each choice that a person has clicked, by its question's text. So it outlasts a new dry run. */
export type Picks = ReadonlyMap<string, number>;

export function withAnswers(choices: Choices, questions: Question[], picks: Picks): Choices {
  let { answers } = choices;
  let hasOtherText = false;
  for (const { text, choices: offered } of questions) {
    // What was proposed for the proposed sheets and letters is no answer for others.
    if (hasOtherText && !picks.has(text)) continue;
    const at = picks.get(text) ?? 0;
    const options = offered[at]?.options ?? {};
    answers = withChoice(answers, options);
    hasOtherText ||= at > 0 && (options.sheet ?? options.encoding) !== undefined;
  }
  return { ...choices, answers };
}

/** What the fields show. */
export function readingOf({ reading, answers }: Choices, saved = reading): ReadingOptions {
  const { kind, rank, ...ofReading } = answers;
  return withChoice(saved, ofReading);
}

/** The answers about sources have no field, so they stay answers when the others become part of the reading. */
export function answersOnSources({ answers: { kind, rank } }: Choices): ChoiceOptions {
  return { ...(kind !== undefined && { kind }), ...(rank !== undefined && { rank }) };
}

/** Answers also give entries of `map` that are for one sheet, or say that there is no such column. */
function isPlain([field, column]: [string, string]): boolean {
  return column !== '' && (field.startsWith('stock:') || !field.includes('!'));
}

/** Each column that the options name, with its use. Saved ones may spell it otherwise than the file's `columns` do. */
export function usesIn(
  { map = {}, ignore = [], attributes = [] }: ReadingOptions,
  columns: string[] = [],
): Map<string, string> {
  const letters = (name: string): string =>
    name
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '');
  const spelled = (name: string): string =>
    columns.includes(name) ? name : (columns.find((column) => letters(column) === letters(name)) ?? name);
  const roleOf = (field: string): string => (field.startsWith('stock:') ? field : field.replace(/:\d+$/, ''));
  return new Map([
    ...Object.entries(map)
      .filter(isPlain)
      .map(([field, column]) => [spelled(column), roleOf(field)] as const),
    ...ignore.map((column) => [spelled(column), 'ignored'] as const),
    ...attributes.map((column) => [spelled(column), 'attribute'] as const),
  ]);
}

/** `shown` is every column's use so far. A field of one column is taken from the column that had it. */
export function withUse(
  reading: ReadingOptions,
  shown: Map<string, string>,
  column: string,
  use: string,
): ReadingOptions {
  const uses = usesIn(reading, [...shown.keys()]);
  for (const [other, its] of shown) {
    if (its !== use || use === 'attribute' || use === 'ignored') continue;
    if (ADDING_UP.includes(use)) uses.set(other, use);
    else uses.delete(other);
  }
  uses.set(column, use);
  for (const name of uses.keys()) if (!shown.has(name) && name.endsWith(`!${column}`)) uses.delete(name);
  const kept = Object.entries(reading.map ?? {}).filter(
    ([field, its]) => !isPlain([field, its]) && its !== column && !`!${field}`.endsWith(`!${use}`),
  );
  const named = { map: Object.fromEntries(kept), ignore: [] as string[], attributes: [] as string[] };
  const counts = new Map<string, number>();
  for (const [name, its] of uses) {
    const count = (counts.get(its) ?? 0) + 1;
    counts.set(its, count);
    if (its === 'ignored') named.ignore.push(name);
    else if (its === 'attribute') named.attributes.push(name);
    else named.map[count === 1 ? its : `${its}:${count}`] = name;
  }
  return { ...reading, ...named };
}

export function saysAnything(options: ChoiceOptions): boolean {
  return Object.values(options).some((value) => typeof value === 'number' || Object.keys(value ?? '').length > 0);
}

export function queryOf(choices: Choices): Query {
  const { reading, answers, remembers, ...feed } = choices;
  const {
    map,
    extract,
    value,
    columns,
    ignore = [],
    attributes = [],
    skip = [],
    sparse = [],
    ...texts
  } = readingOf(choices);
  const pairs = (byField = {}): string[] => Object.entries(byField).map((pair) => pair.join('='));
  return {
    ...feed,
    ...texts,
    kind: [answers.kind ?? []].flat(),
    rank: answers.rank,
    map: pairs(map),
    extract: pairs(extract),
    value: pairs(value),
    columns: columns?.join(),
    ignore: [...ignore],
    attributes: [...attributes],
    skip: [...skip],
    sparse: [...sparse],
  };
}
