/** Values as a query spells them. */
import { z } from '@hono/zod-openapi';
import { HTTP_LIMITS } from '../limits.ts';

export const text = z.string({ error: 'It must be given once, as text' }).regex(/\S/, 'It must not be blank');

export const day = text.openapi({ description: 'Take the links that count on this day; today unless given.' });

export function whole(least: number, most: number): z.ZodType<number, unknown> {
  const digits = (value: unknown): unknown =>
    typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
  return z.preprocess(
    digits,
    z
      .number({ error: `It must be a whole number from ${least} to ${most}` })
      .int()
      .min(least)
      .max(most),
  );
}

export const pageSize = whole(1, HTTP_LIMITS.pageSize);

export const PAGING = { offset: whole(0, Number.MAX_SAFE_INTEGER).default(0), limit: pageSize.default(100) };

/** A name without a value is true. */
export const flag = z.stringbool({ truthy: ['true', '1', ''], falsy: ['false', '0'] }).openapi({ type: 'boolean' });

export const repeated = z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(text));

/** Repeated, each as `field=value`. */
const byField = repeated.transform((pairs, context) => {
  const entries = pairs.map((pair) => /^([^=]+)=(.+)$/s.exec(pair)?.slice(1) ?? []);
  if (entries.some(({ length }) => length === 0)) context.addIssue('Write each as field=column');
  else if (new Set(entries.map(([field]) => field)).size < entries.length) context.addIssue('A field is given twice');
  return Object.fromEntries(entries) as Record<string, string>;
});

/**
 * A query with only these parameters: a misspelt `dryRun` must not import. They may also be spelled as on the command
 * line, with hyphens.
 */
export function query<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodPipe<z.ZodTransform, z.ZodObject<Shape, z.core.$strict>> {
  return z.pipe(z.transform(withCamelCase), z.strictObject(shape));
}

/** For a route whose options go in its body: one in the query must not be passed over. */
export const NO_QUERY = query({});

function withCamelCase(parameters: unknown): unknown {
  const camel = (name: string): string => name.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(parameters as object).map(([name, value]) => [camel(name), value]));
}

/** How a file is read, for feeds and orders alike. */
export const READING = {
  map: byField.optional().openapi({ description: 'Read a column as a field: `field=column`.' }),
  extract: byField
    .optional()
    .openapi({ description: "Read a pattern's first group as a field: `field=column:regex`." }),
  columns: text
    .transform((names) => names.split(','))
    .optional()
    .openapi({ description: 'The columns of a file without a header, with commas between them.' }),
  ignore: repeated.optional(),
  prefix: text.optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  sheet: text.optional(),
  encoding: text.optional(),
};
