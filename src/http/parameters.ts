/** A request's query or body, from the library's options. Anything else in it is refused. */
import { z } from 'zod';
import { type Option, optionsIn, whole } from '../model/schemas/option-kinds.ts';
import { fromTexts } from '../model/schemas/option-values.ts';
import { HTTP_LIMITS } from './limits.ts';

type Parameters<Shape extends z.ZodRawShape> = z.ZodObject<Shape, z.core.$strict>;

export const SKU = z.string('must be given once, as text').regex(/\S/, 'must not be blank');

export const PAGING = {
  offset: whole(0, Number.MAX_SAFE_INTEGER, 'leave out the first so many'),
  limit: pageSize('100'),
};

export function pageSize(usually: string): z.ZodOptional<z.ZodInt> {
  return whole(1, HTTP_LIMITS.pageSize, `at most so many (default: ${usually})`);
}

/**
 * The schema of a JSON body. It leaves out the options that JSON cannot carry, and those that name a file or a store.
 */
export function body<Shape extends z.ZodRawShape>(shape: Shape): Parameters<Shape> {
  const remote = new Set(optionsIn(z.object(shape)).flatMap(({ name, isLocal }) => (isLocal ? [] : name)));
  const kept = Object.entries(shape).filter(([name, schema]) => remote.has(name) || !(schema instanceof z.ZodOptional));
  return z.strictObject(Object.fromEntries(kept)) as never;
}

/** The schema of a query string. Names may also be spelled as on the command line, with hyphens. */
export function query<Shape extends z.ZodRawShape>(shape: Shape): z.ZodPipe<z.ZodTransform, Parameters<Shape>> {
  const options = new Map(optionsIn(body(shape)).map((option) => [option.name, option]));
  function typed([given, texts]: [string, string | string[]]): [string, unknown] {
    const name = given.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
    const option = options.get(name);
    return [name, option ? fromTexts(option, [texts].flat()) : texts];
  }
  const documented = Object.fromEntries([...options].map(([name, option]) => [name, asInQuery(option)]));
  const read = z.transform((parameters) => Object.fromEntries(Object.entries(parameters as object).map(typed)));
  return z.pipe(read, body(shape).extend(documented) as never);
}

/**
 * For a route that takes its options in the body. An option in the query is refused, so that it is not silently
 * ignored.
 */
export const NO_QUERY = query({});

/**
 * Gives an option the type that it has in a query string, since the OpenAPI document describes values as they are sent.
 */
function asInQuery({ kind, schema, choices, description, placeholder }: Option): z.ZodType {
  if (kind === 'by field') {
    return schema.meta({ type: 'array', items: { type: 'string' }, description: `${description}: ${placeholder}` });
  }
  return kind === 'comma list' || (kind === 'text' && !choices) ? schema.meta({ type: 'string', description }) : schema;
}
