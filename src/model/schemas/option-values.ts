/** Checks the values of options, and turns them into text and back. */
import type { z } from 'zod';
import { PartlineError } from '../errors.ts';
import type { Option } from './option-kinds.ts';

/**
 * Returns the options if they fit the schema, and throws otherwise. Unknown options are refused too: with a misspelt
 * `dryRun`, the import must not go ahead.
 */
export function checked<Schema extends z.ZodObject>(schema: Schema, given: unknown, file?: string): z.input<Schema> {
  const [issue] = schema.safeParse(given).error?.issues ?? [];
  if (issue) throw refusalOf(issue, Object.keys(schema.shape), file);
  return given as z.input<Schema>;
}

export function refusalOf(issue: z.core.$ZodIssue, known: readonly string[], file?: string): PartlineError {
  const [option] = issue.path;
  if (typeof option === 'string') return invalid(option, issue.message, file);
  if (issue.code !== 'unrecognized_keys')
    return new PartlineError('INVALID_OPTION', 'The options must be one JSON object.', { file });
  const wayOut = known.length > 0 ? `; use ${known.join(', ')}` : '';
  return new PartlineError('INVALID_OPTION', `The option "${issue.keys[0]}" is unknown${wayOut}.`, { file });
}

/**
 * Reads an option's value from a command line or a query, with one text for each time that it was given. Text that
 * cannot be converted is returned as it is, for the schema to refuse.
 */
export function fromTexts(
  { name, kind, placeholder, hasTextInKey, mayBeBlank }: Option,
  texts: readonly string[],
): unknown {
  const [first = '', again] = texts;
  // An unset shell variable must not fall back to a default in silence.
  if (kind !== 'switch' && texts.some((one) => one.trim() === '')) throw invalid(name, 'must not be blank');
  if (kind === 'list') return texts;
  if (kind === 'by field') {
    const form = hasTextInKey ? /^(.+)=(.*)$/s : mayBeBlank ? /^([^=]+)=(.*)$/s : /^([^=]+)=(.+)$/s;
    // The choices of two questions may say the same.
    const pairs = [...new Set(texts)].map((pair) => form.exec(pair)?.slice(1) ?? []);
    if (pairs.some(({ length }) => length === 0)) throw invalid(name, `is written as ${placeholder}`);
    if (new Set(pairs.map(([field]) => field)).size < pairs.length) throw invalid(name, 'is given twice for one field');
    return Object.fromEntries(pairs);
  }
  if (again !== undefined) throw invalid(name, 'must be given once');
  if (kind === 'switch') return /^(true|1|)$/i.test(first) || (/^(false|0)$/i.test(first) ? false : first);
  if (kind === 'number') return /^-?\d*\.?\d+$/.test(first) ? Number(first) : first;
  return kind === 'comma list' ? first.split(',') : first;
}

export function toTexts({ kind }: Option, value: unknown): string[] {
  if (value === undefined) return [];
  if (kind === 'by field') return Object.entries(value as object).map(([field, column]) => `${field}=${column}`);
  return kind === 'list' ? [value as string | string[]].flat() : [String(value)];
}

function invalid(option: string, problem: string, file?: string): PartlineError {
  return new PartlineError('INVALID_OPTION', `\`${option}\` ${problem}.`, { option, file });
}
