/** The kinds of option: how each is checked, and how a command line or a URL's query spells it. */
import { z } from 'zod';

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

/** A list, for which a program may give a single text. */
export function oneOrMore(placeholder: string, description: string) {
  const schema = z.union([z.string(), z.array(z.string()).readonly()], 'must be a text or a list of texts');
  return option(schema, { kind: 'list', placeholder, description });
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
