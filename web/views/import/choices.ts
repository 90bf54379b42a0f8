/** What a person has said about a feed, and how the API is told. */
import type { ChoiceOptions, Question, ReadingOptions } from '../../api.ts';
import { isAboutSources, withChoice } from '../../format.ts';
import type { Query } from '../../location.ts';

export interface Answer {
  question: Question;
  /** The place of its choice. */
  at: number;
}

/** What a column is to be read as, in the sheet or file that `scope` names. */
export interface Use {
  scope: string;
  column: string;
  use: string;
}

export interface Choices {
  /** Missing until it is typed, picked or recognised. */
  source?: string | undefined;
  kind?: 'full' | 'delta' | undefined;
  asOf?: string;
  /** The options that have a field, and the ticked sheets. */
  reading: ReadingOptions;
  uses: Use[];
  /** In the order in which they were given. */
  answers: Answer[];
  ignoreSaved?: boolean;
}

export const NO_CHOICES: Choices = { reading: {}, uses: [], answers: [] };

/** Several columns may be read as one of these. */
const ADDING_UP = ['successor', 'predecessor', 'chain', 'bin', 'ean', 'oe', 'mpn', 'alternative'];
export const UNREAD = ['attribute', 'ignored'];

/** What was said of one source does not hold for another. */
export function withSource(choices: Choices, source: string): Choices {
  const answers = choices.answers.filter(({ question }) => !isAboutSources(question));
  return { ...choices, source, answers, ...(choices.source && { kind: undefined, ignoreSaved: false }) };
}

/** Other sheets bring other questions. */
export function withSheets(choices: Choices, sheets: string[]): Choices {
  return { ...choices, reading: { ...choices.reading, sheet: sheets.join('/') }, answers: [] };
}

/** Answers that may have depended on this one are taken back, and so are asked for again if they still matter. */
export function withAnswer(choices: Choices, answer: Answer): Choices {
  const { sheet, encoding } = optionsOf(answer);
  const earlier = choices.answers.findIndex(({ question }) => question.text === answer.question.text);
  const kept = (sheet ?? encoding) !== undefined ? 0 : earlier < 0 ? undefined : earlier;
  return { ...choices, answers: [...choices.answers.slice(0, kept), answer] };
}

export function withProposals(choices: Choices, questions: Question[]): Choices {
  return { ...choices, answers: [...choices.answers, ...questions.map((question) => ({ question, at: 0 }))] };
}

/** `rivals` are the columns that have this use now. They share it if they can, and otherwise lose it. */
export function withUse(choices: Choices, chosen: Use, rivals: string[]): Choices {
  const { scope, column, use } = chosen;
  const added = [...(ADDING_UP.includes(use) ? rivals : []), column].map((one) => ({ scope, column: one, use }));
  const givesWay = (other: Use): boolean =>
    [scope, ''].includes(other.scope) && (other.column === column || (other.use === use && !UNREAD.includes(use)));
  const isOverruled = (answer: Answer): boolean => {
    const { map = {}, ignore = [], attributes = [] } = optionsOf(answer);
    const isHere = (name: string, own: string): boolean => name === own || name === inScope(scope, own);
    const isSameTable = (field: string): boolean => !field.includes('!') || field.startsWith(`${scope}!`);
    return (
      [...ignore, ...attributes].some((name) => isHere(name, column)) ||
      Object.entries(map).some(([field, its]) => isHere(field, use) || (its === column && isSameTable(field)))
    );
  };
  return {
    ...choices,
    uses: [...choices.uses.filter((other) => !givesWay(other)), ...added],
    answers: choices.answers.filter((answer) => !isOverruled(answer)),
  };
}

function optionsOf({ question, at }: Answer): ChoiceOptions {
  return question.choices[at]?.options ?? {};
}

function inScope(scope: string, text: string): string {
  return scope === '' ? text : `${scope}!${text}`;
}

function optionsOfUse({ scope, column, use }: Use, at: number, all: Use[]): ReadingOptions {
  if (use === 'ignored') return { ignore: [inScope(scope, column)] };
  if (use === 'attribute') return { attributes: [inScope(scope, column)] };
  const before = all.slice(0, at).filter((other) => other.scope === scope && other.use === use).length;
  return { map: { [inScope(scope, before === 0 ? use : `${use}:${before + 1}`)]: column } };
}

/** The reading options, and the answers on sources. */
export function queryOf({ reading, uses, answers, asOf, ignoreSaved }: Choices): Query {
  const given = [...answers.map(optionsOf), ...uses.map(optionsOfUse), reading];
  const { map, extract, value, columns, ...others } = given.reduce<ChoiceOptions>(withChoice, {});
  const pairs = (byField = {}): string[] => Object.entries(byField).map((pair) => pair.join('='));
  // As text, since a URL leaves out a 0.
  const texts = Object.entries(others).map(([name, its]) => [name, [its ?? []].flat().map(String)]);
  return {
    asOf,
    ignoreSaved,
    ...Object.fromEntries(texts),
    map: pairs(map),
    extract: pairs(extract),
    value: pairs(value),
    columns: columns?.join(),
  };
}

/** An import pins its answers by itself. Only what a pin leaves out, or what older saved options would overrule, is saved. */
export function needsSaving({ reading, uses, ignoreSaved }: Choices, hasSaved: boolean): boolean {
  const { prefix, warehouse, format, chainOrder } = reading;
  const isChanged = ignoreSaved || uses.length > 0 || Object.values(reading).some(Boolean);
  return Boolean(prefix ?? warehouse ?? format ?? chainOrder) || (hasSaved && isChanged);
}
