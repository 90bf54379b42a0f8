/** The kinds of option: how each is checked, and how a command line or a URL's query spells it. */
import { z } from 'zod';
import { PartlineError } from '../errors.ts';

export interface Traits {
  kind: 'switch' | 'number' | 'text' | 'list' | 'comma list' | 'by field';
  description: string;
  /** What the help calls the option's value, such as `file`. */
  placeholder?: string;
  choices?: readonly string[];
  /** The command-line flag, where that differs from the option's name. */
  flag?: string;
  /** The option names a file or a store, so an HTTP request must not be able to set it. */
  isLocal?: true;
  /**
   * The option describes a file's layout, such as its delimiter. That may change whenever the file is saved again, so a
   * rejects file does not carry it.
   */
  isLayout?: true;
  /** The keys of its `key=value` pairs hold a cell's text, so they may contain `=`. Its values may be blank. */
  hasTextInKey?: true;
  /** The values of its `key=value` pairs may be blank. */
  mayBeBlank?: true;
}

export interface Option extends Traits {
  name: string;
  schema: z.ZodType;
}

type Notes = Pick<Traits, 'flag' | 'isLocal' | 'isLayout' | 'hasTextInKey' | 'mayBeBlank'>;

const TRAITS = new WeakMap<z.ZodType, Traits>();

function option<Schema extends z.ZodType>(schema: Schema, traits: Traits): z.ZodOptional<Schema> {
  const described = schema.optional().describe(traits.description);
  TRAITS.set(described, traits);
  return described;
}

export function toggle(description: string) {
  return option(z.boolean('must be true or false'), { kind: 'switch', description });
}

export function text(placeholder: string, description: string, notes?: Notes) {
  return option(z.string('must be text'), { kind: 'text', placeholder, description, ...notes });
}

export function time(placeholder: string, description: string) {
  return option(z.union([z.string(), z.date()], 'must be a date'), { kind: 'text', placeholder, description });
}

export function choice<const Choices extends readonly string[]>(choices: Choices, description: string, notes?: Notes) {
  const schema = z.enum(choices, `must be one of ${choices.join(', ')}`);
  return option(schema, { kind: 'text', placeholder: 'choice', choices, description, ...notes });
}

export function whole(least: number, most: number, description: string) {
  const schema = z.int(`must be a whole number from ${least} to ${most}`).min(least).max(most);
  return option(schema, { kind: 'number', placeholder: 'n', description });
}

export function price(description: string) {
  return option(z.number('must be a number, zero or above').min(0), {
    kind: 'number',
    placeholder: 'price',
    description,
  });
}

export function list(kind: 'list' | 'comma list', placeholder: string, description: string, notes?: Notes) {
  const error = 'must be a list of texts';
  return option(z.array(z.string(error), error).readonly(), { kind, placeholder, description, ...notes });
}

export function byField(placeholder: string, description: string, notes?: Notes) {
  const error = 'must be an object of texts';
  return option(z.record(z.string(), z.string(error), error).readonly(), {
    kind: 'by field',
    placeholder,
    description,
    ...notes,
  });
}

/** An option that is a function. Only a program can pass one, so it gets no flag and no HTTP parameter. */
export function callback<Event>() {
  return z.custom<(event: Event) => void>((value) => typeof value === 'function', 'must be a function').optional();
}

/** The options of a schema that can be given as text, which are all but the callbacks. */
export function optionsIn({ shape }: z.ZodObject): Option[] {
  return Object.entries(shape as Record<string, z.ZodType>).flatMap(([name, schema]) => {
    const traits = TRAITS.get(schema);
    return traits ? { ...traits, name, schema } : [];
  });
}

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
    const pairs = texts.map((pair) => form.exec(pair)?.slice(1) ?? []);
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
  return kind === 'list' ? (value as string[]) : [String(value)];
}

function invalid(option: string, problem: string, file?: string): PartlineError {
  return new PartlineError('INVALID_OPTION', `\`${option}\` ${problem}.`, { option, file });
}
