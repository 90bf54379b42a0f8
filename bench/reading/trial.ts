/** Imports a real file as a person would who knows it, and who may only pick among the choices that are offered. */
import type { openCatalog, PartlineError, Question, ReadingOptions } from 'partline';
import { withChoice } from 'partline';
import { sum } from '../statistics.ts';
import { type Difference, differencesOf, type Truth } from './truth.ts';

export interface Library {
  openCatalog: typeof openCatalog;
}

export type Verdict =
  'right at once' | 'right' | 'asked again' | 'wrong' | 'wrong, unasked' | 'wrong in silence' | 'refused';

/** The questions that would make a person look at a field. */
const ASKED_BY: Record<Difference['field'], Question['about'][]> = {
  sku: ['sku', 'sheet', 'values', 'repeats'],
  name: ['name', 'sku', 'repeats'],
  price: ['price', 'terms', 'values', 'repeats'],
  currency: ['price', 'values', 'repeats'],
  stock: ['stock', 'warehouse', 'terms', 'values', 'repeats'],
  link: ['links', 'values'],
};

export interface Trial {
  verdict: Verdict;
  /** Those of the first round. */
  questions: number;
  /** The questions, the choices taken, and what differs in the end. */
  log: string[];
}

/** One import. A feed that is held for questions is finished, to see what its proposals give. */
interface Attempt {
  questions: Question[];
  differences: Difference[];
  error?: string;
}

type Importer = (options: ReadingOptions) => Promise<Attempt>;
type Taken = (Question['choices'][number] | undefined)[];

export async function tryFile(library: Library, file: string, truth: Truth): Promise<Trial> {
  const attempts = new Map<string, Attempt>();
  const importWith: Importer = async (options) => {
    const key = JSON.stringify(options);
    attempts.set(key, attempts.get(key) ?? (await attempt(library, file, truth, options)));
    return attempts.get(key) as Attempt;
  };
  const first = await importWith({});
  const taken = await bestChoices(first.questions, importWith);
  const answers = answersOf(taken);
  const log = first.questions.flatMap(({ about, text, choices }, at) => [
    `? ${about}: ${text}`,
    ...choices.map((one) => `  ${one === taken[at] ? '*' : '-'} ${one.text}`),
  ]);
  const last = await importWith(answers);
  if (last !== first) log.push(`answers: ${JSON.stringify(answers)}`);
  log.push(...last.questions.map(({ about, text }) => `? again, ${about}: ${text}`));
  log.push(...(last.error ? [last.error] : last.differences.map(({ text }) => text)).map((text) => `! ${text}`));
  return { verdict: verdictOf(first, last), questions: first.questions.length, log };
}

/** Starts from the proposals, and changes one answer at a time while that brings the catalog closer to the truth. */
async function bestChoices(questions: readonly Question[], importWith: Importer): Promise<Taken> {
  const tried = async (taken: Taken) => ({ taken, distance: distanceOf(await importWith(answersOf(taken))) });
  let best = await tried(questions.map(({ choices }) => choices[0]));
  for (let before: typeof best | undefined; best !== before; ) {
    before = best;
    for (const [at, { choices }] of questions.entries()) {
      for (const choice of choices) {
        // An answer, such as another sheet, may do away with the later questions.
        for (const kept of [questions.length, at]) {
          if (best.distance === 0) return best.taken;
          const other = await tried(Object.assign(best.taken.slice(0, kept), { [at]: choice }));
          if (other.distance < best.distance) best = other;
        }
      }
    }
  }
  return best.taken;
}

function answersOf(taken: Taken): ReadingOptions {
  return taken.reduce<ReadingOptions>((answers, choice) => withChoice(answers, choice?.options ?? {}), {});
}

function verdictOf(first: Attempt, last: Attempt): Verdict {
  if (last.questions.length > 0) return 'asked again';
  if (last.error) return 'refused';
  if (last.differences.length === 0) return last === first ? 'right at once' : 'right';
  if (last === first) return 'wrong in silence';
  const isAsked = ({ field }: Difference): boolean =>
    first.questions.some(({ about }) => ASKED_BY[field].includes(about));
  // Where products are missing, so are their prices.
  const ofProducts = last.differences.filter(({ field }) => field === 'sku');
  return (ofProducts.length > 0 ? ofProducts : last.differences).every(isAsked) ? 'wrong' : 'wrong, unasked';
}

/** An open question weighs less than any difference, since nobody would give a wrong answer to be spared one. */
function distanceOf({ differences, questions, error }: Attempt): number {
  return error ? Number.POSITIVE_INFINITY : sum(differences.map(({ weight }) => weight)) + questions.length / 1000;
}

async function attempt(library: Library, file: string, truth: Truth, options: ReadingOptions): Promise<Attempt> {
  const catalog = await library.openCatalog(':memory:');
  try {
    // A release from before there were questions reports none.
    const { held, feed, questions = [] } = await catalog.import(file, options);
    if (held) await catalog.finish(feed as number);
    return { questions, differences: await differencesOf(catalog, truth) };
  } catch (error) {
    // Another build has a class of its own for its errors.
    const { name, code, message, questions = [] } = error as PartlineError;
    if (name !== 'PartlineError' || code === 'FILE_UNREADABLE')
      throw new Error(`Cannot try ${file}.`, { cause: error });
    return { questions, differences: [], error: message };
  } finally {
    await catalog.close();
  }
}
